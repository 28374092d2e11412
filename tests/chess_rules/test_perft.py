"""The rules against the published counts of move sequences, which are known as perft."""

import pytest

from gamenote import CHESS_MOVES, ChessGame

# The counts for the depths 1, 2, 3 and so on.
COUNTS = {
    # The start, Kiwipete, and the positions that are usually numbered 3 to 6, with 4 also mirrored.
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -": [
        20,
        400,
        8902,
        197281,
        4865609,
        119060324,
    ],
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -": [
        48,
        2039,
        97862,
        4085603,
        193690690,
    ],
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": [14, 191, 2812, 43238, 674624, 11030083],
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -": [
        6,
        264,
        9467,
        422333,
        15833292,
    ],
    "r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -": [
        6,
        264,
        9467,
        422333,
        15833292,
    ],
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -": [44, 1486, 62379, 2103487, 89941194],
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": [
        46,
        2079,
        89890,
        3894594,
    ],
    # The first six of the usual list for Chess960.
    "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -": [
        21,
        528,
        12189,
        326672,
        8146062,
    ],
    "2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe -": [
        21,
        807,
        18002,
        667366,
        16253601,
    ],
    "b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE -": [20, 479, 10471, 273318, 6417013],
    "qbbnnrkr/2pp2pp/p7/1p2pp2/8/P3PP2/1PPP1KPP/QBBNNR1R w hf -": [22, 593, 13440, 382958, 9183776],
    "1nbbnrkr/p1p1ppp1/3p4/1p3P1p/3Pq2P/8/PPP1P1P1/QNBBNRKR w HFhf -": [
        28,
        1120,
        31058,
        1171749,
        34030312,
    ],
    "qnbnr1kr/ppp1b1pp/4p3/3p1p2/8/2NPP3/PPP1BPPP/QNB1R1KR w HEhe -": [
        29,
        899,
        26578,
        824055,
        24851983,
    ],
}
QUICK_COUNT_MAX = 1_000_000


def perft(game, depth):
    moves = game.legal_moves()
    return len(moves) if depth == 1 else sum(perft(game.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("fen", "depth", "count"),
    [
        pytest.param(fen, depth, count, marks=[pytest.mark.slow] * (count > QUICK_COUNT_MAX))
        for fen, counts in COUNTS.items()
        for depth, count in enumerate(counts, 1)
    ],
)
def test_a_published_count(fen, depth, count):
    assert perft(ChessGame(start=fen), depth) == count


@pytest.mark.parametrize("fen", COUNTS)
def test_the_columns_give_the_published_counts(fen):
    pytest.importorskip("pandas")
    from gamenote import columns

    fens = [fen]
    for count in COUNTS[fen][:3]:
        rows, moves = columns.legal_move_masks(fens, "fen").nonzero()
        assert len(moves) == columns.legal_move_counts(fens, "fen").sum() == count
        starts = [fens[row] for row in rows]
        fens = list(columns.replay([CHESS_MOVES[move] for move in moves], start=starts))


@pytest.mark.parametrize(("corner", "castlings"), [("b", 1), ("r", 0)])
def test_a_rook_that_shields_its_king_cannot_castle(corner, castlings):
    board = f"4k3/8/8/8/8/8/8/{corner}R1K4"
    with_right, without = (perft(ChessGame(start=f"{board} w {c} -"), 1) for c in "B-")
    assert with_right - without == castlings
