"""What is blamed, and in which words. Each file in inputs/ says in its first line what it is about."""

import re
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.analysis.review.causes.rescue import undrafted, unpassed
from crewsolve.analysis.review.causes.tasks_to_blame import with_goals
from crewsolve.analysis.review.findings import Cause
from crewsolve.analysis.review.judgements import Judgement
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.answer import Verdict
from crewsolve.model.cards import Card
from crewsolve.model.choices import legal_splits, split_of
from crewsolve.model.words import in_person
from crewsolve.report.review.content import review_lines
from crewsolve.report.review.json import review_to_json
from crewsolve.support.dice import Dice
from tests.analysis.review.games import INPUTS, corpus, drafted, played, verdict, with_pass


def reviewed(name, samples=0):
    return crewsolve.review(next(INPUTS.glob(f"{name}.*")), samples=samples)


def doomed(mission, players, count):
    deals = (drafted(mission, players, index) for index in range(count))
    return (crewsolve.review(each, samples=0) for each in deals if verdict(each) is Verdict.DOOMED)


@pytest.mark.parametrize("name", ["pass-lost-it", "not-passing"])
def test_a_pass_that_lost_it_is_not_blamed_on_the_deal_or_the_draft(name):
    found = reviewed(name)
    assert review_to_json(found)["lost_to"] == "pass"
    assert str(found).startswith("Lost to the distress pass\nThis deal could have been won as dealt.")
    assert "Not passing would have saved it." in str(found)
    assert found.doom.distress.solution.distress is None


def test_a_choice_is_not_excused_by_the_pass_that_followed_it():
    roles, pinks = logbook_mission(5), logbook_mission(46)
    rules = replace(roles, number=None, conditions=roles.conditions + pinks.conditions)
    deals = (replace(drafted(5, 5, index), mission=rules) for index in range(200))
    attempt = next(
        each
        for each in (with_pass(deal, Dice(index)) for index, deal in enumerate(deals))
        if verdict(undrafted(each)) is verdict(unpassed(each)) is Verdict.DOOMED
        if verdict(undrafted(unpassed(each))) is Verdict.WINNABLE
    )
    found = crewsolve.review(attempt, samples=0)
    assert found.cause is Cause.DRAFT
    assert "as the chosen player, and the hands kept as dealt" in str(found)


def test_a_role_is_not_called_the_sharing_of_tasks():
    words = str(reviewed("role-lost-it"))
    assert words.startswith("Lost in the choice of roles")
    assert "tasks" not in words


def test_a_token_change_is_not_called_the_draft():
    found = next(
        each for each in doomed(23, 4, 200) if "taking" not in str(each) and each.cause is Cause.DRAFT
    )
    assert str(found).startswith("Lost in the placing of the tokens")


def test_a_rescue_that_needs_the_handover_names_it():
    titles = set()
    for found in (each for each in doomed(31, 5, 40) if each.cause is Cause.DRAFT):
        win = found.doom.draft.solution
        needs_it = split_of(win) not in legal_splits(win, handover=False)
        assert needs_it == ("in the five-player handover" in str(found))
        titles.add(str(found).splitlines()[0])
    assert titles == {"Lost for want of a handover", "Lost in the draft"}


def test_sixteen_deals_against_fifteen_is_too_close_to_call():
    found = reviewed("sixteen-to-fifteen", 100)
    assert found.hindsight.judgement is Judgement.TOO_CLOSE
    assert "too close to call: blue 3 keeps a win in 16 of the 42 deals" in str(found)


def test_a_position_that_the_best_card_seldom_wins_was_nearly_hopeless():
    found = reviewed("nearly-hopeless", 100)
    assert found.hindsight.judgement is not Judgement.AVOIDABLE
    assert "nearly hopeless" in str(found)
    assert found.second_mistake is None  # South's task fell in a trick that was lost already.


def test_a_second_separate_card_is_named():
    found = reviewed("two-blunders")
    assert (found.mistake.card, found.second_mistake.card) == (Card.P3, Card.B9)
    assert re.search("North led pink 3.*East played blue 9", str(found), re.DOTALL)
    assert review_to_json(found)["second_mistake"]["broke"] == ["B9"]


def test_a_second_card_gave_up_goals_that_the_first_had_left_and_another_card_kept():
    reviews = [found for each, _ in corpus() if (found := crewsolve.review(each, samples=0)).second_mistake]
    assert len(reviews) >= 3
    for found in reviews:
        second, plays = found.second_mistake, found.attempt.plays
        goals = with_goals(found.attempt, second.broke.tasks, second.broke.conditions)
        assert second.step > found.mistake.step
        assert not set(second.broke.tasks) & set(found.mistake.broke.tasks)
        assert verdict(goals.with_plays(plays[: second.step + 1])) is Verdict.DOOMED
        for card in second.instead:
            assert verdict(goals.with_plays([*plays[: second.step], card])) is Verdict.WINNABLE


def test_no_card_is_named_as_if_it_alone_kept_the_win():
    assert "Any legal card would have kept it." in str(reviewed("slip-any-card"))


def test_only_the_rockets_that_are_barred_are_said_to_be():
    assert reviewed("one-rocket-barred").doom.argument.text.endswith("but may not win with rocket 4.")


def test_no_argument_is_given_beside_the_core():
    found = reviewed("argument-beside-the-core")
    assert found.core == ()
    assert "pink 8" not in str(found)


def test_the_winning_line_plays_the_card_that_is_recommended():
    found = reviewed("two-blunders", 20)
    assert review_lines(found)[1].attempt.plays[found.mistake.step] is found.hindsight.rival


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Al won blue 9, which was Me's task.", "Al won blue 9, which was my task."),
        ("No way for Me to win. Me holds their own task.", "No way for me to win. I hold my own task."),
        ("with Al taking pink 2 and Me taking pink 3", "with Al taking pink 2 and me taking pink 3"),
        ("Could Me have known? Me's card beat Mel's.", "Could I have known? My card beat Mel's."),
        ("You has no rocket, and Me never gets to discard", "You have no rocket, and I never get to discard"),
        ("It is You's turn, but You was allowed none", "It is your turn, but you were allowed none"),
    ],
)
def test_a_name_that_is_a_pronoun_gets_its_grammar(written, read):
    assert in_person(written, ["Al", "Me", "Mel", "You"]) == read


def test_no_review_treats_me_as_a_third_person():
    attempts = [attempt for attempt, _ in corpus()[::6]]
    attempts += [
        played(drafted(mission, 4, index), Dice(0)) for mission in (22, 41, 44, 46) for index in range(12)
    ]
    for index, attempt in enumerate(attempts):
        names = ["Al", "Bo", "Cy", "Di", "Ed"][: attempt.seats]
        names[index % 2] = "Me"
        words = str(crewsolve.review(replace(attempt, players=tuple(names)), samples=0))
        assert not re.search(r"\bMe\b|\bI (is|\w+(?<!wa)s)\b|\b(for|to|of|with|by|than) I\b", words), words


def test_a_review_prints_as_its_sentences_and_has_a_short_repr():
    found = reviewed("two-blunders")
    assert repr(found) == "<Review: lost, start winnable, lost to play, P3 by North in trick 5>"
    assert str(found).splitlines()[1:] == review_to_json(found)["summary"]
