"""The app's tests that are marked `also_on_site`. Here they get another `phone` and `server`."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

import tests.web
from tests.browser import DESKTOP

MARKED = {
    name: test
    for module in iter_modules(tests.web.__path__)
    for name, test in vars(import_module(f"tests.web.{module.name}")).items()
    if name.startswith("test_") and "also_on_site" in [mark.name for mark in getattr(test, "pytestmark", ())]
}
assert MARKED
globals().update(MARKED)


@pytest.fixture(autouse=True)
def on_a_phone_alone(request):
    """Each test starts Python, and the layouts are the same as the server's."""
    if hasattr(request.node, "callspec") and request.node.callspec.params.get("size") == DESKTOP:
        pytest.skip("the site is tested at a phone's size")
