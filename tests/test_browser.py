"""The widgets in real JupyterLab, driven from the keyboard in Chromium."""

import pytest
from playwright.sync_api import expect

from benchmarks.browser import CHROMIUM, PATIENCE, open_notebook

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")
expect.set_options(timeout=PATIENCE * 1000)

CELLS = [
    "import backprop_lab as bl\n(lab := bl.playground())",
    "parts = bl.load('xor').split()\n"
    "one, two = (bl.explore_training(parts, epochs=50) for _ in range(2))\n"
    "display(one, two)",
    "fresh = bl.explore_training(parts, hidden_size=14, epochs=50)\n"
    "print('same picture:', one.picture.value == fresh.picture.value)\n"
    "fresh.close()",
    "print('playing:', lab.playing)",
    "import gc, ipywidgets\n"
    "print(sum(isinstance(w, ipywidgets.Widget) and bool(w.comm) for w in gc.get_objects()))",
]
# Whatever is wider than its box has been cut off.
CUT_OFF = """area => [...area.querySelectorAll("label, button, .widget-readout, .widget-label")]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"""


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_the_widgets_in_jupyterlab(subshells):
    settings = {
        "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": subshells}
    }
    with open_notebook(CELLS, settings) as notebook:
        keyboard, lab = notebook.page.keyboard, notebook.run(0)

        # It opens trained, and fits on the screen beside the file browser.
        expect(lab).to_contain_text("Finished 300 epochs")
        expect(lab.locator("img")).to_have_js_property("naturalWidth", 900)
        expect(notebook.page.locator("#filebrowser")).to_be_visible()
        expect(lab).to_be_in_viewport(ratio=1)
        assert lab.locator("img").bounding_box()["width"] == 900
        lab.get_by_role("button", name="More controls").press("Enter")
        expect(lab.get_by_text("training share")).to_be_visible()
        assert lab.evaluate(CUT_OFF) == []

        # Two widgets from one cell are both live, and a fast drag ends on its last value.
        pair = notebook.run(1)
        expect(pair.locator("img")).to_have_count(2)
        statuses = pair.get_by_text("Training cost")
        expect(statuses).to_have_count(2)
        for widget, presses in [(1, 1), (0, 6)]:
            before = statuses.nth(widget).inner_text()
            pair.locator(".noUi-handle").nth(3 * widget).focus()
            for _ in range(presses):
                keyboard.press("ArrowRight")
            expect(statuses.nth(widget)).not_to_have_text(before)
        notebook.page.wait_for_timeout(1500)
        expect(statuses.first).to_contain_text("Finished")
        expect(notebook.run(2)).to_contain_text("same picture: True")

        # The playground, in another cell, is still live. Other cells run while it plays.
        lab.get_by_label("batch").select_option("1")
        expect(lab.get_by_role("button", name="Pause")).to_be_visible()
        expect(notebook.run(3)).to_contain_text("playing: True")
        lab.get_by_role("button", name="Pause").press("Space")
        expect(lab).to_contain_text("Paused")

        # Running the cells again frees the widgets that they made before.
        count = notebook.run(4).locator("pre").inner_text()
        for cell in (0, 1, 0):
            notebook.run(cell)
        assert notebook.run(4).locator("pre").inner_text() == count
        expect(notebook.page.locator("[data-mime-type$='stderr']")).to_have_count(0)
