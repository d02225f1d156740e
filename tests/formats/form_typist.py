"""Types a record under headings, with every freedom that the first release's form allowed."""

import random
from dataclasses import replace

from crewsolve.model.attempt import Signal
from crewsolve.model.cards import ROCKETS
from crewsolve.model.game import Game
from crewsolve.model.radio import true_position
from crewsolve.records.record import Record
from tests.formats.tables import forgetting, left_over, played_at_random, unordered, with_rest

# Many are also words of the reader's vocabulary, or begin another of the names.
_NAMES = (
    "North,East,South,West,Anna,Ann,Anna B,Ben,Will,Mark,Rose,Rosa,Sam,Al,Jo,May,June,Max,Mary Jane,Jean-Luc,"
    "O'Neil,Zoë,Jörg,Me,You,Mum,Dad,Left,Right,Top,Bottom,Red,Blue,Captain,Win,Drew,Chase,Don,An,Else,Hi,Lo,"
    "Dealer,Partner,Player 1,Player 2,Player 3,Bot1,Bot2,A,B,C,N,E,S,W,One,Two,Tom2,Dr. Who,Lead,Chip,李,Von"
)
NAMES = _NAMES.split(",")
SUITS = ["P B G Y R", "m b g y r", "pink blue green yellow rocket", "Rot Blau Grün Gelb Rakete"]
TITLES = [
    "Game night",
    "Friday 20:30",
    "Game night: our 3rd try",
    "# we lost",
    "The Crew",
    "-----",
    "At home",
]


def random_record(seed):
    dice = random.Random(seed)
    players, cards = dice.randint(2, 5), dice.choice([0, dice.randint(1, 40), dice.randint(1, 20)])
    challenge, distress = players < 4 and dice.random() < 0.15, dice.random() < 0.2
    attempt = played_at_random(
        seed, players, cards, mission=dice.randint(1, 50), challenge=challenge, distress=distress
    )
    names = [*dice.sample(NAMES, players), *["JARVIS"] * (players == 2)]
    attempt = replace(attempt, players=tuple(names) if dice.random() < 0.9 else ())
    if attempt.tasks and dice.random() < 0.25:
        attempt = replace(attempt, mission=None, draw=None) if not attempt.draw else attempt
    if not (cards or distress or attempt.draw) and dice.random() < 0.4:
        tasks = tuple(task._replace(owner=None) for task in attempt.tasks)
        return Record.of(replace(attempt, tasks=tasks, roles={}))
    if dice.random() < 0.3:
        hand = Game.at_start(attempt).hands[1]
        card = max(hand - ROCKETS)
        attempt = replace(attempt, radio=(Signal(1, 1, card, true_position(card, hand)),))
    record = dice.choice([Record.of, Record.of, left_over])(attempt)
    if record.left_over or dice.random() < 0.2:
        record = replace(record, commander=attempt.commander)
    if cards and not attempt.draw and dice.random() < 0.15:
        record = unordered(record, attempt, winners=dice.random() < 0.5, only=[0, 2])
    if cards and not (attempt.draw or distress) and dice.random() < 0.1:
        record = forgetting(record, {attempt.plays[-1]})
    return with_rest(record, 1) if dice.random() < 0.2 else record


class FormTypist:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.suits = self.pick(*SUITS).split()
        self.form = self.pick("{s}{r}", "{s}{r}", "{s} {r}", "{r}{s}", "{r} {s}")
        self.between = self.pick(" ", " ", ", ", ",", "\t")

    def pick(self, *options):
        return self.dice.choice(options)

    def cards(self, cards):
        return self.between.join(
            self.form.format(s=self.suits[card.suit], r=card.rank) if card else "?" for card in cards
        )

    def text(self, record):
        self.record, self.setup = record, record.setup
        self.names = list(map(self.setup.name, range(self.setup.seats)))
        blocks = [self.facts(), self.hands(), self.tasks(), *self.choices(), self.tricks()]
        if self.dice.random() < 0.3:
            self.dice.shuffle(blocks)
        return self.pick("\n", "\n\n").join(filter(None, [self.pick("", *TITLES), *blocks])) + "\n"

    def section(self, heading, rows):
        if rows and all(":" in row for row in rows) and ":" not in heading and self.dice.random() < 0.15:
            return f"{heading}: " + self.pick(", ", "; ").join(rows)
        indent = self.pick("\n  ", "\n", "\n- ")
        return indent.join([heading + ":" * (":" not in heading), *rows]) if rows else ""

    def facts(self):
        lines = ["variant: challenge"] * self.setup.challenge
        if self.setup.mission:
            lines.append(self.pick("mission: {}", "Mission {}").format(self.setup.mission.number))
        if self.record.commander is not None:
            lines.append(f"{self.pick('commander', 'Kommandant')}: {self.names[self.record.commander]}")
        return "\n".join(lines)

    def hands(self):
        record, jarvis, rows = self.record, self.setup.jarvis, []
        for seat, hand in enumerate(self.setup.hands):
            text = self.cards([*sorted(hand), *[None] * record.forgotten.get(seat, 0)]) or "-"
            if jarvis and seat == jarvis.seat and jarvis.covers:
                link, single = self.pick("/", " on "), hand.difference(jarvis.covers, jarvis.covers.values())
                piles = [
                    self.cards([top]) + link + self.cards([under]) for top, under in jarvis.covers.items()
                ]
                text = ", ".join([*piles, *(self.cards([card]) for card in sorted(single))])
            rows.append(f"{self.names[seat]}: {'rest' if seat == record.rest else text}")
        said = self.pick("left-over hands", "hands left") if record.left_over else "dealt hands"
        is_plain = record.is_complete and self.dice.random() < 0.7
        return self.section(self.pick("hands", "Hands", "Hände") if is_plain else said, rows)

    def tasks(self):
        form, by_owner = self.pick("({})", " ({})", " [{}]"), {}
        for card, owner, token in self.setup.tasks:
            by_owner.setdefault(owner, []).append(self.cards([card]) + (form.format(token) if token else ""))
        if None in by_owner:
            return self.section(self.pick("open", "open tasks"), [self.between.join(by_owner[None])])
        rows = [f"{self.names[owner]}: {self.between.join(tasks)}" for owner, tasks in by_owner.items()]
        return self.section(self.pick("tasks", "Tasks", "Aufgaben"), rows)

    def one_each(self, heading, cards):
        if self.dice.random() < 0.5:
            return f"{heading} {self.cards(cards)}"
        rows = [f"{name}: {self.cards([card])}" for name, card in zip(self.names, cards, strict=True)]
        return self.section(heading, rows)

    def choices(self):
        setup, passed = self.setup, self.setup.distress
        roles = [f"{role}: {self.names[seat]}" for role, seat in setup.roles.items()]
        yield self.pick(self.section("roles", roles), "\n".join(roles))
        yield self.one_each(f"distress: {passed.direction}", passed.cards) if passed else ""
        yield self.one_each("draw:", setup.draw) if setup.draw else ""
        signals = [
            f"{self.names[each.seat]}: {self.cards([each.card])} {each.position} before trick 1"
            for each in setup.radio
        ]
        yield self.section("radio", signals)

    def tricks(self):
        number, rows = self.pick("", "", "{}. ", "{}) ", "Trick {}: "), []
        for index, trick in enumerate(self.record.tricks):
            text = self.cards(trick.cards) if trick.ordered else f"{{{self.cards(trick.cards)}}}"
            winner = "" if trick.winner is None else f" won by {self.names[trick.winner]}"
            rows.append(number.format(index + 1) + text + winner)
        return "\n".join([self.pick("tricks:", "Stiche:"), *rows]) if rows else ""
