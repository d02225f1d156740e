"""Types an attempt as a person might, in a random mixture of habits."""

import random
from dataclasses import replace

from crewsolve.model.attempt import Signal
from crewsolve.model.cards import ROCKETS
from crewsolve.model.game import Game
from crewsolve.model.radio import true_position
from tests.formats.tables import played_at_random

NAMES = [
    ["North", "East", "South", "West", "Centre"],
    ["Anna", "Ben", "Cleo", "Dan", "Eve"],
    ["JP", "Will", "Mary Jane", "Rosa", "Max"],
    ["Player 1", "Player 2", "Player 3", "Player 4", "Player 5"],
    ["Me", "Jörg", "Dad", "Sam", "Grace"],
    ["Drew", "O'Neil", "Jean-Luc", "Tom2", "Zoë"],
    ["A", "B", "C", "D", "E"],
    ["P1", "P2", "P3", "P4", "P5"],
]
SUITS = [
    "P B G Y R",
    "p b g y r",
    "P B G Y T",
    "R B G Y X",
    "M B G Y R",
    "pink blue green yellow rocket",
    "Red Blue Green Yellow Black",
    "rot blau grün gelb Rakete",
    "🩷 🔵 🟢 🟡 🚀",
]
TOKENS = {
    "1": ["(1)", " 1st", " (first)", " [1]", " token 1", " #1"],
    "2": ["(2)", " 2nd", " (second)", " [2]", " token 2", " #2"],
    "3": ["(3)", " 3rd", " (third)", " [3]", " token 3", " #3"],
    "4": ["(4)", " 4th", " (fourth)", " [4]", " token 4", " #4"],
    "5": ["(5)", " 5th", " (fifth)", " [5]", " token 5", " #5"],
    ">": ["(>)", " >", " (one arrow)", " [>]", " arrow 1", ">"],
    ">>": ["(>>)", " >>", " (two arrows)", " [>>]", " arrow 2", ">>"],
    ">>>": ["(>>>)", " >>>", " (three arrows)", " [>>>]", " arrow 3", ">>>"],
    ">>>>": ["(>>>>)", " >>>>", " (four arrows)", " [>>>>]", " arrow 4", ">>>>"],
    "omega": ["(omega)", " Ω", " (last)", " [omega]", " last", " ω"],
}


def random_attempt(seed):
    dice = random.Random(seed)
    players, mission = dice.randint(2, 5), dice.choice([dice.randint(1, 50)] * 3 + [4, 10, 12, 50])
    cards = dice.choice([0, dice.randint(1, 40), dice.randint(1, 20)])
    attempt = played_at_random(seed, players, cards, mission=mission, distress=dice.random() < 0.25)
    names = [*dice.choice(NAMES)[:players], *["JARVIS"] * (players == 2)]
    attempt = replace(
        attempt, players=tuple(names), tasks=tuple(sorted(attempt.tasks, key=lambda task: task.owner))
    )
    if mission in (1, 4, 10) and dice.random() < 0.4:
        attempt = replace(attempt, mission=None)
    if not (cards or attempt.distress or attempt.draw) and dice.random() < 0.3:
        tasks = tuple(task._replace(owner=None) for task in attempt.tasks)
        return replace(attempt, tasks=tasks, roles={})
    hand = Game.at_start(attempt).hands[1]
    card = max(hand - ROCKETS)
    if dice.random() < 0.3 and not attempt.rules.dead_zone and attempt.rules.radio_from == 1:
        attempt = replace(attempt, radio=(Signal(1, 1, card, true_position(card, hand)),))
    return attempt


class Typist:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.suits = self.pick(*SUITS).split()
        forms = ["{s}{r}", "{s}{r}", "{r}{s}"]
        if len(self.suits[0]) > 1:
            forms = ["{s} {r}", "{s} {r}", "{r} {s}", "{s}_{r}", "{s}({r})", "{s}{r}", "{s}-{r}"]
        self.form = self.pick(*forms)
        self.between = (
            self.pick(", ", ", ", " ") if " " in self.form else self.pick(" ", " ", ", ", ",", "\t")
        )

    def pick(self, *options):
        return self.dice.choice(options)

    def card(self, card):
        return self.form.format(s=self.suits[card.suit], r=card.rank)

    def cards(self, cards):
        return self.between.join(map(self.card, cards))

    def text(self, attempt):
        self.attempt, self.names = attempt, attempt.players
        self.headed = self.dice.random() < 0.5
        blocks = [
            self.title(),
            self.hands(),
            self.tasks(),
            self.roles(),
            self.distress(),
            self.radio(),
            self.tricks(),
        ]
        text = self.pick("\n", "\n\n").join("\n".join(block) for block in blocks if block)
        if self.names[0] in ("North", "Anna") and self.dice.random() < 0.3:
            stamp = self.pick("[25/12/2026, 21:14] {}: ", "25.12.26, 21:14 - {}: ", "[21:14] <{}> ")
            text = "\n".join(stamp.format(self.names[0]) + line for line in text.split("\n") if line)
        return text + self.pick("", "\n", "\nCould we have won?\n", "\nThanks!\n")

    def heading(self, *words):
        return [self.pick(*words) + self.pick(":", ":", "")] * self.headed

    def title(self):
        lines = self.pick([], ["Friday game night"], ["The Crew, 25.12.2026"], ["# our notes"])
        if self.attempt.mission:
            form = self.pick(
                "mission: {}", "Mission {}", "Mission no. {}", "Level {}", "Mission #{}, second try", "M{}"
            )
            lines.append(
                form.format(self.attempt.mission.number)
                if self.suits[0] != "M" or form != "M{}"
                else f"Mission {self.attempt.mission.number}"
            )
        people = [name for name in self.names if name != "JARVIS"]
        return lines + self.pick([], [], [f"Players: {', '.join(people[:-1])} and {people[-1]}"])

    def hands(self):
        attempt, lines = self.attempt, self.heading("hands", "Hands", "The deal", "Cards")
        is_odd = self.names[0] in ("P1", "A", "Player 1")
        form = self.pick(
            "{}: {}",
            "{}: {}",
            "{}:\n  {}",
            *["{} {}", "{} - {}", "{} had {}", "{}'s hand: {}"] * (not is_odd),
        )
        hands, rest = attempt.hands, self.pick(None, None, None, 1)
        is_left_over = bool(attempt.tricks) and not attempt.jarvis and self.dice.random() < 0.2
        if is_left_over:
            hands = Game(attempt).hands
            lines = [f"Commander: {self.names[attempt.commander]}", self.pick("Hands left:", "Left over")]
        is_grouped, marks = self.form == "{s} {r}" and self.dice.random() < 0.6, self.dice.random() < 0.3
        for seat, (name, hand) in enumerate(zip(self.names, hands, strict=True)):
            text = self.cards(sorted(hand))
            if attempt.jarvis and seat == attempt.jarvis.seat:
                covers, link = attempt.jarvis.covers, self.pick("/", " on ", None)
                if not link:
                    lines += [
                        f"Jarvis face up: {self.cards(covers)}",
                        f"Jarvis face down: {self.cards(covers.values())}",
                    ]
                    continue
                text = ", ".join(self.card(top) + link + self.card(under) for top, under in covers.items())
            elif is_grouped:
                ranks = [[str(card.rank) for card in sorted(hand) if card.suit == suit] for suit in range(5)]
                text = "; ".join(
                    f"{word} {' '.join(each)}" for word, each in zip(self.suits, ranks, strict=True) if each
                )
            name += " (commander)" * (marks and seat == attempt.commander)
            lines.append(form.format(name, "the rest" if seat == rest else text or "none"))
        return lines

    def tasks(self):
        way, tasks = self.dice.randrange(6), self.attempt.tasks
        if tasks and tasks[0].owner is None:
            cards = ", ".join(
                self.card(card) + (TOKENS[token][way] if token else "") for card, _, token in tasks
            )
            return [self.pick("open: ", "Tasks: ", "Tasks (not picked yet):\n", "Open tasks\n") + cards]
        forms = [
            "{n}: {c}",
            "{n} - {c}",
            "{n} takes {c}",
            "{n} {c}",
            "{c} -> {n}",
            "{c} ({n})",
            "{n} must win {c}",
        ]
        form = "{n}: {c}" if self.names[0] == "P1" else self.pick(*forms)
        lines = [
            form.format(n=self.names[owner], c=self.card(card) + (TOKENS[token][way] if token else ""))
            for card, owner, token in tasks
        ]
        if lines and self.dice.random() < 0.3:
            return ["Tasks: " + ", ".join(lines)]
        return lines and self.heading("tasks", "Tasks", "Task cards") + lines

    def roles(self):
        roles = {role: self.names[seat] for role, seat in self.attempt.roles.items()}
        if "chosen" in roles:
            return [
                self.pick("chosen: {chosen}", "Chosen player: {chosen}", "{chosen} was chosen").format(
                    **roles
                )
            ]
        forms = [
            "first: {first}\nlast: {last}",
            "{first} takes the first four tricks, {last} takes the last one",
        ]
        return [self.pick(*forms).format(**roles)] if roles else []

    def moved(self, cards, step, forms):
        form, seats = self.pick(*forms[: 1 if self.names[0] == "P1" else None]), len(cards)
        return [
            form.format(a=self.names[seat], b=self.names[(seat + step) % seats], c=self.card(card))
            for seat, card in enumerate(cards)
        ]

    def distress(self):
        if not (passed := self.attempt.distress):
            return self.pick([], [], ["No distress signal."], ["distress: no"], ["distress: yes"])
        forms = [
            "{a}: {c}",
            "{a} gave {c}",
            "{a} passed {c} to {b}",
            "{a} -> {b}: {c}",
            "{b} got {c} from {a}",
        ]
        moves = self.moved(passed.cards, passed.direction.step, forms)
        heading = self.pick(
            "distress: {}", "Distress signal, passing {}:", "We used the distress signal, to the {}."
        )
        return [
            self.pick("\n", " ").join([heading.format(passed.direction), self.pick("\n", ", ").join(moves)])
        ]

    def radio(self):
        forms = ["radio: {n}: {c} {p} before trick 1", "{n} shows {c} as {p}", "Comms: {n} {p} {c}"]
        form = self.pick(*forms[: 1 if self.names[0] == "P1" else None])
        return [
            form.format(n=self.names[each.seat], c=self.card(each.card), p=each.position)
            for each in self.attempt.radio
        ]

    def tricks(self):
        attempt, game = self.attempt, Game(self.attempt)
        number = self.pick("", "{}. ", "{}) ", "Trick {}: ", "Round {} - ", "T{}: ", "trick {}\n")
        named = ["{n} {c}", "{c} ({n})", "{n} plays {c}", "{n}: {c}"][-1 if self.names[0] == "P1" else 0 :]
        play, leader = self.pick("", "", "", *named), self.pick("", "", "{}: ", "{} leads: ")
        winner = self.pick(
            "", "", " won by {}", " -> {}", " ({} wins)", ". {} takes it.", "\n{} wins the trick"
        )
        between = self.pick(", ", ", ", "\n") if play and play[1] == "n" else ", "
        lines = self.heading("tricks", "Tricks", "Play", "Rounds") if attempt.tricks else []
        leaders = [*(trick.leader for trick in game.tricks), game.leader]
        for index, cards in enumerate(attempt.tricks):
            players = [self.names[(leaders[index] + place) % attempt.seats] for place in range(len(cards))]
            text = between.join(
                play.format(n=name, c=self.card(card)) for name, card in zip(players, cards, strict=True)
            )
            text = text if play else leader.format(players[0]) + self.cards(cards)
            won = winner.format(self.names[leaders[index + 1]]) if len(cards) == attempt.seats else ""
            lines.append(number.format(index + 1) + text + won)
            if index == 0 and attempt.draw:
                lines += self.draw()
        return lines if attempt.tricks or not attempt.draw else self.draw()

    def draw(self):
        return [
            "Draw: "
            + ", ".join(
                self.moved(self.attempt.draw, 1, ["{a}: {c}", "{b} drew {c}", "{b} took {c} from {a}"])
            )
        ]
