"""A program written against release b5f1f99, with the names, arguments and fields that it added.

program.txt is what it printed there. It prints nothing that an engine or the crew is free to choose.
"""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import crewsolve
from crewsolve import Advice, Card, Choice, Game, Mission, Task, Turn, View

HERE = Path(__file__).parent
HANDS = {
    "North": "P4 P8 B4 B5 B7 B8 G5 Y4 Y5 R3",
    "East": "P56 B2 G1379 Y3 R14",
    "South": "P139 B3 G48 Y189 R2",
    "West": "rest",
}


def show_tasks(tasks):
    print([(task.card.name, task.owner, task.token and str(task.token)) for task in tasks])


def building():
    attempt = crewsolve.attempt(HANDS, {"East": "B7(2)", "South": "B8(3)", "West": "Y4(1)"}, mission=8)
    print(repr(attempt), repr(crewsolve.solve(attempt, shortest=True)))
    print(attempt.mission.number, attempt.mission.tasks, list(map(str, attempt.mission.tokens)))
    for tasks in [Task("G4", 0, "1")], [Task(Card.G4, owner=2), Task(card=Card.P8)], "G4 P8":
        attempt = crewsolve.attempt(hands=list(HANDS.values()), tasks=tasks)
        show_tasks(attempt.tasks)
        print(attempt.tasks[0].card is Card.G4, crewsolve.solve(attempt).verdict)
    by_hand = replace(attempt, tasks=(Task(Card.Y4, 3),))
    print(by_hand.tasks[0] == Task(Card.Y4, 3, None), crewsolve.solve(by_hand).verdict)
    with_role = crewsolve.attempt(HANDS, mission=5, roles={"chosen": "West"}, tricks=["Y3 Y9 Y2 Y4"])
    print(with_role.roles, with_role.commander, with_role.radio, crewsolve.solve(with_role).verdict)


def conditions():
    """Each condition alone: its verdicts, and when it ends under the lowest cards."""
    fields = tomllib.loads((HERE / "mission.toml").read_text(encoding="utf-8"))
    for condition in fields["conditions"]:
        task = {"tasks": 1, "tokens": ["omega"]} if "token" in condition else {}
        mission = {"name": "One", "roles": ["pilot"], "conditions": [condition], **task}
        deals = [crewsolve.deal(mission, index=index, draft="random") for index in range(12)]
        print(condition["kind"], "".join(crewsolve.solve(each).verdict[0] for each in deals))
        print(*(played_low(each) for each in deals))
        assert deals[0] == crewsolve.loads(crewsolve.dumps(deals[0], form="json"))
    whole = crewsolve.deal(HERE / "mission.toml").mission
    print(isinstance(whole, Mission), repr(whole), whole.number, whole.name, whole.roles, whole.task_cards)
    print(crewsolve.deal(whole, players=3) == crewsolve.deal(fields, players=3))


def played_low(attempt):
    game = Game(attempt)
    while game.outcome == "unfinished":
        game.play(min(game.legal_cards()))
    return f"{game.outcome}:{len(game.attempt.tricks)}"


def stepping():
    game = Game(crewsolve.attempt(HANDS, {"East": "B7(2)", "South": "B8(3)", "West": "Y4(1)"}, mission=8))
    game.play("Y3")
    print(repr(game), game.turn, game.legal_cards(), repr(game.undo()))
    view = game.view(game.turn)
    print(isinstance(view, View), repr(view), view.seat, sorted(view.hand), view.players, view.commander)
    show_tasks(view.tasks)
    for card in "Y3", "Y9", "Y2", Card.Y4:
        game.play(card)
    print(game.outcome, crewsolve.solve(game.attempt).verdict, game.view(0).tricks)


def advising():
    view = HERE / "view.crew"
    for source in view, view.read_text(encoding="utf-8"), HERE / "view.json":
        advice = crewsolve.advise(view=source, samples=0, seed=1, distress=False)
        (part,) = advice.parts
        print(isinstance(advice, Advice), isinstance(part.turn, Turn), part.turn.seat, part.turn.ask)
        print(sorted(option.choice.card for option in part.options), advice.task, advice.radio)
        print(advice.choice("card") == Choice(card=advice.card), bool(str(advice)))
    open_draft = crewsolve.deal(tasks=3, seed=2)
    advice = crewsolve.advise(open_draft, seat=open_draft.commander, samples=8)
    print(advice.task in [task.card for task in open_draft.tasks], advice.card)
    best = advice.parts[0].options[0]
    print(0 <= best.low <= best.chance <= best.high <= 1, best.equal, best.samples > 0, best.preference > 0)
    print(crewsolve.review(view, samples=0).outcome)


def lowest(view: View, turn: Turn) -> Choice | None:
    assert view.seat == turn.seat
    assert (turn.task, turn.role) == (None, None)
    if turn.ask in ("task", "card"):
        return min(turn.choices, key=lambda choice: choice.card)
    return Choice() if turn.ask == "radio" else None


def playing():
    bots: dict[int, crewsolve.Bot] = dict.fromkeys(range(4), lowest)
    played = crewsolve.play(attempt=crewsolve.deal(tasks=2, seed=5), bots=bots, samples=0, seed=1)
    print(played.outcome, json.dumps(json.loads(crewsolve.dumps(played.attempt, form="json"))["tricks"]))
    show_tasks(played.attempt.tasks)
    rate = crewsolve.win_rate(bots=bots, tasks=1, players=4, games=20, seed=3, samples=0)
    print(rate.won, rate.games, *(round(each, 4) for each in (rate.share, rate.low, rate.high)))
    print(crewsolve.play(crewsolve.deal(1), samples=0, distress=True).outcome in ("won", "lost"))
    (row,) = crewsolve.estimate(1, deals=5, crew="hidden", samples=0, workers=1).summary
    print(row["crew"], row["won"] + row["lost"], row["samples"], row["attempts_low"] >= 1)


for part in building, conditions, stepping, advising, playing:
    part()
