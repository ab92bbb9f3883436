"""Step forwards and then backwards through a small network, one equation at a time."""

from collections.abc import Iterator

import ipywidgets as ui
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from numpy.typing import ArrayLike

from ..network import Network
from ..plots.diagram import Links, between
from ..plots.style import BLUE, GREY, INK, ORANGE, tint
from .chain_rule import chain_rule
from .controls import choice, row
from .labels import Labels
from .live import Draw, Live
from .worked_example import Example, Step, Weight, figures, symbol
from .workings import present_step

MOST_UNITS, MOST_LAYERS = 4, 3
WIDE, TALL, PITCH, TOP = 104, 66, 74, 24  # in pixels: a unit's box, box to box, the captions
YELLOW = "#FFD21F"


def explore_backprop(net: Network, x: ArrayLike, y: ArrayLike) -> Live:
    """Follow one example, x with target y, and see the chain rule for any weight."""
    if max(net.sizes) > MOST_UNITS or len(net.W) > MOST_LAYERS:
        raise ValueError(
            f"A {'-'.join(map(str, net.sizes))} network is too large to draw with all its numbers. "
            f"Use at most {MOST_LAYERS} layers of weights and {MOST_UNITS} units in a layer, "
            "as in Network.random([2, 3, 2, 2])."
        )
    example = Example(net, x, y)
    height = TOP + max(PITCH * max(net.sizes), 180)

    def compute(step: Step, weight: Weight) -> Iterator[tuple[Step, Weight]]:
        yield step, weight

    def scene(figure: Figure) -> Draw:
        board = Board(figure, example, height)

        def draw(state: tuple[Step, Weight]) -> str:
            board.show(*state)
            text = present_step(example, *state) + chain_rule(example, *state)
            return f'<div style="font-size: 14px; line-height: 1.4">{text}</div>'

        return draw

    stops = [(symbol(*s) if len(s.kind) == 1 else s.kind, s) for s in example.steps]
    step = ui.SelectionSlider(description="step", options=stops, layout={"width": "380px"})
    step.style.description_width = "initial"
    menu = {
        f"{symbol('W', l, i, j)}, or W[{l}][{i}, {j}]": (l, i, j) for l, i, j in example.weights
    }
    weight = choice("weight", menu, example.weights[0])
    above = [row(_button("◀ back", step, -1), _button("next ▶", step, 1), step, weight)]
    controls = {"step": step, "weight": weight}
    return Live("backpropagation", controls, compute, scene, (9.0, height / 100), above=above)


def _button(label: str, slider: ui.SelectionSlider, by: int) -> ui.Button:
    def move(_: ui.Button) -> None:
        slider.index = min(max(slider.index + by, 0), len(slider.options) - 1)

    button = ui.Button(description=label, layout={"width": "80px"})
    button.on_click(move)
    return button


class Board:
    """The network with a box for each unit and one for the loss. Places are in pixels."""

    def __init__(self, figure: Figure, example: Example, height: int) -> None:
        self.example, net = example, example.net
        figure.set_layout_engine("none")
        ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 900), ylim=(height, 0))
        ax.set_axis_off()
        sizes, pitch = [*net.sizes, 1], (height - TOP) / max(net.sizes)
        columns = np.linspace(6 + WIDE / 2, 894 - WIDE / 2, len(sizes))
        self.centres = [
            np.column_stack(
                [np.full(n, x), (height + TOP) / 2 + pitch * (np.arange(n) - (n - 1) / 2)]
            )
            for x, n in zip(columns, sizes)
        ]
        edge = np.array([WIDE / 2, 0])
        self.links = {  # links[l][i, j] is the two ends of the link from unit i to unit j
            l: between(left + edge, right - edge).reshape(len(left), len(right), 2, 2)
            for l, (left, right) in enumerate(zip(self.centres, self.centres[1:]), start=1)
        }
        strokes, weights = Links(ax, scale=0.7), np.concatenate([*net.W.values()], axis=None)
        segments = np.array([self.links[l][i, j] for l, i, j in example.weights])
        strokes.show(segments, weights / max(abs(weights).max(), 1))
        strokes.strokes.set_animated(False)
        ax.add_collection(LineCollection(self.links[example.L + 1][:, 0], colors=GREY, lw=1))
        roles = ["inputs", *["hidden"] * (example.L - 1), "outputs"]
        for x, caption in zip(columns, [*(f"{l}: {role}" for l, role in enumerate(roles)), "loss"]):
            caption = caption if caption == "loss" else f"layer {caption}"
            ax.text(x, 17, caption, ha="center", size=10, color=GREY)
        for centre in np.concatenate(self.centres):
            corner = centre - (WIDE / 2 - 6, TALL / 2 - 6)
            look = {"fc": "white", "ec": INK, "zorder": 3}
            ax.add_patch(FancyBboxPatch(corner, WIDE - 12, TALL - 12, "round,pad=6", **look))
        self.glow = LineCollection([], colors=YELLOW, alpha=0.45, lw=8, animated=True)
        ax.add_collection(self.glow, autolim=False)
        self.words = Labels(ax)

    def show(self, step: Step, weight: Weight) -> None:
        e, words = self.example, self.words
        words.clear()
        lit = {
            (l, path[l - 1], path.get(l, 0))
            for path in e.paths(weight)
            for l in range(weight[0], e.L + 2)
        }
        self.glow.set_segments([self.links[l][i, j] for l, i, j in lit])
        slopes = step.kind == "gradient"
        for l, i, j in e.weights:
            # This far along, the links between two layers are evenly spaced and never cross.
            (start, end), along = self.links[l][i, j], 1 / (e.net.sizes[l] + 1)
            chosen = (l, i, j) == weight
            text = figures((e.dW if slopes else e.net.W)[l][i, j], 3 if slopes else 2)
            place = start + along * (end - start)
            words.add(
                *place, text, 10, ORANGE if slopes else INK, chosen, YELLOW if chosen else "white"
            )
        for l, centres in enumerate(self.centres[:-1]):
            for j, (x, y) in enumerate(centres):
                self._fill_in(x, y, l, j, step)
        x, y = self.centres[-1][0]
        words.add(x, y - 12, "y = " + ", ".join(figures(v, 2) for v in e.y), 10, GREY)
        self._value(x, y + 10, "ℓ", e.loss, Step("loss", e.L), step)
        self._arrow(step)

    def _fill_in(self, x: float, y: float, l: int, j: int, step: Step) -> None:
        e = self.example
        if l == 0:
            self._value(x, y, symbol("a", 0, j), e.a[0][j], Step("input", 0), step)
            return
        for down, kind, values in [(-19, "z", e.z), (0, "a", e.a), (19, "δ", e.delta)]:
            self._value(x, y + down, symbol(kind, l, j), values[l][j], Step(kind, l), step)

    def _value(self, x: float, y: float, name: str, value: float, due: Step, now: Step) -> None:
        if not self.example.reached(due, now):
            self.words.add(x, y, f"{name} = ?", 10, GREY)
        else:
            card = to_hex(tint(ORANGE if due.kind == "δ" else BLUE, 0.25)) if due == now else None
            self.words.add(x, y, f"{name} = {figures(value)}", 10, card=card)

    def _arrow(self, step: Step) -> None:
        """Above the links that this step uses, say which way it goes."""
        for l in self.links:
            x = self.links[l][0, 0, :, 0].mean()
            if step == Step("z", l) or step == Step("loss", l - 1):
                self.words.add(x, 12, "━━▶", 12, BLUE)
            elif step == Step("δ", l - 1):
                self.words.add(x, 12, "◀━━", 12, ORANGE)
            elif l <= self.example.L:
                slopes = step.kind == "gradient"
                self.words.add(
                    x, 12, "∂ℓ/∂" * slopes + symbol("W", l), 11, ORANGE if slopes else INK, slopes
                )
