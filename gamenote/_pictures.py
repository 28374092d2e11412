"""Pictures that can be shown in a notebook or sent to a chat."""

import operator
import re
from dataclasses import dataclass, field
from typing import Literal, SupportsIndex

from gamenote._core import Position
from gamenote._drawing import draw_from_side, heat_maps, shogi
from gamenote._errors import notation_error

PIXELS_MAX = 8192  # in either direction


@dataclass(frozen=True)
class Picture:
    """What picture returns. It shows itself in a notebook, and svg is its text."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg

    def png(self, width: SupportsIndex = 480) -> bytes:
        """The bytes of a PNG that is this many pixels wide. It needs the extra gamenote[pictures].

        It uses no font of the machine's, so shogi's pieces have their letters in place of kanji.
        """
        pixels = operator.index(width)
        frame = re.search(r'viewBox="0 0 (\d+) (\d+)"', self.svg)
        tallness = max(int(frame[2]) / int(frame[1]), 1) if frame else 1
        if not 16 <= pixels <= PIXELS_MAX / tallness:
            why = f"expected 16 or more, and no side above {PIXELS_MAX:,} pixels"
            raise notation_error("invalid_option", width, f"invalid width {pixels}: {why}")
        try:
            import font_roboto
            import resvg_py
        except ModuleNotFoundError as error:
            raise ImportError(
                "png needs a renderer: install gamenote with its extra, gamenote[pictures]"
            ) from error
        font = font_roboto.font_files["RobotoMedium"]
        text = self.svg.translate(shogi.LATIN)
        return bytes(
            resvg_py.svg_to_bytes(text, width=pixels, skip_system_fonts=True, font_files=[font])
        )


def picture(subject: object, *, side: Literal["first", "second"] = "first") -> Picture:
    """A Picture of anything that draws itself, such as a ChessGame, a Chain or a Layouts.

    With side="second", a board of chess or shogi is seen from the other side. The subject may also
    be 64 or 100 numbers, flat or in rows, which are drawn as a heat map on a board.
    """
    if not isinstance(side, str) or side not in ("first", "second"):
        raise notation_error("invalid_side", side, "invalid side: expected 'first' or 'second'")
    svg = draw_from_side(subject, side == "second")
    if svg is None and isinstance(subject, Position):
        why = f"its shape is {subject.shape}, and only a board of two dimensions can be drawn"
        raise notation_error("inexpressible", subject, f"invalid position: {why}")
    return Picture(svg or heat_maps.draw(heat_maps.read_numbers(subject), side == "second"))


# Pickles and help name the public module.
Picture.__module__ = picture.__module__ = "gamenote"
