"""Turns, choices and advice in words."""

from crewsolve.analysis.advise.advice import Advice, Part
from crewsolve.model.attempt import Direction
from crewsolve.model.talk import Topic
from crewsolve.model.turns import NOTHING, Ask, Choice, Option, Turn
from crewsolve.model.view import View
from crewsolve.model.words import in_person
from crewsolve.report.text import capitalised, listing, percent

WHOSE_CHANCE = "A chance is that of a crew of bots that plays on from here, not that of people."
_NOTHING = {Ask.TOKENS: "leave the tokens", Ask.HANDOVER: "keep the tasks", Ask.RADIO: "stay silent for now"}


def question_words(view: View, turn: Turn) -> str:
    task = "the tasks" if turn.task is None else turn.task.words
    whose = "" if turn.seat == view.seat else f" for {view.name(turn.seat)}"
    return {
        Ask.TOKENS: "Change the tokens?",
        Ask.TASK: f"Which task{whose}?",
        Ask.ANSWER: f"Would you take {task}?",
        Ask.OWNER: f"Who gets {task}?",
        Ask.HANDOVER: "Hand a task over?",
        Ask.ACCEPT: f"Take over {task}?",
        Ask.ROLE_ANSWER: "Would you take the role?"
        if len(view.rules.roles) == 1
        else "Which role suits you?",
        Ask.ROLE: "Whom do you choose?" if turn.role == "chosen" else f"Who gets the role “{turn.role}”?",
        Ask.SILENT: "Who has no radio?",
        Ask.DISTRESS: "Use the distress signal?",
        Ask.PASS: f"Which card to pass{_receiver(view, turn)}{whose and f',{whose}'}?",
        Ask.RADIO: "Use the radio?",
        Ask.CARD: f"Which card{whose}?",
    }[turn.ask]


def _receiver(view: View, turn: Turn) -> str:
    """Such as " to East", once the crew has agreed on the direction."""
    agreed = [remark.says for remark in view.talk if remark.topic is Topic.DISTRESS and remark.says != "no"]
    if turn.ask is not Ask.PASS or not agreed:
        return ""
    seat = (turn.seat + Direction(agreed[-1]).step) % view.seats
    return f" to {'yourself' if seat == view.seat else view.name(seat)}"


def news_words(view: View, turn: Turn, choice: Choice) -> str:
    """A choice that all hear, and that the table does not show afterwards. Nothing for any other."""
    name = view.name(turn.seat)
    if turn.ask is Ask.TOKENS:
        order = choice_words(view, turn._replace(seat=view.seat), choice)
        sentence = f"{name} chose to {order}."
    elif turn.ask is Ask.HANDOVER and choice.card and choice.seat is not None:
        sentence = f"{name} offered {choice.card.words} to {view.name(choice.seat)}."
    elif turn.ask is Ask.ACCEPT:
        sentence = f"{name} {'accepted' if choice.word == 'accept' else 'refused'} it."
    else:
        return ""
    return in_person(sentence, view.players)


def choice_words(view: View, turn: Turn, choice: Choice) -> str:
    """A choice as an order: "lead blue 9"."""
    if choice == NOTHING:
        return _NOTHING[turn.ask]
    card, other = ("" if each is None else each.words for each in (choice.card, choice.other))
    seat = "" if choice.seat is None else "yourself" if choice.seat == view.seat else view.name(choice.seat)
    task = "the tasks" if turn.task is None else turn.task.words
    is_swap = any(each.card is choice.other and each.token for each in view.tasks)
    words = {
        Ask.TOKENS: f"swap the tokens of {card} and {other}"
        if is_swap
        else f"move {card}'s token to {other}",
        Ask.TASK: f"pick {card}",
        Ask.OWNER: f"give {task} to {seat}",
        Ask.HANDOVER: f"offer {card} to {seat}",
        Ask.ACCEPT: f"{choice.word} {task}",
        Ask.ROLE: f"choose {seat}" if turn.role == "chosen" else f"give the role “{turn.role}” to {seat}",
        Ask.SILENT: f"leave {seat} without radio",
        Ask.DISTRESS: "pass no cards" if choice.word == "no" else f"pass cards to the {choice.word}",
        Ask.PASS: f"pass {card}",
        Ask.RADIO: f"show {card}" + (f" as your {choice.position}" if choice.position else ""),
        Ask.CARD: f"{'play' if len(view.plays) % view.seats else 'lead'} {card}",
    }.get(turn.ask, f"say {choice.word}")
    return words if turn.seat == view.seat else f"{words} for {view.name(turn.seat)}"


def reason(view: View, part: Part) -> str:
    """The facts and the advice in one sentence."""
    order, facts = choice_words(view, part.turn, part.best), part.facts
    given = f"{', '.join(facts[:-1])}, and {facts[-1]}" if len(facts) > 1 else "".join(facts)
    return in_person(capitalised(f"{given}, so {order}." if given else f"{order}."), view.players)


def equals_words(view: View, part: Part) -> str:
    """Empty unless other options are within noise of the best."""
    equals = [choice_words(view, part.turn, each.choice) for each in part.options[1:] if each.equal]
    return f"As good, within noise: {listing(equals, 'or')}." if equals else ""


def chance_words(option: Option) -> str:
    return "" if option.chance is None else percent(option.chance)


def advice_text(advice: Advice) -> str:
    lines = []
    for part in advice.parts:
        chance = f"Chance to win: {chance_words(part.options[0])}."
        lines.append(
            " ".join(filter(None, [reason(advice.view, part), chance, equals_words(advice.view, part)]))
        )
    return "\n".join([*lines, WHOSE_CHANCE]) if lines else nothing_words(advice)


def nothing_words(advice: Advice) -> str:
    view = advice.view
    return in_person(f"{view.name(view.seat)} has nothing to choose now. {advice.waiting}", view.players)
