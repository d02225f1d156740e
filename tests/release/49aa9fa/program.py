"""A program written against release 49aa9fa, with every public name, argument and documented field.

program.txt is what it printed there. It prints nothing that an engine is free to choose, such as a line.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import crewsolve
from crewsolve import Attempt, BadInput, Card, Estimate, Result, Review, Verdict

HERE = Path(__file__).parent


def show_attempt(attempt):
    assert isinstance(attempt, Attempt)
    print(attempt.id, attempt.players, attempt.commander, attempt.roles, attempt.distress, attempt.draw)
    print([sorted(map(int, hand)) for hand in attempt.hands], [" ".join(map(str, t)) for t in attempt.tricks])
    print([(str(task.card), task.owner, task.token and str(task.token)) for task in attempt.tasks])


def files():
    for path in sorted(HERE.glob("attempt-*")):
        attempt = crewsolve.load(path)
        show_attempt(attempt)
        assert attempt == crewsolve.load(path=str(path)) == crewsolve.loads(text=path.read_bytes())
        assert attempt == crewsolve.loads(crewsolve.dumps(attempt))
        assert attempt == crewsolve.loads(crewsolve.dumps(attempt=attempt, form="json"))
        print(crewsolve.solve(attempt).verdict)


def deals():
    show_attempt(crewsolve.deal(8))
    show_attempt(crewsolve.deal(mission="12", players=5, seed=3, index=2, draft="random"))
    show_attempt(crewsolve.deal(HERE / "mission.toml", draft="sensible"))
    show_attempt(crewsolve.deal(tasks=3, players=2, challenge=True, draft="best"))


def results():
    attempt = crewsolve.deal(3, seed=1, draft="random")
    for engine in "auto", "search", "cpsat":
        result = crewsolve.solve(attempt=attempt, engine=engine, timeout=None, distress=True)
        assert isinstance(result, Result)
        print(result.verdict, result.engine, result.nodes >= 0, result.seconds > 0, result.chance)
    result = crewsolve.solve(attempt, shortest=True, moves=True, verify=True)
    print(
        result.verdict is Verdict.WINNABLE,
        result.shortest,
        len(result.solution.tricks),
        result.second_verdict,
    )
    print(sorted((card.name, str(verdict)) for card, verdict in result.moves.items()))
    print(crewsolve.solve(replace(result.solution, tricks=result.solution.tricks[:1])).verdict)


def reviews():
    lost = HERE / "attempt-lost.crew"
    for source in crewsolve.load(lost), lost, lost.read_text(encoding="utf-8"), HERE / "incomplete.crew":
        review = crewsolve.review(attempt=source, timeout=30, seed=1, samples=0)
        assert isinstance(review, Review)
        print(review.outcome, review.start, review.core, review.lost_to, review.readings)
    review = crewsolve.review(lost, samples=10)
    mistake, hindsight = review.mistake, review.hindsight
    print(
        mistake.trick, review.attempt.name(mistake.seat), mistake.card, *mistake.instead, review.ending.trick
    )
    print(
        hindsight.card,
        hindsight.deals > 0,
        0 <= hindsight.share(mistake.card) <= 1,
        mistake.card in hindsight.wins,
    )
    print(bool(review.ending.reason), bool(hindsight.judgement))
    review = crewsolve.review(HERE / "attempt-doomed.crew")
    print(review.start, *sorted(review.core), review.doom.draft.verdict, review.doom.distress.verdict)
    print(crewsolve.solve(crewsolve.load(lost).with_plays([])).verdict)


def estimates():
    with tempfile.TemporaryDirectory() as folder:
        estimate = crewsolve.estimate(
            mission=[1, "5-6"],
            tasks=8,
            players="2,3",
            deals=2,
            seed=4,
            draft=["random", "best"],
            distress=True,
            forgiveness=False,
            challenge=True,
            timeout=None,
            workers=1,
            scheduler=None,
            out=Path(folder, "rows.jsonl"),
            progress=False,
        )
    assert isinstance(estimate, Estimate)
    for row in estimate.summary:
        print([row[key] for key in ("mission", "tasks", "players", "draft", "deals", "winnable", "doomed")])
        print(
            row["unknown"],
            row["winnable_without_distress"],
            *(round(row[k], 6) for k in ("share", "low", "high")),
        )
    print([(row["deal"], row["random"], row["best_distress"], row["seconds"] > 0) for row in estimate.rows])
    (row,) = crewsolve.estimate(2, deals=3, draft="sensible", forgiveness=True, workers=1).summary
    print(*(round(row[key], 6) for key in ("forgiveness", "bits", "bits_low", "effective_walks")))


def values():
    print([(card.name, int(card), int(card.suit), card.rank, card.words) for card in (Card.P1, Card["R4"])])
    print([verdict == verdict.name.lower() for verdict in Verdict], [str(verdict) for verdict in Verdict])
    try:
        crewsolve.loads('{"hands": [["X9"]]}')
    except BadInput as error:
        print(isinstance(error, ValueError), error.place, "X9" in error.cause, bool(error.hint))


for part in files, deals, results, reviews, estimates, values:
    part()
