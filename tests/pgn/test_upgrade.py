"""The changelog's recipe for Parquet files whose ratings are text."""

import io
import re

import pytest
from support import ROOT

pd = pytest.importorskip("pandas")
pytest.importorskip("pyarrow")
from gamenote import columns  # noqa: E402

RATINGS = ["959", "2100", "?", "", "+7", "-12", "1500?", " 1600", "1700.5", "99999999999", None]


def test_converted_files_have_the_ratings_that_are_read_today(tmp_path, monkeypatch):
    tags = ["" if rating is None else f'[WhiteElo "{rating}"]' for rating in RATINGS]
    text = "".join(f'[Event "A"]{tag} *\n' for tag in tags)
    today = columns.read_pgn(io.StringIO(text), tags=["WhiteElo"])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games").mkdir()
    today.assign(WhiteElo=RATINGS).to_parquet("games/old.parquet")
    today.to_parquet("games/new.parquet")

    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", changelog, re.DOTALL)
    exec(next(block for block in blocks if "read_parquet" in block), {})

    for name in "old", "new":
        stored = pd.read_parquet(f"games/{name}.parquet")
        pd.testing.assert_series_equal(stored["WhiteElo"], today["WhiteElo"])
        assert stored.columns.equals(today.columns)
