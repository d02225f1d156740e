"""The docs say what the program does."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from crewsolve.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture(autouse=True)
def from_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("crewsolve.commands.review.PATIENCE_SECONDS", 600)  # A busy machine adds no note.


def transcripts():
    """Each command on an example or a seeded deal in a console block, with the output that is shown."""
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                if "examples/" in command or command.startswith("crewsolve deal"):
                    yield pytest.param(command, shown, id=f"{page.name}: {command}")


def without_timings(text):
    return re.sub(r'(in|"seconds":) [\d.e-]+( m?s)?(?=[.:}])', "", text).split()


def output_of(command):
    output = ""
    for stage in command.split("|"):
        program, *arguments = shlex.split(stage)
        if program == "cat":
            output = Path(arguments[0]).read_text()
        else:
            output = CliRunner().invoke(main, arguments, input=output).output
    return output


@pytest.mark.parametrize(("command", "shown"), list(transcripts()))
def test_a_transcript_is_real(command, shown):
    output = output_of(command)
    pattern = ".*".join(re.escape(" ".join(without_timings(part))) for part in shown.split("...\n"))
    assert re.fullmatch(pattern, " ".join(without_timings(output))), output


def test_the_python_examples_run():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert tried
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
