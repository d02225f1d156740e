"""The one question to ask the table that best tells a record's readings apart."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.game import Game


class Question(NamedTuple):
    text: str  # "Who played green 8?"
    how_to_answer: str  # A sentence that says what to add to the typed record.
    answers: dict[str, list[int]]  # Each possible answer, and the indices of the readings that give it.


def best_question(attempts: Sequence[Attempt], groups: Sequence[Hashable]) -> Question | None:
    """The question whose answer says most about the group of the true reading; None if there is one group.

    `groups` has a label for each attempt, such as its verdict.
    """
    if len(set(groups)) < 2:
        return None
    asked: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, attempt in enumerate(attempts):
        for text, how, answer in _facts(attempt):
            asked[text, how][answer].append(index)
    questions = []
    for (text, how), answers in asked.items():
        if unanswered := set(range(len(attempts))).difference(*answers.values()):
            answers["nobody"] = sorted(unanswered)
        if len(answers) > 1:
            questions.append(Question(text, how, dict(answers)))
    return min(questions, key=lambda question: _doubt_left(question, groups), default=None)


def _doubt_left(question: Question, groups: Sequence[Hashable]) -> float:
    """Gini impurity after the answer. Rounded, so that of equally good questions the first is asked."""
    doubt = 0.0
    for readings in question.answers.values():
        sizes = Counter(groups[index] for index in readings).values()
        doubt += len(readings) - sum(size * size for size in sizes) / len(readings)
    return round(doubt, 6)


def _facts(attempt: Attempt) -> Iterator[tuple[str, str, str]]:
    """Questions, how to record their answers, and this attempt's answers. The easiest to recall are first."""
    game, name = Game(attempt), attempt.name
    yield "Who was the commander?", "Add the line 'commander: NAME'.", name(attempt.commander)
    for number, won in enumerate(game.tricks, 1):
        yield f"Who won trick {number}?", f"Add 'won by NAME' after trick {number}.", name(won.winner)
    tricks = [(won.leader, won.cards) for won in game.tricks] + [(game.leader, tuple(game.current))]
    plays = [
        (number, (leader + place) % attempt.seats, card)
        for number, (leader, cards) in enumerate(tricks, 1)
        for place, card in enumerate(cards)
    ]
    for _, seat, card in plays:
        yield f"Who played {card.words}?", f"Add the line 'played: NAME {card}'.", name(seat)
    for number, _, card in plays:
        yield f"In which trick was {card.words} played?", f"Put {card} in place of a ? there.", str(number)
    for seat, hand in enumerate(game.hands):
        for card in sorted(hand):
            yield f"Who still holds {card.words}?", f"Add {card} to that hand.", name(seat)
    if attempt.jarvis:
        how = "Give all of JARVIS's piles as they were dealt."
        for top, under in attempt.jarvis.covers.items():
            yield f"Which card lay beneath JARVIS's {top.words}?", how, under.words
