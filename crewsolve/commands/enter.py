"""`crewsolve enter`"""

import os
import shlex
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crewsolve.commands import common
from crewsolve.commands.enter_words import Wording, remark, wording
from crewsolve.formats.entry.answers import answered
from crewsolve.formats.entry.form import Form
from crewsolve.formats.files import read_text
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput

if TYPE_CHECKING:
    from crewsolve.commands.enter_prompt import Asker


class _SavedFile:
    """The typed file. It replaces only what it wrote itself, or what the user agreed to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = self._on_disk()
        self.is_written = False

    def _on_disk(self) -> tuple[int, int, int] | None:
        if not os.path.exists(self.path):
            return None
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def save(self, form: Form) -> None:
        if self._on_disk() not in (None, self._known):
            changed, self.path = self.path, _unused_name(self.path)
            common.note(f"Something else has changed {changed}, so this is now saved as {self.path}.")
        common.write_output(self.path, form.text())
        self._known, self.is_written = self._on_disk(), True


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@common.game_option
@common.timeout_option
@click.pass_context
def command(ctx: click.Context, file: Path | None, game: Edition | None, timeout: float) -> None:
    """Type in an attempt from the table, step by step, and get the answer.

    FILE is saved after every line, so Ctrl-C loses nothing. It is attempt-1.crew, attempt-2.crew and so on
    unless you name it. Name a saved file to carry on with it. Type undo, or press Ctrl-Z, to go back a line.
    """
    from crewsolve.commands.enter_prompt import Asker

    path = file or _unused_name(Path("attempt.crew"))
    if path.suffix.lower() in (".json", ".jsonl", ".toml") or str(path) == "-":
        raise BadInput(f"{path} is no name for a typed attempt.", hint="Choose one such as friday.crew.")
    common.check_output(path)
    asker, saved = Asker(), _SavedFile(path)
    try:
        form = Form.blank(path.parent, game or PLANET_NINE)
        if os.path.exists(path):
            form, saved = _with_existing_file(asker, saved, form)
        click.echo(plain(f"Saving to {saved.path} after every line. Type undo to go back, Ctrl-C to stop."))
        form = _interview(asker, form, saved)
    except (KeyboardInterrupt, EOFError):
        if saved.is_written:
            common.note(f"Saved. To carry on: crewsolve enter {shlex.quote(str(saved.path))}")
        raise click.Abort from None
    from crewsolve.commands import review, solve

    name, then = ("review", review) if form.record.tricks or form.record.result else ("solve", solve)
    target = os.path.join(".", saved.path) if str(saved.path).startswith("-") else str(saved.path)
    click.echo(plain(f"Saved. For this answer again: crewsolve {name} {shlex.quote(target)}") + "\n")
    with then.command.make_context(name, [target, "--timeout", str(timeout)], parent=ctx) as inner:
        then.command.invoke(inner)


def _unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _with_existing_file(asker: "Asker", saved: _SavedFile, blank: Form) -> tuple[Form, _SavedFile]:
    path, other = saved.path, _unused_name(saved.path)
    if not path.is_file():
        raise BadInput(f"{path} is not a file.", hint="Choose a name such as friday.crew.")
    question = Wording(f"{path} exists", f"Enter carries on with it. Or type new for {other}, or overwrite.")
    fault = None
    while (reply := asker.ask(question, fault).strip().lower()) not in ("", "new", "overwrite"):
        fault = BadInput("Press Enter, or type new or overwrite in full.")
    if reply:
        return blank, _SavedFile(other) if reply == "new" else saved
    form = Form.from_text(read_text(path), path)
    for line in form.text().split("\n"):
        if not line.startswith("#"):
            click.echo(plain(line))
    return form, saved


def _interview(asker: "Asker", form: Form, saved: _SavedFile) -> Form:
    from crewsolve.commands.enter_prompt import UNDO

    fault, text = None, ""
    while item := form.next_item():
        words = wording(form, item)
        text = asker.ask(words, fault, text if fault else "")
        try:
            before, form = form, form.undone() if text == UNDO else answered(form, item, text)
        except BadInput as error:
            fault = error
            continue
        fault = None
        if form is not before:
            saved.save(form)
        if text != UNDO:
            asker.confirm(words, text)
            if said := remark(before, form):
                click.echo(click.wrap_text(plain(said), initial_indent="  ", subsequent_indent="  "))
        elif before.answered:
            click.echo(plain(f"Took back: {wording(form, before.answered[-1]).prompt}"))
    return form
