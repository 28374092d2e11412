"""The code of docs/large-files.md, run on a cluster of two worker processes."""

import logging
import os
import re

import pytest
from random_games import played_games
from support import ROOT

pd = pytest.importorskip("pandas")
pa = pytest.importorskip("pyarrow")
distributed = pytest.importorskip("distributed")
from gamenote import columns  # noqa: E402

pytestmark = pytest.mark.slow

# The tags and the moves of a game, and its ending. The illegal move leaves its game without one.
SHORT_GAMES = [
    ({"Result": "0-1"}, "1. f3 { [%clk 0:00:59] } e5 2. g4 Qh4 0-1", "checkmate"),
    ({"Result": "1/2-1/2"}, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 1/2-1/2", "repetition"),
    ({"Result": "1-0", "Termination": "Time forfeit"}, "1. e4 d5 2. exd5 1-0", "timelimit"),
    ({"Result": "1-0", "Variant": "Crazyhouse"}, "e4 d5 exd5 Qxd5 P@e4 1-0", "resignation"),
    ({"Result": "1-0"}, "1. e5 1-0", None),
]
FRAME_SIZE = 2_000


def write_game(tags, movetext):
    tags = {"Termination": "Normal"} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{movetext}\n\n"


def write_file(path):
    """As in Lichess's files, a frame may end anywhere in a game."""
    texts = [write_game(tags, movetext) for tags, movetext, _ in SHORT_GAMES] * 2
    for game in played_games():
        tags = {"Result": "*", "Termination": "Unknown", "Variant": "Chess960", "FEN": game.start}
        texts.append(write_game(tags, game.movetext(lambda board, move: board.san(move))))
    data = "".join(texts).encode()
    frames = [data[at : at + FRAME_SIZE] for at in range(0, len(data), FRAME_SIZE)]
    path.write_bytes(b"".join(pa.compress(frame, "zstd", asbytes=True) for frame in frames))


def run_the_page():
    """Returns the names that its code defines. Only the sizes of batches and parts are changed."""
    page = (ROOT / "docs" / "large-files.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    names = {}
    exec(code.replace("100_000", "10").replace("32_000_000", "3_000"), names)
    return names


def test_two_workers_give_the_answers_of_one_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_file(tmp_path / "games.pgn.zst")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
        silence_logs=logging.CRITICAL,
    )
    with cluster, distributed.Client(cluster) as client:
        page = run_the_page()
        ended, shared = page["ended"].compute(), page["games"].compute()
        assert len({os.getpid(), *client.run(os.getpid).values()}) == 3
        assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    games = columns.read_pgn("games.pgn.zst", tags=page["TAGS"]).set_axis(shared.index)
    pd.testing.assert_frame_equal(shared, games, check_dtype=False)
    assert page["games"].npartitions > 3

    expected = page["label"](games)
    pd.testing.assert_frame_equal(ended, expected)
    labels = [None if pd.isna(ending) else ending for ending in ended["ending"]]
    assert labels[: len(SHORT_GAMES)] == [ending for _, _, ending in SHORT_GAMES]
    assert labels.count(None) == 2
    counts = expected["ending"].value_counts().to_dict()
    assert page["endings"].to_dict() == dict(page["totals"]) == counts

    moves = page["list_moves"](games)
    assert len(moves) == 2 * (4 + 8 + 3) + sum(len(game.moves) for game in played_games())
    stored = pd.read_parquet("moves").sort_index(
        kind="stable"
    )  # in which pandas 2 keeps texts as Python objects
    pd.testing.assert_frame_equal(stored.astype({"move": moves["move"].dtype}), moves)
    assert page["captures"].to_dict() == moves["captured"].value_counts().to_dict()
