"""With library="dask", each worker reads a part, and together they give the rows of one process."""

import gzip
import os
import struct

import pytest
from support import refused

pd = pytest.importorskip("pandas")
from gamenote import columns  # noqa: E402
from gamenote.columns._pgn import parts  # noqa: E402
from gamenote.columns._pgn.compression import FORMATS  # noqa: E402
from gamenote.columns._pgn.tables import Options  # noqa: E402
from gamenote.columns._pgn.tags import column_names  # noqa: E402

TAGS = ["Event", "WhiteElo"]
TEXT = (
    '[Event "Tromsø"]\n[WhiteElo "959"]\n\n1. e4 { très\n\n[Event "inside"] } e5 1-0\n\n'
    '[WhiteElo "7"]\n\n[Event "ÆØÅ"]\n\n1. d4\n\n'
    '[Event "C"]\n[Whi\n\n1. c4 1/2-1/2\n1. f4 *[Event "D"]\n1. g3 { open 0-1\n\n'
    '[Event "E"]\n1. b3 {} *\n[Event "F"]\n[Result "1-0"]\n1. a3'
)


def read_in_parts(path, blocksize, encoding="utf-8", errors="coerce"):
    """What the workers do, without Dask's own time for hundreds of partitions."""
    options = Options(column_names(TAGS), encoding, errors == "coerce")
    cuts = parts._cut(str(path), blocksize, encoding)
    frames = [parts.read_part(parts.Part(str(path), 0, 0, bounds), options) for bounds in cuts]
    return pd.concat(frames), len(cuts)


def check(found, path, **options):
    expected = columns.read_pgn(path, tags=TAGS, errors="coerce", **options)
    pd.testing.assert_frame_equal(found.reset_index(drop=True), expected)
    assert found.index.name == "game_id"
    assert found.index.is_unique
    assert found.index.is_monotonic_increasing


def frames_of(pieces, has_hints):
    zstd = pytest.importorskip(FORMATS[".zst"].module)
    frames = [zstd.compress(piece) for piece in pieces]
    hint = (lambda size: struct.pack("<III", 0x184D2A50, 4, size)) if has_hints else (lambda _: b"")
    return b"".join(hint(len(frame)) + frame for frame in frames)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("cp1252", "\r\n")])
def test_a_plain_file_may_be_cut_at_any_byte(encoding, newline, tmp_path):
    (path := tmp_path / "games.pgn").write_bytes(TEXT.replace("\n", newline).encode(encoding))
    whole, count = read_in_parts(path, 1000, encoding)
    check(whole, path, encoding=encoding)
    assert (count, len(whole), whole["movetext"].isna().sum()) == (1, 7, 3)
    for blocksize in [1, *range(40, path.stat().st_size)]:
        found, count = read_in_parts(path, blocksize, encoding)
        assert count > 1
        assert found.equals(whole)


@pytest.mark.parametrize("has_hints", [True, False])
def test_frames_may_end_at_any_byte(has_hints, tmp_path):
    path, data = tmp_path / "games.pgn.zst", TEXT.encode()
    for place in range(1, len(data)):
        path.write_bytes(
            frames_of([data[:place], data[place : place + 9], data[place + 9 :]], has_hints)
        )
        found, count = read_in_parts(path, 1)
        assert count == 3
        check(found, path)
        assert read_in_parts(path, 1000)[0].equals(found)


def test_a_seam_inside_a_comment_fails_with_its_cause(tmp_path):
    text = '[Event "A"]\n1. e4 { compare 1. d4 1-0\n\n[Event "B"]\n1. c4 } e5 1-0\n\n[Event "C"] *'
    (path := tmp_path / "games.pgn").write_bytes(text.encode())
    with refused("invalid_pgn", "cannot be read in parts"):
        read_in_parts(path, 20)
    check(read_in_parts(path, 50)[0], path)


def test_a_seam_after_an_open_variation_fails_with_its_cause(tmp_path):
    """One process does not take the last game for a cut one, since the first has no result."""
    text = '[Event "A"]\n1. e4 e5 2. Nf3 (2. d4 *\n[Event "B"]\n[Result "1-0"]\n1. c4'
    (path := tmp_path / "games.pgn").write_bytes(text.encode())
    with refused("invalid_pgn", "cannot be read in parts"):
        read_in_parts(path, 20)


def test_a_cut_or_misleading_zst(tmp_path):
    data = frames_of([b'[Event "A"] 1. e4 1-0\n'] * 4, has_hints=True)
    (path := tmp_path / "games.zst").write_bytes(data[:-5])
    with pytest.raises(EOFError, match="ended before"):
        read_in_parts(path, 1, errors="raise")
    check(read_in_parts(path, 1)[0], path)
    frame = frames_of([b"1. e4 e5 2. Nf3 *"], has_hints=True)
    path.write_bytes(frame[:8] + struct.pack("<I", 9) + frame[12:21] + frame)
    with refused("invalid_pgn", "not as it says"):
        read_in_parts(path, 1)


def test_dask_reads_several_files_of_any_kind(tmp_path):
    pytest.importorskip("dask.dataframe")
    paths = [tmp_path / name for name in ("a.pgn", "b.pgn.gz", "c.pgn", "d.zst")]
    data = TEXT.encode()
    contents = data, gzip.compress(data), b"", frames_of([data[:99], data[99:]], has_hints=True)
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    found = []
    for blocksize in None, 70:
        games = columns.read_pgn(
            paths, tags=TAGS, library="dask", errors="coerce", blocksize=blocksize
        )
        found.append(games.compute(scheduler="sync"))
        assert games.dtypes.equals(found[-1].dtypes)
        assert games.npartitions == 4 if blocksize is None else games.npartitions > 6
    assert found[0].equals(found[1])
    check(found[0], paths)
    games = columns.read_pgn(paths[::-1], tags=TAGS, library="dask", errors="coerce")
    check(games.compute(scheduler="sync"), paths[::-1])
    with refused("invalid_pgn", r"a\.pgn, line 15: expected a tag"):
        columns.read_pgn(paths[0], tags=TAGS, library="dask").compute(scheduler="sync")


def test_dask_gives_the_dtypes_of_one_process_and_sees_a_new_file(tmp_path):
    pytest.importorskip("dask.dataframe")
    names = set()
    for year, text in enumerate([TEXT, TEXT.replace("959", "960")]):
        (path := tmp_path / "games.pgn").write_bytes(text.encode())
        os.utime(path, (0, 1e9 + year * 3e7))
        games = columns.read_pgn([path] * 2, tags=TAGS, library="dask", errors="coerce")
        check(games.compute(scheduler="sync"), [path] * 2)
        names.add(tuple(games.to_delayed()[0].key))
    assert len(names) == 2
    with pytest.raises(TypeError, match="map_partitions"):
        columns.plies(games)
