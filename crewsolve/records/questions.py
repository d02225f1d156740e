"""The one question to ask the table that best tells a record's readings apart."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game

# Each kind of question, and how to record its answer.
_WORDS = {
    "commander": ("Who was the commander?", "Add the line 'commander: NAME'."),
    "winner": ("Who won trick {trick}?", "Add 'won by NAME' after trick {trick}."),
    "player": ("Who played {card.words}?", "Add the line 'played: NAME {card}'."),
    "trick": ("In which trick was {card.words} played?", "Put {card} in place of a ? there."),
    "holder": ("Who still holds {card.words}?", "Add {card} to that hand."),
    "beneath": (
        "Which card lay beneath JARVIS's {card.words}?",
        "Give all of JARVIS's piles as they were dealt.",
    ),
}


class About(NamedTuple):
    kind: str  # A key of `_WORDS`.
    card: Card | None = None
    trick: int = 0


class Question(NamedTuple):
    text: str  # "Who played green 8?"
    how_to_answer: str  # A sentence that says what to add to the typed record.
    answers: dict[str, list[int]]  # Each possible answer, and the indices of the readings that give it.
    about: About


def best_question(attempts: Sequence[Attempt], groups: Sequence[Hashable]) -> Question | None:
    """The question whose answer says most about the group of the true reading; None if there is one group.

    `groups` has a label for each attempt, such as its verdict.
    """
    if len(set(groups)) < 2:
        return None
    asked: dict[About, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, attempt in enumerate(attempts):
        for about, answer in _facts(attempt):
            asked[about][answer].append(index)
    questions = []
    for about, answers in asked.items():
        if unanswered := set(range(len(attempts))).difference(*answers.values()):
            answers["nobody"] = sorted(unanswered)
        if len(answers) > 1:
            text, how = (words.format(**about._asdict()) for words in _WORDS[about.kind])
            questions.append(Question(text, how, dict(answers), about))
    return min(questions, key=lambda question: _doubt_left(question, groups), default=None)


def _doubt_left(question: Question, groups: Sequence[Hashable]) -> float:
    """Gini impurity after the answer. Rounded, so that of equally good questions the first is asked."""
    doubt = 0.0
    for readings in question.answers.values():
        sizes = Counter(groups[index] for index in readings).values()
        doubt += len(readings) - sum(size * size for size in sizes) / len(readings)
    return round(doubt, 6)


def _facts(attempt: Attempt) -> Iterator[tuple[About, str]]:
    """What can be asked, and this attempt's answers. The easiest to recall are first."""
    game, name = Game(attempt), attempt.name
    yield About("commander"), name(attempt.commander)
    for number, won in enumerate(game.tricks, 1):
        yield About("winner", trick=number), name(won.winner)
    tricks = [(won.leader, won.cards) for won in game.tricks] + [(game.leader, tuple(game.current))]
    plays = [
        (number, (leader + place) % attempt.seats, card)
        for number, (leader, cards) in enumerate(tricks, 1)
        for place, card in enumerate(cards)
    ]
    for _, seat, card in plays:
        yield About("player", card), name(seat)
    for number, _, card in plays:
        yield About("trick", card), str(number)
    for seat, hand in enumerate(game.hands):
        for card in sorted(hand):
            yield About("holder", card), name(seat)
    if attempt.jarvis:
        for top, under in attempt.jarvis.covers.items():
            yield About("beneath", top), under.words
