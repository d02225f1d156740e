"""Reviews of complete attempts, checked against the corpus and by asking the solver again."""

from dataclasses import replace
from itertools import combinations

import pytest

from crewsolve.analysis.engines import Decision, decide
from crewsolve.analysis.review import budget
from crewsolve.analysis.review.causes.rescue import undrafted
from crewsolve.analysis.review.causes.tasks_to_blame import only
from crewsolve.analysis.review.explain import find_argument
from crewsolve.analysis.review.findings import Cause, changes
from crewsolve.analysis.review.reviewing import review
from crewsolve.model.answer import Verdict, checked_solution
from crewsolve.model.choices import settlements
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game, replay
from crewsolve.model.referee import Status
from crewsolve.model.validation import validate
from crewsolve.records.record import Record
from crewsolve.report.review.json import review_to_json
from crewsolve.report.review.words import summary, title
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from tests.analysis.review.games import corpus, drafted, played, verdict, with_pass

CORPUS = corpus()


def text(found):
    return " ".join(summary(found))


def doomed_deals(mission, players, wanted, *, passing=False):
    deals = (drafted(mission, players, index) for index in range(2000))
    deals = (with_pass(each, Dice(index)) if passing else each for index, each in enumerate(deals))
    doomed = (each for each in deals if verdict(each) is Verdict.DOOMED)
    return [next(doomed) for _ in range(wanted)]


def test_the_corpus_gets_its_expected_reviews():
    for attempt, expected in CORPUS:
        found = review(attempt, samples=0)
        answer = review_to_json(found)
        answer["mistake"]["instead"].sort()
        assert {key: answer[key] for key in expected} == expected
        assert (answer["lost_to"], answer["readings"], answer["core"]) == ("play", 1, None)
        mistake = found.mistake
        assert replay(mistake.line).status is Status.WON
        assert mistake.line.plays[: mistake.step] == attempt.plays[: mistake.step]


def test_what_a_card_broke_was_possible_before_it_and_not_after():
    for attempt, _ in CORPUS[::4]:
        mistake = review(attempt, samples=0).mistake
        goals = only(attempt, mistake.broke.tasks)
        goals = replace(goals, mission=replace(goals.rules, conditions=mistake.broke.conditions))
        assert verdict(goals.with_plays(attempt.plays[: mistake.step])) is Verdict.WINNABLE
        assert verdict(goals.with_plays(attempt.plays[: mistake.step + 1])) is Verdict.DOOMED


@pytest.mark.parametrize(
    ("mission", "players", "passing"),
    [
        *[(8, 4, False), (15, 5, False), (22, 4, True), (23, 4, False), (27, 5, False), (8, 2, False)],
        *[(36, 4, False), (40, 4, False), (47, 4, False), (48, 4, False), (5, 4, False), (41, 4, False)],
        *[(46, 5, False), (50, 4, False), (17, 4, False)],
    ],
)
def test_every_core_is_doomed_with_no_spare_task_and_every_rescue_wins(mission, players, passing):
    for attempt in doomed_deals(mission, players, 2, passing=passing):
        found = review(played(attempt, Dice(mission)), samples=0)
        assert (found.start, found.mistake, found.outcome) == (Verdict.DOOMED, None, Status.LOST)
        core, doom = found.core, found.doom
        assert verdict(only(attempt, core)) is Verdict.DOOMED
        for spare in core:
            assert verdict(only(attempt, set(core) - {spare})) is Verdict.WINNABLE
        another = verdict(undrafted(attempt)) is Verdict.WINNABLE
        unpassed = replace(attempt, distress=None)
        if verdict(unpassed) is Verdict.WINNABLE:
            assert found.lost_to is Cause.PASS
        else:
            another |= verdict(undrafted(unpassed)) is Verdict.WINNABLE
            assert found.lost_to is (Cause.DRAFT if another else Cause.DEAL)
        asked = [
            (doom.draft, undrafted(attempt)),
            (doom.distress, unpassed),
            (doom.both, undrafted(unpassed)),
        ]
        for rescue, question in asked:
            if rescue and rescue.solution:
                validate(rescue.solution)
                assert checked_solution(question, rescue.solution, may_pass=rescue is not doom.draft)
        assert "doomed" in text(found)


@pytest.mark.parametrize(("mission", "players"), [(15, 4), (23, 4), (27, 5), (50, 4)])
def test_the_nearest_draft_and_the_most_tasks_match_brute_force(mission, players):
    for attempt in doomed_deals(mission, players, 3):
        doom = review(attempt, samples=0).doom
        if doom.draft.solution:
            assert doom.draft.nearest
            distance = changes(attempt, doom.draft.solution)
            nearer = (each for each in settlements(undrafted(attempt)) if changes(attempt, each) < distance)
            assert all(verdict(each) is Verdict.DOOMED for each in nearer)
        if attempt.tasks:
            assert verdict(only(attempt, doom.most_tasks)) is Verdict.WINNABLE
            more = combinations([task.card for task in attempt.tasks], len(doom.most_tasks) + 1)
            assert all(verdict(only(attempt, cards)) is Verdict.DOOMED for cards in more)


def test_a_solution_is_won_and_play_after_the_end_is_noted():
    solution = decide(drafted(4, 4, 0), Deadline()).solution
    assert review_to_json(review(solution, samples=0))["outcome"] == "won"
    attempt = played(drafted(4, 4, 0), Dice(0), to_the_end=True)
    found = review(attempt, samples=0)
    assert found.ending.trick < 10
    assert "played after that change nothing" in text(found)
    assert (
        found.mistake
        == review(replace(attempt, tricks=attempt.tricks[: found.ending.trick]), samples=0).mistake
    )


def test_an_unfinished_attempt_is_told_whether_it_can_still_be_won():
    attempt, expected = next(
        (a, x) for a, x in CORPUS if 1 < x["mistake"]["trick"] < len(a.tricks) and not a.jarvis
    )
    step = review(attempt, samples=0).mistake.step
    before, after = (review(attempt.with_plays(attempt.plays[:end]), samples=0) for end in (step, step + 1))
    assert (before.outcome, before.mistake, title(before)) == (Status.UNFINISHED, None, "Still winnable")
    assert before.line.plays[:step] == attempt.plays[:step]
    assert (after.outcome, after.lost_to) == (Status.UNFINISHED, None)
    assert after.mistake.card.name == expected["mistake"]["card"]
    assert "can no longer be won" in text(after)


def test_a_loss_without_tricks_is_put_down_to_the_play_only_if_the_draft_is_known():
    attempt = CORPUS[10][0].with_plays([])
    for setup, cause in [(attempt, Cause.PLAY), (undrafted(attempt), Cause.UNKNOWN)]:
        found = review(Record(setup, result=Status.LOST), samples=0)
        assert (found.outcome, found.lost_to, found.mistake) == (Status.LOST, cause, None)


def test_an_undrafted_deal_gets_a_draft_or_a_core_that_no_draft_saves():
    assert "One way starts with" in text(review(undrafted(drafted(8, 4, 0)), samples=2))
    deals = (undrafted(drafted(1, 5, index)) for index in range(3000))
    attempt = next(each for each in deals if verdict(each) is Verdict.DOOMED)
    found = review(attempt, samples=2)
    drafts = list(settlements(attempt))
    assert all(verdict(only(each, found.core)) is Verdict.DOOMED for each in drafts)
    for spare in found.core:
        assert any(verdict(only(each, set(found.core) - {spare})) is Verdict.WINNABLE for each in drafts)


def test_jarvis_mistakes_are_the_commanders():
    attempt = next(a for a, x in CORPUS if a.jarvis and x["mistake"]["seat"] == a.jarvis.seat)
    found = review(attempt, samples=4)
    assert found.mistake.seat == attempt.jarvis.seat
    assert found.hindsight.player == attempt.commander
    assert f"{attempt.name(attempt.commander)}, the commander, had JARVIS" in text(found)


def test_a_player_named_like_a_card_keeps_their_name():
    attempt = replace(CORPUS[2][0], players=("P1", "P2", "{0}", "B4"))
    assert "P1 won green 9, which was B4's task" in text(review(attempt, samples=0))


def test_a_win_lost_to_the_draw_blames_no_card():
    openings = (played(drafted(12, 4, index), Dice(index), 4, careful=True) for index in range(500))
    attempt = next(
        each
        for each in openings
        if verdict(each) is Verdict.DOOMED and verdict(each.with_plays([])) is Verdict.WINNABLE
        if verdict(with_random_draw(replace(each, draw=None), Dice("other"))) is Verdict.WINNABLE
    )
    found = review(attempt, samples=2)
    assert (found.cause, found.blamed, found.hindsight) == (Cause.DRAW, None, None)
    assert (found.start, found.mistake.trick) == (Verdict.WINNABLE, 1)  # Both are given the draw.
    assert "The draw lost this one" in text(found)
    assert found.mistake.card.words not in summary(found)[0]


def test_a_first_trick_that_loses_is_judged_without_the_draw():
    attempts = (played(drafted(12, 4, index), Dice(index), 4) for index in range(100))
    attempt = next(each for each in attempts if replay(each).status is Status.LOST)
    found = review(attempt, samples=4)
    assert found.lost_to is Cause.PLAY
    assert "No draw could have saved it" in text(found)
    for card in found.blamed.instead:
        instead = replace(attempt, draw=None).with_plays([*attempt.plays[: found.blamed.step], card])
        draws = (with_random_draw(instead, Dice(index)) for index in range(200))
        assert any(verdict(each) is Verdict.WINNABLE for each in draws)


def giving_up_after(monkeypatch, questions):
    """Make the solver run out of time after so many questions."""
    answers = iter(range(questions))

    def tired(attempt, deadline, **options):
        if next(answers, None) is None:
            return Decision(Verdict.UNKNOWN, None, options["engine"])
        return decide(attempt, deadline, **options)

    def tired_of_cards(attempt, deadline, *, lines, **options):
        cards = Game(attempt).legal_cards()
        return {
            card: tired(attempt.with_plays([*attempt.plays, card]), deadline, **options) for card in cards
        }

    monkeypatch.setattr(budget, "decide", tired)
    monkeypatch.setattr(budget, "decide_cards", tired_of_cards)


def test_running_out_of_time_never_invents_a_doom_or_a_mistake(monkeypatch):
    attempt = CORPUS[100][0]
    truth, timed_out = review(attempt, samples=0).mistake, []
    for questions in range(25):
        giving_up_after(monkeypatch, questions)
        found = review(attempt, samples=2 if questions % 8 == 0 else 0)
        assert found.start is not Verdict.DOOMED
        assert "doomed" not in text(found)
        if found.mistake:
            assert found.mistake.step == truth.step
            assert set(found.mistake.instead) <= set(truth.instead)
        assert found.timed_out == (not found.mistake or bool(found.mistake.undecided))
        assert found.timed_out == ("ime ran out" in text(found))
        timed_out.append(found.timed_out)
    assert timed_out[0]
    assert not timed_out[-1]


def test_extras_that_run_out_of_time_leave_the_verdict_alone(monkeypatch):
    attempt = played(next(each for each in doomed_deals(47, 4, 4) if not find_argument(each)), Dice(0))
    giving_up_after(monkeypatch, 1)
    found = review(attempt, samples=2)
    assert (found.start, found.timed_out, found.core) == (Verdict.DOOMED, False, None)
    assert found.lost_to is Cause.UNKNOWN
    assert "Nothing would have" not in text(found)
