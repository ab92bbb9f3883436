"""From a figure to a picture, quickly: only the artists marked animated are drawn again."""

from io import BytesIO
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from ..plots.style import styled
from .labels import _stamp

# How far a stamp's lower left corner lies from its text's position, as shares of its size.
ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
UP = {"bottom": 0.0, "baseline": 0.22, "center": 0.5, "center_baseline": 0.5, "top": 1.0}


class Screen:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.canvas = figure, FigureCanvasAgg(figure)
        self.background: Any = None

    def paint(self) -> None:
        figure, canvas = self.figure, self.canvas
        if figure.stale or self.background is None:  # an animated artist never makes it stale
            with styled():
                canvas.draw()
                figure.set_layout_engine("none")  # lay out once, so that nothing jumps
            self.background = canvas.copy_from_bbox(figure.bbox)
        else:
            canvas.restore_region(self.background)
        renderer = canvas.get_renderer()
        for ax in figure.axes:
            moving = [a for a in ax.get_children() if a.get_animated() and ax.get_visible()]
            for artist in sorted(moving, key=lambda artist: artist.zorder):
                if type(artist) is Text and _is_simple(artist):
                    _stamp_text(artist, renderer)
                else:
                    artist.draw(renderer)
        figure.stale = False

    def encode(self, kind: str) -> bytes:
        """The latest painting. "jpeg" is several times quicker to make than "png"."""
        size = self.canvas.get_width_height()
        pixels: Any = self.canvas.buffer_rgba()
        image = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)
        with BytesIO() as file:
            (image.convert("RGB") if kind == "png" else image).save(
                file, kind, quality=90, subsampling=0
            )
            return file.getvalue()


def _is_simple(text: Text) -> bool:
    return not (text.get_rotation() or {"$", "\n"} & set(text.get_text()))


def _stamp_text(text: Text, renderer: Any) -> None:
    """Draw one level line of plain text, at a twentieth of matplotlib's cost."""
    if not (text.get_text() and text.get_visible()):
        return
    card = text.get_bbox_patch()
    image = _stamp(
        text.get_text(),
        round(renderer.points_to_pixels(text.get_fontsize())),
        to_hex(text.get_color()),
        text.get_fontweight() == "bold",
        to_hex(card.get_facecolor()) if card else None,
    )
    x, y = text.get_transform().transform(text.get_position())
    x -= image.shape[1] * ACROSS[text.get_horizontalalignment()]
    y -= image.shape[0] * UP[text.get_verticalalignment()]
    renderer.draw_image(renderer.new_gc(), round(x), round(y), image)
