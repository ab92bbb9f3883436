"""Words as small pictures. Each is set in type once and then stamped, because matplotlib's own
text takes most of a millisecond every time it is drawn."""

from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties, findfont
from PIL import Image, ImageDraw, ImageFont

from ..activations import Array


@lru_cache(16)
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal")
    return ImageFont.truetype(str(findfont(face)), pixels)


@lru_cache(512)
def _stamp(text: str, pixels: int, colour: str, bold: bool, card: str | None) -> Array:
    font = _font(pixels, bold)
    size = round(font.getlength(text)) + 4, round(1.25 * pixels)
    image = Image.new("RGBA", size, card or f"{colour}00")
    ImageDraw.Draw(image).text((2, size[1] / 2), text, colour, font, anchor="lm")
    return np.array(image)[::-1].copy()  # the renderer counts rows from the bottom
