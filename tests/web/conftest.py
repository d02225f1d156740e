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


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def drawer():
    """The phones that no test is using, each with its list of problems. A new one is slow to start."""
    return []


@pytest.fixture
def phone(browser, server, drawer):
    """Opens an address on a wiped phone. Afterwards checks that it had no error and fetched nothing else."""
    in_use = []

    def opened(address="", size=PHONE, at=server):
        if drawer and at is server:
            tab, problems = drawer.pop()
            tab.set_viewport_size({"width": size[0], "height": size[1]})
        else:
            tab = new_tab(browser, size, problems := [], at.url)
        in_use.append((tab, problems, at))
        tab.goto(f"{at.url}#/{address}")
        return tab

    yield opened
    found = []
    for tab, problems, at in in_use:
        if at is server:
            tab.unroute_all(behavior="ignoreErrors")
            tab.goto(f"{server.url}icon.svg")  # The app is gone, and its storage is still in reach.
            tab.evaluate("localStorage.clear(), sessionStorage.clear()")
            drawer.append((tab, problems))
        else:
            tab.close()
        found += problems
        problems.clear()
    assert found == []
