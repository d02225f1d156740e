"""What a puzzle's card is for. Each sentence is read off the winning line, so it is true of that line."""

from collections.abc import Iterator

from crewsolve.analysis.puzzles.puzzle import Puzzle
from crewsolve.model.cards import SUIT_CARDS, Card, Suit
from crewsolve.model.game import Game
from crewsolve.model.tasks import card_tasks
from crewsolve.model.tricks import BEATEN_BY, Trick
from crewsolve.model.words import listing
from crewsolve.report.tasks import settled_tasks, task_words
from crewsolve.report.text import capitalised


def idea_words(puzzle: Puzzle) -> Iterator[str]:
    """What the card does in its trick, and then a void that it makes or the card that it saves."""
    before, end = Game(puzzle.attempt), Game(puzzle.line)
    card, seat, number = puzzle.cards[0], puzzle.seat, len(before.tricks) + 1
    name, trick, later = end.setup.name, end.tricks[number - 1], list(enumerate(end.tricks, 1))[number:]
    if trick.winner == seat:
        yield f"With {card.words}, {name(seat)} wins trick {number}{' and leads next' * bool(later)}."
    else:
        could_win = before.current and not BEATEN_BY[trick.winning_card].isdisjoint(before.legal_cards())
        winner = name(trick.winner)
        deed = f"stays out of the way, so that {winner} wins" if could_win else f"lets {winner} win"
        yield f"{capitalised(card.words)} {deed} trick {number} with {trick.winning_card.words}."
    if before.hands[seat] & SUIT_CARDS[card.suit] == {card} and card.suit is not Suit.ROCKET:
        for when, each in later:
            if each.cards[0].suit is card.suit:
                own = _card_of(each, seat)
                deed = "trump with" if own is each.winning_card else "discard"
                yield (
                    f"It is {name(seat)}'s last {card.suit.word} card, so in trick {when} "
                    f"{name(seat)} can {deed} {own.words}."
                )
                return
    done = {when for _, when, is_done in settled_tasks(end) if is_done}
    saved = capitalised(puzzle.obvious.words)
    for when, each in later:
        if puzzle.obvious is each.winning_card:
            yield f"{saved} is kept to win trick {when}."
        elif puzzle.obvious in each.cards and when in done:
            yield f"{saved} is kept for trick {when}, which {name(each.winner)} wins."


def plan_words(puzzle: Puzzle) -> str:
    """When the tasks that are left get done."""
    end, past = Game(puzzle.line), len(Game(puzzle.attempt).tricks)
    steps = []
    for number, trick in enumerate(end.tricks[past:], past + 1):
        # A task that only forbids is done when others win the rest, which is no step of a plan.
        tasks = [
            task for task, when, _ in settled_tasks(end) if when == number and task.owner == trick.winner
        ]
        if tasks:
            deed = "takes" if len(card_tasks(tasks)) == len(tasks) else "completes"
            which = listing(task_words(end.setup, task.card) for task in tasks)
            steps.append(f"In trick {number} {end.setup.name(trick.winner)} {deed} {which}.")
    return " ".join([*steps, f"The mission is won in trick {len(end.tricks)}."])


def _card_of(trick: Trick, seat: int) -> Card:
    return trick.cards[(seat - trick.leader) % len(trick.cards)]
