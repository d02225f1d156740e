"""Writes the scripts' types from what the handlers return: python -m tests.web.payload_types"""

import json
import types
from enum import Enum
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import crewsolve
from crewsolve.report.page.shapes import PageData
from crewsolve.web.routes import ROUTES

PACKAGE = Path(crewsolve.__file__).parent
HEADER = "// Made from the Python types by `python -m tests.web.payload_types`. Do not edit.\n"
SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null", Any: "any"}


def spelled(kind, declared):
    """The type in TypeScript. The named types that it needs are added to `declared`."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in SIMPLE:
        return SIMPLE[kind]
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin:
        inner = [spelled(part, declared) for part in parts]
        if origin in (Union, types.UnionType):
            return " | ".join(dict.fromkeys(inner))
        return {list: "Array<{}>", dict: "Record<{}>", tuple: "[{}]"}[origin].format(", ".join(inner))
    name = kind.__name__.removesuffix("Data")
    if is_typeddict(kind):
        fields = (
            f"  {key}{'?' * (key in kind.__optional_keys__)}: {spelled(field, declared)};\n"
            for key, field in get_type_hints(kind).items()
        )
        body = f"{{\n{''.join(fields)}}}"
    else:
        assert issubclass(kind, Enum), kind
        body = " | ".join(json.dumps(each.value) for each in kind)
    assert declared.setdefault(name, body) == body, f"two types are called {name}"
    return name


def declarations(declared):
    return "".join(f"export type {name} = {body};\n" for name, body in declared.items())


def files():
    """The text of each file of types."""
    table = {"Card": "string"}
    spelled(PageData, table)
    app = dict(table)
    answers = "".join(
        f'  "{route}": {spelled(get_type_hints(handler)["return"], app)};\n'
        for route, handler in ROUTES.items()
    )
    own = {name: body for name, body in app.items() if name not in table} | {"Answers": f"{{\n{answers}}}"}
    imports = f'import type {{ {", ".join(table)} }} from "./table/types.js";\n'
    return {
        PACKAGE / "report/page/static/table/types.d.ts": HEADER + declarations(table),
        PACKAGE / "web/static/payloads.d.ts": HEADER + imports + declarations(own),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
