"""The compiled referees against the plain one, on wins and on near misses."""

from collections import Counter
from dataclasses import replace

from crewsolve.model import quick_goals
from crewsolve.model.attempt import Direction
from crewsolve.model.cards import CARDS
from crewsolve.model.choices import drawable_cards
from crewsolve.model.demands import unpredicted
from crewsolve.model.game import replay
from crewsolve.model.goals.algebra import AllOf, AnyOf, Compare, Count
from crewsolve.model.quick_referee import confirms_win
from crewsolve.model.referee import Status
from crewsolve.model.tasks import Token
from crewsolve.support.dice import Dice
from crewsolve.support.errors import IllegalPlay
from tests.goal_games import planted_goals
from tests.search.planted import planted_win


def wins_with_its_last_trick(attempt):
    try:
        outcome = replay(attempt)
    except IllegalPlay:
        return False
    return outcome.status is Status.WON and outcome.trick == len(attempt.tricks)


def near_misses(win, dice):
    plays, tasks = win.plays, list(win.tasks)
    yield win.with_plays(plays[:-1])
    yield win.with_plays(plays[: -win.seats])
    yield win.with_plays([*plays, dice.choice(CARDS)])
    for _ in range(6):
        card = dice.choice(plays)
        other = dice.choice(dice.choice([CARDS, sorted(win.hands[win.dealt_to(card)])]))
        yield win.with_plays([{card: other, other: card}.get(each, each) for each in plays])
        yield win.with_plays([other if each is card else each for each in plays])
    if win.jarvis:
        tops, beneath = list(win.jarvis.covers), dice.shuffled(win.jarvis.covers.values())
        yield replace(win, jarvis=win.jarvis._replace(covers=dict(zip(tops, beneath, strict=True))))
    if win.distress and not win.draw:
        yield replace(win, distress=win.distress._replace(direction=dice.choice(list(Direction))))
    for seat, options in enumerate(drawable_cards(win.with_plays([])) if win.draw else ()):
        yield replace(win, draw=(*win.draw[:seat], dice.choice(options), *win.draw[seat + 1 :]))
    for place, task in list(enumerate(tasks))[:3]:
        unused = [token for token in Token if token not in [each.token for each in tasks]] or [None]
        for change in ({"owner": (task.owner + 1) % win.seats}, {"token": dice.choice(unused)}):
            yield replace(win, tasks=(*tasks[:place], task._replace(**change), *tasks[place + 1 :]))


def test_it_confirms_just_the_plain_referees_wins_and_none_under_a_rule_that_it_lacks():
    seen = Counter()
    for index in range(1_000):
        win = planted_win(dice := Dice("quick referee", index))
        known = win.tasks and not win.rules.conditions
        for attempt in (win, *near_misses(win, dice)):
            confirmed = confirms_win(attempt, attempt.plays)
            assert confirmed == bool(known and wins_with_its_last_trick(attempt)), attempt
            kinds = {"piles": win.jarvis, "pass": win.distress, "draw": win.draw}
            kinds["plain"] = not any(kinds.values())
            seen.update((kind, confirmed) for kind, present in kinds.items() if present and known)
    assert len(seen) == 8
    assert min(seen.values()) > 50
    assert min(seen["plain", True], seen["plain", False]) > 200


def is_counting(goal):
    if isinstance(goal, AllOf | AnyOf):
        return all(map(is_counting, goal.goals))
    return isinstance(goal, Count | Compare)


def test_the_one_for_goals_does_the_same_for_tasks_that_count_and_compare():
    seen = Counter()
    for index in range(300):
        whole = planted_goals(dice := Dice("quick goals", index))
        known = not whole.rules.conditions and not unpredicted(whole)
        known = known and all(is_counting(task.card.goal) for task in whole.tasks)
        win = replace(whole, tricks=whole.tricks[: replay(whole).trick])
        others = [each for each in near_misses(win, dice) if not any(task.token for task in each.tasks)]
        for attempt in (win, whole, *others):
            confirmed = quick_goals.confirms_win(attempt, attempt.plays)
            assert confirmed == (known and wins_with_its_last_trick(attempt)), attempt
            seen[known, confirmed] += 1
    assert min(seen[True, True], seen[True, False], seen[False, False]) > 300
