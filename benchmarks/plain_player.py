"""A player of plain tasks by rules of thumb, with no training: a stand-in for a stranger."""

from crewsolve import Card, Choice, Turn, View
from crewsolve.analysis.estimate.rule_of_thumb import task_rating
from crewsolve.crew.certainties import certainties
from crewsolve.model.cards import ROCKETS, SUIT_CARDS
from crewsolve.model.tricks import winning_card
from crewsolve.model.turns import NOTHING, Ask


def plain_player(view: View, turn: Turn) -> Choice:
    sense = _Sense(view, turn.seat)
    rate = {Ask.TASK: sense.pick, Ask.RADIO: sense.signal, Ask.CARD: sense.card}[turn.ask]
    return max(turn.choices, key=lambda choice: 0 if choice == NOTHING else rate(choice.card))


class _Sense:
    """Each method rates a card: the higher, the better."""

    def __init__(self, view: View, seat: int) -> None:
        self.seat, self.seats, self.known = seat, view.seats, certainties(view)
        self.hand = self.known.holds[seat]
        self.trick = view.tricks[-1] if len(view.plays) % view.seats else ()
        self.elsewhere = view.deck - self.hand - set(view.plays)
        live = self.hand | self.elsewhere | set(self.trick)
        self.tasks = {task.card: task.owner for task in view.tasks if task.card in live}

    def pick(self, task: Card) -> float:
        return task_rating(self.hand, task)

    def signal(self, card: Card) -> float:
        """Show somebody else's task that must be played on its colour, or a top card for one's own."""
        if self.tasks.get(card, self.seat) != self.seat:
            return 3 if len(self.hand & SUIT_CARDS[card.suit]) == 1 else 2
        return (
            1
            if self._is_top(card) and self._owners_in(card) == {self.seat} and card not in self.tasks
            else -1
        )

    def card(self, card: Card) -> float:
        return self._follow(card) if self.trick else self._lead(card)

    def _is_top(self, card: Card) -> bool:
        return all(other < card for other in self.elsewhere & SUIT_CARDS[card.suit])

    def _owners_in(self, card: Card) -> set[int | None]:
        return {owner for task, owner in self.tasks.items() if task.suit is card.suit}

    def _lead(self, card: Card) -> float:
        owners = self._owners_in(card)
        if card in self.tasks:
            if self.tasks[card] == self.seat:
                return 50 if self._is_top(card) else card.rank - 30
            beaten = any(other > card for other in self.known.holds[self.tasks[card]] & SUIT_CARDS[card.suit])
            return 45 if beaten else 22 - 5 * card.rank
        if (
            self.seat in owners
            and self._is_top(card)
            and not self.tasks.keys() & self.hand & SUIT_CARDS[card.suit]
        ):
            return 40 if len(owners) == 1 else 5
        if card in ROCKETS:
            return -10
        return 12 - card.rank if owners - {self.seat} else 0 if owners else 8 - card.rank / 2

    def _follow(self, card: Card) -> float:
        trick = (*self.trick, card)
        best, is_last = winning_card(trick), len(trick) == self.seats
        winner = (self.known.leader + trick.index(best)) % self.seats
        to_come = {(self.seat + step) % self.seats for step in range(1, self.seats - len(self.trick))}
        owners = {self.tasks[each] for each in trick if each in self.tasks}
        if len(owners) > 1 or (owners and not owners <= to_come | {winner}):
            return -100
        strength = card.rank + 10 * (card in ROCKETS)
        if card in self.tasks:
            if owners == {winner} and (is_last or best in ROCKETS or self._is_top(best)):
                return 60
            return (10 if owners == {winner} and best.rank >= 7 else -20) - card.rank * (best is not card)
        if owners == {self.seat}:
            return 30 - strength if is_last else 30 + card.rank
        if owners and best is card:
            return -strength
        if self.seat in self._owners_in(trick[0]) and best is card and card not in ROCKETS and not is_last:
            return 10 + card.rank
        keeps_its_use = self.seat in self._owners_in(card) or card in ROCKETS
        return -strength / 2 if keeps_its_use else card.rank / (3 if best is card else 1)
