"""Asking one question of `crewsolve enter`, on a terminal or through a pipe."""

import os
import sys
import textwrap

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from crewsolve.commands import common
from crewsolve.commands.enter_words import Wording, by_suit
from crewsolve.report.text import plain
from crewsolve.support.encoding import decode
from crewsolve.support.errors import BadInput

UNDO = "undo"
_STYLE = {
    "help": "italic",
    "fault": "ansired bold",
    "prompt": "bold",
    "pink": "ansibrightmagenta",
    "blue": "ansibrightblue",
    "green": "ansigreen",
    "yellow": "ansiyellow",
}


class Asker:
    def __init__(self) -> None:
        self._session: PromptSession[str] | None = None
        if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
            keys = KeyBindings()
            keys.add("c-z")(_undo)
            self._session = PromptSession(
                key_bindings=keys, style=Style.from_dict(_STYLE), erase_when_done=True
            )

    def ask(self, wording: Wording, fault: BadInput | None = None, refused: str = "") -> str:
        """The line typed. One that was refused comes back to be mended. The end of input is EOFError."""
        if not self._session:
            return _ask_plainly(wording, fault)
        text = self._session.prompt(lambda: _message(wording, fault), default=refused)
        return UNDO if text.removeprefix(refused).strip().lower() == UNDO else text

    def confirm(self, wording: Wording, text: str) -> None:
        """Leave the answer on the screen, without the help around it."""
        if self._session:
            click.echo(plain(f"{wording.prompt}: {text.strip() or '-'}"))


def _undo(event: KeyPressEvent) -> None:
    event.app.exit(result=UNDO)


def _message(wording: Wording, fault: BadInput | None) -> StyleAndTextTuples:
    app = get_app()
    width = max(20, app.output.get_size().columns - 1)

    def wrapped(text: str) -> str:
        return "".join(textwrap.fill(plain(line), width) + "\n" for line in text.split("\n"))

    parts: StyleAndTextTuples = [("class:help", "\n" + wrapped(wording.help))]
    rows = wording.cards or {}
    for caption, cards in rows.items():
        parts.append(("", f"{plain(caption) + ':':{max(map(len, rows)) + 1}}"))
        parts += [(f"class:{suit}", f" {run}") for suit, run in by_suit(cards, app.current_buffer.text)]
        parts.append(("", "\n"))
    if fault:
        parts.append(("class:fault", wrapped(f"{fault.cause} {fault.hint}")))
    return [*parts, ("class:prompt", f"{plain(wording.prompt)}: ")]


def _ask_plainly(wording: Wording, fault: BadInput | None) -> str:
    if fault:
        common.print_error(BadInput(fault.cause, hint=fault.hint))
    else:
        for line in ["", *wording.help.split("\n")]:
            click.echo(plain(line))
        for caption, cards in (wording.cards or {}).items():
            click.echo(plain(f"{caption}: {' '.join(run for _, run in by_suit(cards))}"))
    click.echo(f"{plain(wording.prompt)}: ", nl=False)
    if not (line := decode(sys.stdin.buffer.readline())):
        raise EOFError
    return UNDO if line.strip().lower() == UNDO else line.rstrip("\r\n")
