"""A page that fails its test on a console error or a request to another host."""

from contextlib import ExitStack

import pytest

from tests.support.helpers import ROOT, unavailable
from tests.support.serving import serving

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
FINDINGS = """async () => (await axe.run({resultTypes: ['violations']})).violations
    .filter(({impact}) => impact === 'serious' || impact === 'critical')
    .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""


@pytest.fixture(autouse=True)
def _own_queue(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def opened():
    """Pages close before their servers do."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(opened):
    def serve(database, *arguments, **options):
        return opened.enter_context(serving("--db", database, *arguments, **options)).url

    return serve


@pytest.fixture
def visit(browser, opened):
    """`statuses` are those with which the server is meant to refuse something."""
    problems = []

    def visit(url, width=1440, statuses=()):
        context = opened.enter_context(
            browser.new_context(viewport={"width": width, "height": 860})
        )
        context.set_default_timeout(40_000)
        page = context.new_page()
        own = (url.partition("#")[0], "data:", "blob:")

        def on_console(message):
            is_meant = any(f"status of {status}" in message.text for status in statuses)
            if message.type == "error" and not is_meant:
                problems.append(message.text)

        page.on("console", on_console)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        page.goto(url)
        return page

    yield visit
    assert problems == []


@pytest.fixture
def audit():
    """Nothing serious for axe-core, and nothing wider than the window."""
    if not AXE.exists():
        unavailable("axe-core is not installed; run npm ci")

    def audit(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        assert page.evaluate(FINDINGS) == []
        assert page.locator("main").evaluate("main => main.scrollWidth <= innerWidth")

    return audit
