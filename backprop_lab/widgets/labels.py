"""Words that change from frame to frame. Each is set in type once and then stamped, because
matplotlib's own text takes most of a millisecond every time it is drawn."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont
from PIL import Image, ImageDraw, ImageFont

from ..activations import Array
from ..plots.style import INK


class Labels(Artist):
    """Call clear(), and then add() for each line of text, which is centred on its (x, y)."""

    zorder = 5

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.lines: list[tuple[float, float, str, float, tuple]] = []
        self.set(animated=True, in_layout=False)
        ax.add_artist(self)

    def clear(self) -> None:
        self.lines = []

    def add(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 11,
        colour: str = INK,
        bold: bool = False,
        card: str | None = None,
    ) -> None:
        """size is in points, and card is a colour to put behind the text."""
        self.lines.append((x, y, text, size, (colour, bold, card)))

    def draw(self, renderer: Any) -> None:
        pen, to_pixels = renderer.new_gc(), self.get_transform().transform
        for x, y, text, size, look in self.lines:
            stamp = _stamp(text, round(renderer.points_to_pixels(size)), *look)
            left, bottom = to_pixels((x, y)) - np.array(stamp.shape[1::-1]) / 2
            renderer.draw_image(pen, round(left), round(bottom), stamp)


@lru_cache(16)
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = FontProperties(["DejaVu Sans"], weight="bold" if bold else "normal")
    return ImageFont.truetype(str(findfont(face)), pixels)


@lru_cache(512)
def _stamp(text: str, pixels: int, colour: str, bold: bool, card: str | None) -> Array:
    font = _font(pixels, bold)
    size = round(font.getlength(text)) + 4, round(1.25 * pixels)
    image = Image.new("RGBA", size, card or f"{colour}00")
    ImageDraw.Draw(image).text((2, size[1] / 2), text, colour, font, anchor="lm")
    return np.array(image)[::-1].copy()  # the renderer counts rows from the bottom
