"""A deadline is looked at within a round of rollouts, and changes nothing until it passes."""

import crewsolve
from crewsolve.analysis.advise.advising import advise_view
from crewsolve.support.deadline import Deadline

VIEW = crewsolve.Game(dealt := crewsolve.deal(tasks=6, draft="sensible")).view(dealt.commander)


class PassesAtLook(Deadline):
    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    @property
    def passed(self):
        self.looks -= 1
        return self.looks < 0


def options(deadline):
    return [
        option for part in advise_view(VIEW, samples=24, deadline=deadline).parts for option in part.options
    ]


def test_a_deadline_that_is_far_off_changes_nothing():
    assert options(Deadline(600)) == options(None)


def test_one_that_passes_stops_the_first_round():
    assert 0 < max(option.samples for look in range(1, 4) for option in options(PassesAtLook(look))) < 6
