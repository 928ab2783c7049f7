import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Install Chromium, or give its path in CHROMIUM."
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield running
        running.close()


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a breach of the Content-Security-Policy, or a request to another host."""
    faults = []
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(120_000)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "console", lambda line: line.type == "error" and "status of 4" not in line.text and faults.append(line.text)
    )
    page.on("request", lambda request: "://127.0.0.1:" in request.url or faults.append(request.url))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def fresh(service, corpus, seeds):
    """A model of its own, since decisions stay with a model."""
    return service.train(corpora=[corpus], seeds=[seeds], name="fresh")
