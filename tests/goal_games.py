"""Attempts whose tasks are random goals of the algebra, or Deep Sea's own."""

from dataclasses import replace

from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.choices import can_complete_owners
from crewsolve.model.dealing import with_random_choices
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import ANYONE
from crewsolve.model.goals.samples import random_goal
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.referee import Status, judge_condition, judge_task
from crewsolve.model.tasks import Task, TaskCard
from tests.search.planted import random_game
from tests.small_games import small_deal


def random_card(dice, cards, number):
    if dice.random() < 0.3:
        return dice.choice([card for card in deep_sea_tasks().values() if not card.commander_barred])
    difficulty = (dice.choice([1, 2]),) * 3
    return TaskCard(f"own-{number}", random_goal(dice, cards), difficulty, dice.random() < 0.1)


def with_goals(attempt, tasks, conditions=(), **rules):
    mission = Mission(game=DEEP_SEA, draw=attempt.rules.draw, conditions=tuple(conditions), **rules)
    return replace(attempt, tasks=tuple(tasks), mission=mission, roles={}, game=DEEP_SEA)


def planted_goals(dice):
    """A full deal played at random to the end, with goals that this play meets."""
    attempt = with_goals(random_game(dice), ())
    tricks, cards, tasks = Game(attempt).tricks, sorted(attempt.deck), {}
    wanted = dice.choice([1, 2, 4, 8])
    while len(tasks) < wanted:
        task = Task(random_card(dice, cards, len(tasks)), dice.choice(range(attempt.seats)))
        outcome = judge_task(task, attempt, tricks)
        if outcome.status is Status.WON and (outcome.trick > 4 or dice.random() < 0.2):
            tasks[task.card] = task
    conditions = [random_goal(dice, cards, ANYONE) for _ in range(dice.choice([0, 0, 4]))]
    met = [each for each in conditions if judge_condition(each, attempt, tricks).status is Status.WON]
    return with_goals(attempt, tasks.values(), met)


def late_goal_question(dice):
    """About three tricks to go, with goals that the referee has not settled."""
    whole = with_goals(random_game(dice), ())
    attempt = whole.with_plays(whole.plays[: -dice.choice(range(7, 13))])
    game, tasks, wanted = Game(attempt), {}, dice.choice([1, 1, 2, 3])
    cards = sorted({*attempt.plays[-3:]}.union(*game.hands))
    while len(tasks) < wanted:
        task = Task(random_card(dice, cards, len(tasks)), dice.choice(range(attempt.seats)))
        if judge_task(task, attempt, game.tricks, game.current).status is Status.UNFINISHED:
            tasks[task.card] = task
    within = attempt.total_tricks - dice.choice([1, 1, 2]) if dice.random() < 0.25 else None
    return with_goals(attempt, tasks.values()), {"within": within}


def small_goal_question(dice):
    """Three tricks, with every way of choosing owners. It needs the `short_deck` fixture."""
    dealt = small_deal(dice)
    cards = sorted(card for hand in dealt.hands for card in hand)
    tasks = [
        Task(card)
        for card in dict.fromkeys(random_card(dice, cards, n) for n in range(dice.choice([1, 2, 2, 3])))
    ]
    conditions = [random_goal(dice, cards, ANYONE)] * (dice.random() < 0.2)
    owners = dice.choice([Owners.DRAFT, Owners.DRAFT, *Owners])
    drafts = {name: dice.random() < 0.3 for name in ("hardest_first", "draft_skips_commander")}
    attempt = with_goals(dealt, tasks, conditions, owners=owners, **drafts if owners is Owners.DRAFT else {})
    attempt = replace(attempt, mission=replace(attempt.mission, handover=dice.random() < 0.3))
    if not can_complete_owners(attempt):
        return small_goal_question(dice)
    must_pass = attempt.seats == 3 and not attempt.distress and dice.random() < 0.2
    share, settled = 0 if must_pass else dice.choice([0, 0.6, 1]), with_random_choices(attempt, dice)
    tasks = [task._replace(owner=None) if dice.random() < share else task for task in settled.tasks]
    return replace(attempt, tasks=tuple(tasks)), {
        "within": dice.choice([None] * 4 + [1, 2]),
        "must_pass": must_pass,
    }
