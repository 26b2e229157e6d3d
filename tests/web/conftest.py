import os

import pytest
from playwright.sync_api import sync_playwright

from searoom.render.web.served_table import ServedTable
from searoom.render.web.server import Server
from searoom.scenarios.document import Document
from tests.web.phone import CHROMIUM, QUIET, Phone


@pytest.fixture
def serve(tmp_path):
    """Serves the text of a scenario, or no table yet, on loopback, as `searoom serve` does."""
    servers, path = [], tmp_path / "table.toml"

    def start(text=None):
        if text:
            path.write_text(text)
        servers.append(Server(ServedTable(Document.open(path) if path.exists() else None, path), "127.0.0.1"))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("the phone page was not tried in a browser, because Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def phone(browser):
    """Opens a server's link on a new phone. Whatever it does, the page must report no error and ask nobody else."""
    phones = []

    def start(server, **size):
        phones.append((Phone(browser, server, **size), server.link))
        return phones[-1][0]

    yield start
    for each, link in phones:
        each.context.close()
        assert each.errors == []
        assert [url for url in each.requests if not url.startswith(link)] == []
