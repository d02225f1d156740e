"""Headless Chromium, for the saved page and the app."""

import shutil
from contextlib import contextmanager

from tests.optional import need, unavailable

SMALL, PHONE, DESKTOP = (320, 568), (390, 800), (1280, 800)

# A test clicks faster than a finger can. To the page its clicks seem a second apart, but in `double_tap`.
UNHURRIED = """
let clickTime = 0;
addEventListener("click", (event) => {
  clickTime += window.clickGaps?.shift() ?? 1000;
  Object.defineProperty(event, "timeStamp", { value: clickTime });
}, true);
"""


def chromium_path():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    return path or unavailable("Chromium on PATH")


@contextmanager
def chromium():
    need("playwright")
    from playwright.sync_api import sync_playwright

    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu"]
        )  # Emulating one is slow.


def new_tab(browser, size, problems, home, **options):
    """A tab with its own cookies. Its errors, and its requests outside `home`, go to `problems`."""
    return watched(
        browser.new_page(viewport={"width": size[0], "height": size[1]}, **options), problems, home
    )


def watched(tab, problems, home):
    tab.set_default_timeout(30_000)
    tab.emulate_media(reduced_motion="reduce")  # A spinner takes the processor from what it waits for.
    tab.add_init_script(UNHURRIED)
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("console", lambda message: "Failed to load" in message.text or problems.append(message.text))
    tab.on("request", lambda request: request.url.startswith(home) or problems.append(request.url))
    return tab


def values(tab, selector, attribute):
    return tab.locator(selector).evaluate_all("(all, name) => all.map(e => e.getAttribute(name))", attribute)


def step(tab):
    return int(tab.get_attribute(".counter", "data-step"))


def on_table(tab):
    return values(tab, ".played .card", "data-card")


def marks(tab):
    return dict(zip(values(tab, ".choice", "data-choice"), values(tab, ".choice", "data-mark"), strict=True))


def press(tab, name, **options):
    tab.get_by_role("button", name=name, **options).click()


def double_tap(tab, target):
    """Two taps on the spot where the target was at first, 150 ms apart, as a touch screen reports them."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    tab.evaluate("window.clickGaps = [1000, 150]")
    for _ in range(2):
        tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tab.wait_for_timeout(150)


def is_uncovered(target):
    """Whether its middle is on the screen, with nothing over it."""
    return target.evaluate("""(element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def fits_sideways(tab):
    return tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
