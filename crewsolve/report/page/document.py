"""One self-contained web page that steps through lines of play."""

import re
from importlib.resources import files

from crewsolve.report.page.content import Page
from crewsolve.report.page.lines import page_data

_STYLES = ("base", "cards", "goals", "table", "board")
_MODULES = (
    *("dom", "history", "taps", "cards", "prose", "goals", "seats"),
    *("tray", "controls", "tricks", "curve", "board", "saved"),
)
_LINKING = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def render_page(page: Page) -> str:
    """The page, as HTML. All text is shown as text."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # A file cannot import, so the modules become one. Their top-level names must therefore differ.
    script = _LINKING.sub("", _joined(_MODULES, "js"))
    return templates.get_template("page.html").render(
        page=page_data(page), styles=_joined(_STYLES, "css"), script=script
    )


def _joined(names: tuple[str, ...], suffix: str) -> str:
    folder = files(__package__) / "static" / "table"
    return "\n".join((folder / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)
