"""Turns, choices and advice in words."""

from crewsolve.analysis.advise.advice import Advice, Part
from crewsolve.model.attempt import Direction
from crewsolve.model.cards import Card
from crewsolve.model.setup import said
from crewsolve.model.standings import condition_label
from crewsolve.model.talk import Topic
from crewsolve.model.turns import NOTHING, Ask, Certainty, Choice, Flaw, Option, Turn
from crewsolve.model.view import View
from crewsolve.report.tasks import task_words
from crewsolve.report.text import capitalised, counted, listing, percent

WHOSE_CHANCE = "A chance is that of a crew of bots that plays on from here, not that of people."
_MOST_EQUAL, _MOST_WORSE = 3, 3
_NOTHING = {Ask.TOKENS: "leave the tokens", Ask.HANDOVER: "keep the tasks", Ask.RADIO: "stay silent for now"}


def question_words(view: View, turn: Turn) -> str:
    task = "the tasks" if turn.task is None else task_words(view, turn.task)
    whose = "" if turn.seat == view.seat else f" for {view.name(turn.seat)}"
    question = {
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
        Ask.PREDICTION: f"How many tricks do you predict{whose}?",
        Ask.DISTRESS: "Use the distress signal?",
        Ask.PASS: f"Which card to pass{_receiver(view, turn)}{whose and f',{whose}'}?",
        Ask.RADIO: "Use the radio?",
        Ask.CARD: f"Which card{whose}?",
    }[turn.ask]
    return said(view, question)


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
        sentence = f"{name} offered {task_words(view, choice.card)} to {view.name(choice.seat)}."
    elif turn.ask is Ask.TASK and choice.card is None:
        sentence = f"{name} passed."
    elif turn.ask is Ask.ACCEPT:
        sentence = f"{name} {'accepted' if choice.word == 'accept' else 'refused'} it."
    else:
        return ""
    return said(view, sentence)


def choice_words(view: View, turn: Turn, choice: Choice) -> str:
    """A choice as an order: "lead blue 9"."""
    if choice == NOTHING:
        return _NOTHING[turn.ask]
    card, other = ("" if each is None else task_words(view, each) for each in (choice.card, choice.other))
    seat = "" if choice.seat is None else "yourself" if choice.seat == view.seat else view.name(choice.seat)
    task = "the tasks" if turn.task is None else task_words(view, turn.task)
    is_swap = any(each.card is choice.other and each.token for each in view.tasks)
    words = {
        Ask.TOKENS: f"swap the tokens of {card} and {other}"
        if is_swap
        else f"move {card}'s token to {other}",
        Ask.TASK: f"pick {card}" if card else "pass",
        Ask.PREDICTION: f"predict {counted(choice.number or 0, 'trick')}",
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
    return said(view, words if turn.seat == view.seat else f"{words} for {view.name(turn.seat)}")


def reason(view: View, part: Part) -> str:
    """The advice with its facts, then what is certain, or what goes wrong after the next best choice."""
    best, order, facts = part.options[0], choice_words(view, part.turn, part.best), part.facts
    if best.certain and best.certain.wins:
        return said(view, f"{capitalised(order)}: it {certainty_words(best.certain)}.")
    given = f"{', '.join(facts[:-1])}, and {facts[-1]}" if len(facts) > 1 else "".join(facts)
    sentences = [capitalised(f"{given}, so {order}." if given else f"{order}.")]
    if best.certain:
        sentences.append(f"{'Every choice' if part.options[1:] else 'It'} {certainty_words(best.certain)}.")
    elif rival := next(
        (each for each in part.options[1:] if not each.equal and (each.flaw or each.certain)), None
    ):
        sentences.append(_rival_words(view, part, rival))
    return said(view, " ".join(sentences))


def certainty_words(certain: Certainty) -> str:
    """To follow "it"."""
    if certain.at_once:
        return f"{'wins' if certain.wins else 'loses'} the mission in this trick"
    deals = (
        f"each of {certain.sampled:,} random deals that fit" if certain.sampled else "every deal that fits"
    )
    return (
        f"wins whatever anyone plays, in {deals}"
        if certain.wins
        else f"loses in {deals}, even with open hands"
    )


def _rival_words(view: View, part: Part, rival: Option) -> str:
    other, flaw = choice_words(view, part.turn, rival.choice), rival.flaw
    goal = _flaw_words(view, flaw) if flaw else ""
    if rival.certain:
        return f"To {other} {certainty_words(rival.certain)}{goal and f': {goal}'}."
    assert flaw
    when = f", mostly in trick {flaw.trick}" if flaw.trick and flaw.deals > 1 else ""
    deals = f"{flaw.deals:,} more of {counted(rival.samples, 'deal')}"
    return f"If you {other} instead, {goal} in {deals} that bots played out{when}."


def _flaw_words(view: View, flaw: Flaw) -> str:
    task = next((task for task in view.tasks if task.card == flaw.task), None)
    if task is None:
        labels = [condition_label(view, each) for each in view.rules.conditions]
        if view.face_down or not labels:
            return "a task fails"
        return f'"{labels[0]}" is broken' if len(labels) == 1 else "a condition of the mission is broken"
    whose = (
        "the" if task.owner is None else "your" if task.owner == view.seat else f"{view.name(task.owner)}'s"
    )
    fate = "falls too early" if flaw.out_of_order else "is lost" if isinstance(task.card, Card) else "fails"
    return f"{whose} task {task_words(view, task.card)} {fate}"


def telling_options(part: Part) -> tuple[list[Option], list[Option]]:
    """The few options that differ: the best, the next and the worst. Then the others."""
    equal = [option for option in part.options if option.equal]
    worse = [option for option in part.options if not option.equal]
    few = equal[:_MOST_EQUAL] + worse[: _MOST_WORSE - 1] + worse[_MOST_WORSE - 1 :][-1:]
    return few, [option for option in part.options if option not in few]


def equals_words(view: View, part: Part) -> str:
    """Empty unless other options are within noise of the best."""
    equals = [choice_words(view, part.turn, each.choice) for each in part.options[1:] if each.equal]
    if len(equals) >= _MOST_EQUAL:
        return f"{len(equals)} other choices are as good, within noise."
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
    return said(view, f"{view.name(view.seat)} has nothing to choose now. {advice.waiting}")
