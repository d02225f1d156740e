"""The tests in a browser need a build: npm run site -- FOLDER, then CREWSOLVE_SITE=FOLDER pytest ..."""

import os

import pytest

from tests.browser import chromium
from tests.static_site.hosted import Device, Host


@pytest.fixture(scope="package")
def site():
    return os.environ.get("CREWSOLVE_SITE") or pytest.skip("needs a built site in CREWSOLVE_SITE")


@pytest.fixture(scope="module")
def browser(site):
    with chromium() as launched:
        yield launched


@pytest.fixture
def server(site, browser, tmp_path):
    """Afterwards checks that no tab had an error or fetched anything from elsewhere."""
    with Host(site) as host:
        yield (device := Device(browser, host, tmp_path / "folder"))
        device.close()
    assert device.problems == []


@pytest.fixture
def phone(server):
    return server.open
