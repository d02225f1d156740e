"""The app's tests that are marked `also_on_site`. Here they get another `phone` and `server`."""

from importlib import import_module
from pkgutil import iter_modules

import tests.web

MARKED = {
    name: test
    for module in iter_modules(tests.web.__path__)
    for name, test in vars(import_module(f"tests.web.{module.name}")).items()
    if name.startswith("test_") and "also_on_site" in [mark.name for mark in getattr(test, "pytestmark", ())]
}
assert MARKED
globals().update(MARKED)
