"""The matrices of a two-layer network, as blocks drawn to scale."""

from collections.abc import Iterator

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from ..plots.style import BLUE, GREEN, GREY, INK, ORANGE, tint
from .controls import choice, slider
from .labels import Labels
from .live import Draw, Live

# Each equation is drawn for both layers. A line is its label, then blocks with signs between them.
# A block is its name and the keys in SIZES of its two sides, and "×" is a matrix product.
SIZES = {"n": "rows", "i": "inputs", "h": "hidden", "o": "outputs", "1": "1"}
EQUATIONS = {
    "(F1) weighted sums": [
        "(F1); z¹ nh; =; a⁰ ni; ×; W¹ ih; +; b¹ 1h",
        "(F1); z² no; =; a¹ nh; ×; W² ho; +; b² 1o",
    ],
    "(BP2) hidden deltas": [
        "(BP1); δ² no; =; a² − Y no; ⊙; g′(z²) no",
        "(BP2); δ¹ nh; =; δ² no; ×; W²ᵀ oh; ⊙; g′(z¹) nh",
    ],
    "(BP3) weight gradients": [
        "(BP3); ∂C/∂W¹ ih; =; a⁰ᵀ in; ×; δ¹ nh; ÷ n",
        "(BP3); ∂C/∂W² ho; =; a¹ᵀ hn; ×; δ² no; ÷ n",
    ],
    "(BP4) bias gradients": [
        "(BP4); ∂C/∂b¹ 1h; =; ones 1n; ×; δ¹ nh; ÷ n",
        "(BP4); ∂C/∂b² 1o; =; ones 1n; ×; δ² no; ÷ n",
    ],
}
MORALS = [
    "Each row of z belongs to one example, and the same b is added to every row.",
    "The transpose turns W² round, so that the deltas run backwards. ⊙ needs equal shapes.",
    "The product sums over the examples, which leaves one slope for each weight.",
    "A row of ones adds up the examples, which leaves one slope for each bias.",
]
LARGEST, CELL = 8, 14  # a cell's side is in pixels
State = tuple[str, dict[str, int]]


def explore_shapes() -> Live:
    """Choose the sizes and an equation, and see which sides of its matrices have to match."""

    def compute(equation: str, **sizes: int) -> Iterator[State]:
        yield equation, {key: sizes.get(name, 1) for key, name in SIZES.items()}

    starts = {"rows": 5, "inputs": 2, "hidden": 4, "outputs": 3}
    labels = {"rows": "rows n", "hidden": "hidden units"}
    controls = {
        name: slider(labels.get(name, name), range(1, LARGEST + 1), start)
        for name, start in starts.items()
    }
    for control in controls.values():
        control.style.description_width = "85px"
    controls["equation"] = choice("equation", list(EQUATIONS), next(iter(EQUATIONS)))
    return Live("the shapes", controls, compute, _scene, size=(9.0, 3.7))


def _scene(figure: Figure) -> Draw:
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 900), ylim=(370, 0))
    ax.set_axis_off()
    figure.set_layout_engine("none")
    ax.axhline(185, color=GREY, lw=0.5)
    blocks = PolyCollection([], edgecolors=INK, lw=1, animated=True)
    (cells,) = ax.plot([], [], color=GREY, lw=0.5, animated=True)
    inner = LineCollection([], colors=ORANGE, lw=5, zorder=3, animated=True)
    ax.add_collection(blocks, autolim=False)
    ax.add_collection(inner, autolim=False)
    words = Labels(ax)

    def draw(state: State) -> str:
        equation, size = state
        words.clear()
        outlines, fills, rulings, marks, products = [], [], [], [], []
        for y, line in zip((83, 268), EQUATIONS[equation]):
            label, *terms = line.split("; ")
            words.add(40, y, label, 12, GREY)
            for k, term in enumerate(terms):
                x = 165 + 105 * k
                if k % 2:
                    words.add(x, y, term, 18)
                    continue
                name, (down, across) = term.rsplit(" ", 1)
                xs, ys = (
                    c + CELL * (np.arange(size[s] + 1) - size[s] / 2)
                    for c, s in [(x, across), (y, down)]
                )
                corners = [(xs[0], ys[-1]), (xs[0], ys[0]), (xs[-1], ys[0]), (xs[-1], ys[-1])]
                outlines.append(corners)
                fills.append(tint(BLUE if k else GREEN, 0.25))
                rulings += [(at, end) for at in xs[1:-1] for end in (ys[0], ys[-1], np.nan)]
                rulings += [(end, at) for at in ys[1:-1] for end in (xs[0], xs[-1], np.nan)]
                words.add(x, ys[0] - 16, name, 13, bold=True)
                words.add(x, ys[-1] + 13, f"{size[down]} × {size[across]}", 12)
                words.add(x, ys[-1] + 31, f"{SIZES[down]} × {SIZES[across]}", 10, GREY)
                if "×" in terms and k == 2:
                    marks.append(corners[1:3])
                    words.add(x + 105, y - 28, f"{size[across]} = {size[across]}", 12, ORANGE, True)
                    products.append(f"({size[down]} × <b><u>{size[across]}</u></b>)")
                elif "×" in terms and k == 4:
                    marks.append(corners[:2])
                    result = " × ".join(str(size[side]) for side in terms[0][-2:])
                    products[-1] += f"(<b><u>{size[down]}</u></b> × {size[across]}) gives {result}"
        blocks.set(verts=outlines, facecolor=fills)
        cells.set_data(*np.reshape(rulings, (-1, 2)).T)
        inner.set_segments(marks)
        return (
            f"The inner sizes, on the thick edges, must match: {', and '.join(products)}."
            f"<br>{MORALS[list(EQUATIONS).index(equation)]}"
        )

    return draw
