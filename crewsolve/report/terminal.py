"""The terminal: a console that suits where it prints, and cards, deals and lines of play to print on it.

Every mark is a character as well as a colour, so nothing is lost in a pipe. Pass users' text through
`sentence` or `plain`.
"""

import re
import sys
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from crewsolve.formats.text.writer import task_text
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, Suit
from crewsolve.model.game import Game
from crewsolve.model.goals.progress import State
from crewsolve.model.referee import Status
from crewsolve.model.setup import Setup
from crewsolve.model.standings import task_label, task_progress
from crewsolve.model.tasks import Task
from crewsolve.report.facts import deal_title, seat_roles, setup_facts
from crewsolve.report.tasks import settled_tasks
from crewsolve.report.text import plain
from crewsolve.support.streams import use_stand_ins

__all__ = [
    *(
        "VERDICT_STYLES",
        "card_text",
        "cards_text",
        "deal_view",
        "fact_list",
        "goals_table",
        "grid",
        "line_table",
        "make_console",
    ),
    *("name_text", "plain", "sentence", "show"),
]

VERDICT_STYLES = {
    Verdict.WINNABLE: "bold green",
    Verdict.DOOMED: "bold red",
    Verdict.CHANCE: "bold yellow",
    Verdict.UNKNOWN: "bold yellow",
}
_SUIT_STYLES = {
    Suit.PINK: "bright_magenta",
    Suit.BLUE: "bright_blue",
    Suit.GREEN: "green",
    Suit.YELLOW: "yellow",
    Suit.ROCKET: "bold",
}
_CARD_NAME = re.compile(r"\b(?:[PBGY][1-9]|R[1-4])\b")
_NAME_WIDTH = 16
# Passed off as ASCII, or rich would draw a full frame where it cannot print this rule; a stand-in can.
_HEAD_RULE = box.Box(str(box.SIMPLE_HEAD), ascii=True)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        self.quiet = True
        raise BrokenPipeError


def make_console(*, stderr: bool = False, **options: Any) -> Console:
    """A console that reads no markup, and honours NO_COLOR, pipes and encodings without Unicode."""
    use_stand_ins(options.get("file") or (sys.stderr if stderr else sys.stdout))
    console = _Console(stderr=stderr, markup=False, emoji=False, highlight=False, **options)
    console.width = min(console.width, 110) if "width" not in options else console.width
    return console


def show(console: Console, *blocks: RenderableType | None) -> None:
    """Print blocks with a blank line between them and no spaces at the ends of lines. None is skipped."""
    with console.capture() as captured:
        for index, block in enumerate(block for block in blocks if block is not None):
            if index:
                console.print()
            console.print(block)
    console.file.write(re.sub(r" +$", "", captured.get(), flags=re.MULTILINE))
    console.file.flush()


def card_text(card: Card) -> Text:
    return Text.assemble((card.name, _SUIT_STYLES[card.suit]))


def cards_text(cards: Iterable[Card]) -> Text:
    """Cards in deck order, with a wider gap between suits."""
    suits = groupby(sorted(cards), key=lambda card: card.suit)
    return Text("  ").join(Text(" ").join(map(card_text, suit)) for _, suit in suits)


def sentence(words: str, style: str = "") -> Text:
    """Any text, made safe, with the cards that it names in their colours."""
    text = Text(plain(words))
    text.stylize(style)
    for found in _CARD_NAME.finditer(text.plain):
        text.stylize(_SUIT_STYLES[Card[found[0]].suit], *found.span())
    return text


def grid(*headers: str | Text, **options: Any) -> Grid:
    """An empty table in the house style: a rule under the headers, if there are any, and no frame."""
    style: dict[str, Any] = {
        "box": _HEAD_RULE,
        "show_edge": False,
        "pad_edge": False,
        "padding": (0, 1, 0, 0),
    }
    table = Grid(show_header=bool(headers), **style | options)
    for header in headers:
        table.add_column(header, overflow="fold")
    return table


def fact_list(facts: Iterable[tuple[str, str]]) -> RenderableType:
    """Labelled sentences in two columns. A label that repeats is printed once."""
    rows = Grid.grid(padding=(0, 1, 0, 0))
    rows.add_column(no_wrap=True)
    rows.add_column(overflow="fold")
    for label, group in groupby(facts, key=lambda fact: fact[0]):
        rows.add_row(f"{label}:", Text("\n").join(sentence(words) for _, words in group))
    return rows


def deal_view(attempt: Attempt) -> RenderableType:
    """The deal as it was understood: hands as dealt, tasks, roles, and any pass, draw and radio."""
    cards = [task for task in attempt.tasks if isinstance(task.card, Card)]
    any_owned = any(task.owner is not None for task in cards)
    hands = grid("Player", "Hand as dealt", *["Tasks"] * any_owned)
    for seat, hand in enumerate(attempt.hands):
        who = name_text(attempt, seat)
        if roles := seat_roles(attempt, seat):
            who.append(f" ({', '.join(roles)})", "dim")
        held = cards_text(hand)
        if attempt.jarvis and attempt.jarvis.seat == seat:
            held = sentence(" ".join(f"{top}/{under}" for top, under in attempt.jarvis.covers.items()))
            held.append("\n(face up/face down)", "dim")
        owned = [_tasks_text(task for task in cards if task.owner == seat)]
        hands.add_row(who, held, *owned * any_owned)
    facts = setup_facts(attempt)
    if open_tasks := [task_text(task) for task in cards if task.owner is None]:
        facts.insert(0, ("Open tasks", " ".join(open_tasks)))
    title = sentence(deal_title(attempt), "bold")
    summary = [sentence(attempt.rules.summary)] if attempt.rules.summary else []
    goals = [Text(), goals_table(attempt, Game(attempt))] if len(cards) < len(attempt.tasks) else []
    return Group(title, *summary, hands, *goals, *([fact_list(facts)] if facts else []))


def goals_table(setup: Setup, game: Game) -> RenderableType:
    """The tasks that are goals, and how each stood when the mission ended or the record does."""
    tricks = game.tricks[:ended] if game.tricks and (ended := game.judged.trick) else game.tricks
    current = game.current if len(tricks) == len(game.tricks) else []
    table = grid("Owner", "Task", "Goal", *["Standing"] * bool(tricks))
    table.columns[1].no_wrap = True
    for task in (task for task in setup.tasks if not isinstance(task.card, Card)):
        owner = Text("open", "dim") if task.owner is None else name_text(setup, task.owner)
        state, words, *_ = task_progress(setup, task, tricks, current)
        standing = ": ".join(filter(None, [state * (state is not State.OPEN or not words), words]))
        row = [task.card.name, task_label(setup, task.card), *[standing] * bool(tricks)]
        table.add_row(owner, *map(sentence, row))
    return table


def line_table(
    attempt: Attempt, *, recorded: int = 0, flagged: Collection[Card] = (), first: int = 1
) -> RenderableType:
    """The attempt's tricks, a row each, with a key below. Its owners and roles must be settled.

    The first `recorded` cards are set apart as already played. Cards in `flagged` are marked with "!".
    Tricks before the `first` are left out.
    """
    game = Game(attempt)
    outcome, settled, past = game.judged, settled_tasks(game), set(attempt.plays[:recorded])
    whole_tricks = recorded // attempt.seats
    begun = attempt.plays[whole_tricks * attempt.seats : recorded]
    width = min(_NAME_WIDTH, 45 // attempt.seats)
    names = (Text(" ") + name_text(attempt, seat, width) for seat in range(attempt.seats))
    rows = grid("Trick", *names, "Tasks" if attempt.tasks else "")
    rows.columns[0].justify = "right"

    def cells(leader: int, cards: Iterable[Card], best: Card | None) -> list[Text]:
        row = [Text()] * attempt.seats
        for place, card in enumerate(cards):
            face = card_text(card)
            face.stylize("reverse" if card in flagged else "underline" if card is best else "")
            face.stylize("dim" if card in past else "")
            marks = "*" * (card is best) + "!" * (card in flagged) + "'" * (card in begun)
            row[(leader + place) % attempt.seats] = Text.assemble(" " if place else ">", face, marks)
        return row

    def events(number: int) -> Text:
        marks = [
            Text.assemble(("✓", "green") if done else ("✗", "red"), sentence(task_text(task)))
            for task, trick, done in settled
            if trick == number
        ]
        if number == outcome.trick:
            won = outcome.status is Status.WON
            marks.append(Text.assemble((outcome.status, "bold green" if won else "bold red")))
        return Text(" ").join(marks)

    for number, trick in enumerate(game.tricks[first - 1 :], first):
        rows.add_row(str(number), *cells(trick.leader, trick.cards, trick.winning_card), events(number))
        if number == whole_tricks:
            rows.add_section()
    if game.current:
        number = len(game.tricks) + 1
        rows.add_row(str(number), *cells(game.leader, game.current, None), events(number))
    key = ["> leads", "* wins the trick"]
    if played := ["above the gap"] * (whole_tricks >= first) + ["marked '"] * bool(begun):
        key.append(f"already played: {', and '.join(played)}")
    key += ["! the card in question"] * bool(flagged)
    return Group(rows, Text("   ".join(key), "dim"))


def name_text(attempt: Setup, seat: int, width: int = _NAME_WIDTH) -> Text:
    name = Text(plain(attempt.name(seat)))
    name.truncate(width, overflow="ellipsis")
    return name


def _tasks_text(tasks: Iterable[Task]) -> Text:
    return sentence(" ".join(map(task_text, tasks)))
