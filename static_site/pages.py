"""The site's scripts and styles, its page, and what makes it work offline."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from crewsolve.support.sources import ROOT
from static_site.runtime import run_node

_PACKAGE = ROOT / "crewsolve"
_TYPES_ONLY = shutil.ignore_patterns(".*", "*.d.ts")
_ICON_SIZES = (180, 192, 512)
_HEAD = """<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">
<meta name="apple-mobile-web-app-capable" content="yes">
<link rel="apple-touch-icon" href="icon-180.png">
<link rel="stylesheet" href="browser/device.css">
<script type="module" src="browser/device.js"></script>
"""


def add_scripts(files: Path) -> None:
    """Those of `crewsolve serve`, but for the transport."""
    from crewsolve.web.routes import THINKING

    for static in _PACKAGE.rglob("static"):
        shutil.copytree(static, files, ignore=_TYPES_ONLY, dirs_exist_ok=True)
    (files / "transport.js").write_text('export { send } from "./browser/transport.js";\n')
    (files / "browser" / "built.js").write_text(_constants({"THINKING": list(THINKING)}, "export "))
    run_node("icons.mjs", files / "icon.svg", files, *_ICON_SIZES)


def contents(files: Path) -> dict[str, bytes]:
    found = sorted(filter(Path.is_file, files.rglob("*")))
    return {file.relative_to(files).as_posix(): file.read_bytes() for file in found}


def top_files(files: Path) -> dict[str, str]:
    """The three that lie outside the version's folder, in the order in which to put them there."""
    version = files.name
    page = (files / "index.html").read_text(encoding="utf-8").replace("</head>", f"{_HEAD}</head>")
    page = re.sub(r'\b(href|src)="(?!#)', rf'\1="{version}/', page)
    page = page.replace("</head>", '<link rel="manifest" href="manifest.json">\n</head>')
    colour = re.findall(r'name="theme-color" content="(.*?)"', page)[0]
    manifest = {
        "name": "crewsolve",
        "description": "Enter, review and practise games of The Crew.",
        "start_url": "./",
        "display": "standalone",
        "theme_color": colour,
        "background_color": colour,
        "icons": [{"src": f"{version}/icon-{size}.png", "sizes": f"{size}x{size}"} for size in _ICON_SIZES],
    }
    kept = {f"{version}/{name}": len(data) for name, data in contents(files).items() if name != "index.html"}
    worker = Path(__file__).with_name("service-worker.js").read_text(encoding="utf-8")
    return {
        "manifest.json": json.dumps(manifest, indent=2),
        "index.html": page,
        "service-worker.js": _constants({"VERSION": version, "PAGE": page, "FILES": kept}) + worker,
    }


def _constants(values: Mapping[str, object], prefix: str = "") -> str:
    return "".join(f"{prefix}const {name} = {json.dumps(value)};\n" for name, value in values.items())
