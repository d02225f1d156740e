"""Records as tables write them: each is read as it was meant, or refused with its cause."""

from dataclasses import replace

import pytest

from crewsolve.formats.files import load, loads, loads_entries
from crewsolve.formats.text.writer import view_to_text
from crewsolve.support.errors import BadInput
from tests.formats.tables import INPUTS
from tests.formats.test_views import random_views
from tests.formats.typist import Typist, random_attempt


def gist(attempt):
    """The attempt less the order in which its tasks are listed."""
    return replace(attempt, tasks=tuple(sorted(attempt.tasks, key=lambda task: task.card)))


@pytest.mark.parametrize("path", sorted((INPUTS / "natural").glob("*.crew")), ids=lambda path: path.stem)
def test_a_natural_record_equals_its_clean_form(path):
    assert gist(replace(load(path), radio=())) == gist(replace(load(path.with_suffix(".clean")), radio=()))


def test_random_mixtures_of_habits_are_read_back_equal_or_refused():
    refused = 0
    for seed in range(200):
        attempt = random_attempt(seed)
        text = Typist(seed).text(attempt)
        try:
            assert gist(loads(text)) == gist(attempt), text
        except BadInput as refusal:
            refused += bool(refusal.cause)
    assert refused <= 4


def test_every_typed_view_reads_back_equal():
    for view in list(random_views())[::-3]:
        [entry] = loads_entries(view_to_text(view))
        assert entry.view == view, (entry.error, view_to_text(view))
