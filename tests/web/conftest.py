import shutil

import pytest

from tests.browser import PHONE, chromium, new_tab
from tests.optional import need
from tests.web.direct import App
from tests.web.served import Server


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    need("httpx")
    with Server(tmp_path_factory.mktemp("served") / "campaign") as server:
        yield server


@pytest.fixture
def server(running):
    """The one server of these tests, with an empty folder."""
    shutil.rmtree(running.folder)
    running.folder.mkdir()
    return running


@pytest.fixture
def app(tmp_path):
    return App(tmp_path)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser, server):
    """Opens an address in a new browser. Afterwards checks that it had no error and fetched nothing else."""
    tabs, problems = [], []

    def opened(address="", size=PHONE, at=server, **options):
        tabs.append(new_tab(browser, size, problems, at.url, **options))
        tabs[-1].goto(f"{at.url}#/{address}")
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.close()
    assert problems == []
