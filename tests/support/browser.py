"""A real Chromium, and the boxes of what it lays out."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.helpers import unavailable

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
BOXES = """selector => [...document.querySelectorAll(selector)].map(element => {
    const {x, y, width, height} = element.getBBox();
    return {left: x, top: y, right: x + width, bottom: y + height, text: element.textContent,
            id: element.closest('[data-id]')?.dataset.id,
            rank: element.closest('[data-rank]')?.dataset.rank};
})"""


@contextmanager
def chromium(*arguments):
    if not (path := shutil.which("chromium")):
        unavailable("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, *arguments])


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 0 and down > 0.5
