import json

import pytest

from crewsolve.analysis.engines import Decision, decide
from crewsolve.analysis.estimate import rows
from crewsolve.analysis.estimate.drafts import Draft, drafted_deal
from crewsolve.analysis.estimate.estimating import estimate
from crewsolve.analysis.estimate.intervals import share_interval
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.answer import Engine, Verdict
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.support.shares import wilson
from tests.analysis.estimate.support import untimed


def test_every_verdict_is_what_solving_that_deal_alone_gives():
    result = estimate([12, 15, 23, 41], players=[3, 4], deals=8, seed=2, distress=True, workers=1)
    for row in result.rows:
        for draft in Draft:
            attempt = drafted_deal(logbook_mission(row["mission"]), row["players"], 2, row["deal"], draft)
            assert row[draft] == decide(attempt, Deadline()).verdict
            assert row[f"{draft}_distress"] == decide(attempt, Deadline(), distress=True).verdict
    assert any(row["random"] != row["random_distress"] for row in result.rows)
    assert any(row["sensible"] != row["best"] for row in result.rows)


def test_a_row_does_not_depend_on_what_else_is_asked():
    everything = estimate("3,15", players="3-4", deals=6, distress=True, forgiveness=True, workers=1).rows
    for draft in Draft:
        alone = estimate(15, players=4, deals=5, draft=draft, forgiveness=draft != "best", workers=1).rows
        for part, whole in zip(untimed(alone), everything[3::4], strict=False):
            assert part.items() < whole.items()


def test_one_and_two_workers_agree():
    one, two = (estimate("8,12", players="3,5", deals=6, forgiveness=True, workers=count) for count in (1, 2))
    assert untimed(one.rows) == untimed(two.rows)
    assert one.summary == two.summary


def test_the_summary_counts_the_rows():
    result = estimate(15, tasks=6, deals=20, distress=True, workers=1)
    assert [(row["mission"], row["tasks"], row["draft"]) for row in result.summary] == [
        (*goal, draft) for goal in ((15, 4), (None, 6)) for draft in Draft
    ]
    for row in result.summary:
        own = [each for each in result.rows if each["mission"] == row["mission"]]
        aided = [each[f"{row['draft']}_distress"] for each in own]
        assert [row[verdict] for verdict in ("winnable", "doomed", "unknown")] == [
            aided.count(verdict) for verdict in ("winnable", "doomed", "unknown")
        ]
        assert row["winnable_without_distress"] == sum(each[row["draft"]] == "winnable" for each in own)
        assert (row["low"], row["high"]) == wilson(row["winnable"], 20)
    assert json.loads(json.dumps(result.rows)) == result.rows


def test_time_running_out_is_never_counted_as_doomed(monkeypatch):
    def stubborn(attempt, deadline, **options):
        return Decision(Verdict.UNKNOWN, None, Engine.SEARCH)

    monkeypatch.setattr(rows, "decide", stubborn)
    for row in estimate(tasks=2, deals=4, workers=1).summary:
        assert (row["winnable"], row["doomed"], row["unknown"], row["low"], row["high"]) == (0, 0, 4, 0, 1)


def test_wilson_intervals():
    assert wilson(50, 100) == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert wilson(0, 10) == (0, pytest.approx(0.27753, abs=1e-5))
    assert wilson(10, 10) == (pytest.approx(0.72247, abs=1e-5), 1)
    assert share_interval(80, 5, 100) == (wilson(80, 100)[0], wilson(85, 100)[1])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "nothing to estimate"),
        ({"mission": 1, "deals": 0}, "number of deals"),
        ({"mission": 1, "deals": 2.5}, "number of deals"),
        ({"mission": 1, "workers": 0}, "number of workers"),
        ({"mission": 1, "players": []}, "player count"),
        ({"mission": 1, "draft": []}, "draft"),
        ({"mission": 1, "seed": 1.5}, "seed"),
        ({"mission": 1, "timeout": float("nan")}, "timeout"),
        ({"tasks": -1}, "not a number of tasks"),
    ],
)
def test_bad_arguments(settings, words):
    with pytest.raises(BadInput, match=words):
        estimate(**settings)
