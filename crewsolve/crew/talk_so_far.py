"""How far a record has come before trick 1: what was said, and what is still to be asked.

Records often leave out the talk, so whatever comes later in the order of play closes all that comes earlier.
"""

from crewsolve.crew.compiled.world import MOVE, NO, NO_CARD, NOBODY, SWAP, YES, Table, World
from crewsolve.crew.rules import task_numbers
from crewsolve.model.attempt import Attempt, Direction
from crewsolve.model.choices import draft_order, open_splits
from crewsolve.model.goals.lowering import as_bits
from crewsolve.model.mission import Owners, Sonar, TokenChange
from crewsolve.model.talk import Remark, Topic, role_answers
from crewsolve.model.view import View

_TOPICS = list(Topic)


def write_talk(world: World, record: Attempt | View, *, distress: bool, answers_heard: bool) -> None:
    """The table must already have its tasks."""
    table, rules, everyone = world.table, record.rules, (1 << record.seats) - 1
    people = everyone & ~as_bits([record.jarvis.seat] if record.jarvis else [])
    asked = people & ~(1 << record.commander) if answers_heard else 0
    said = {topic: [remark for remark in record.talk if remark.topic is topic] for topic in Topic}
    reached = _topic_reached(record)
    table.answers_heard, table.has_radio = answers_heard, 0 if record.signalling is Sonar.NONE else people
    table.subject, table.offered_to = NO_CARD, NOBODY

    if rules.token_change and reached < 0:
        table.token_change = SWAP if rules.token_change is TokenChange.SWAP else MOVE
    if table.may_pass:
        _write_passes(table, record, said[Topic.TASKS])
    elif rules.owners is not Owners.DRAFT:
        _write_answers(table, record, said[Topic.TASKS], asked)
    if rules.handover and record.seats == 5 and reached <= _TOPICS.index(Topic.HANDOVER):
        _write_handover(table, record, said[Topic.HANDOVER])
    for remark in said[Topic.ROLES]:
        table.players[remark.seat].said_of_roles = NO + role_answers(rules).index(remark.says)
    if not record.roles:
        table.to_answer_roles = asked & ~as_bits({remark.seat for remark in said[Topic.ROLES]})
    if rules.silent_player:
        candidates = people & ~as_bits({record.commander, *(signal.seat for signal in record.radio)})
        named = as_bits({remark.to for remark in said[Topic.SILENCE] if remark.to is not None})
        table.has_radio &= ~(named or (candidates if candidates.bit_count() == 1 else 0))
        table.silence_open = reached < _TOPICS.index(Topic.SILENCE)
    if reached < _TOPICS.index(Topic.DISTRESS):
        numbers = task_numbers(record.tasks)
        table.to_predict = table.predicting_tasks & ~as_bits(numbers[card] for card in record.predictions)
    table.distress_open = distress and reached < _TOPICS.index(Topic.DISTRESS)
    if reached == _TOPICS.index(Topic.DISTRESS) and (agreed := said[Topic.DISTRESS][-1].says) != "no":
        table.pass_step, table.to_pass = Direction(agreed).step, everyone


def _topic_reached(record: Attempt | View) -> int:
    """The place of the last topic that has begun: -1 before the first, and past the last in play."""
    if record.distress or record.radio or record.tricks:
        return len(_TOPICS)
    begun = [remark.topic for remark in record.talk]
    if any(task.owner is not None for task in record.tasks):
        begun.append(Topic.TASKS)
    if record.roles:
        begun.append(Topic.ROLES)
    return max(map(_TOPICS.index, begun), default=-1)


def _write_passes(table: Table, record: Attempt | View, remarks: list[Remark]) -> None:
    """Whoever sits before an owner, and has no task, has passed too. Enough seats must be left, though."""
    order, owners = draft_order(record), [task.owner for task in record.tasks]
    passed = {remark.seat for remark in remarks if remark.says == "pass"}
    done = max((place for place, seat in enumerate(order) if seat in passed or seat in owners), default=0)
    idle = [
        seat for seat in order[: done + 1] if seat not in owners and (seat in passed or seat != order[done])
    ]
    table.pickers &= ~as_bits(idle[: len(order) - len(owners)])


def _write_answers(table: Table, record: Attempt | View, answers: list[Remark], asked: int) -> None:
    way, numbers = record.rules.owners, task_numbers(record.tasks)
    for remark in answers:
        player = table.players[remark.seat]
        if remark.card is None:
            player.said = YES if remark.says == "yes" else NO
        elif remark.says == "yes":
            player.wanted |= 1 << numbers[remark.card]
        else:
            player.unwanted |= 1 << numbers[remark.card]
    subject, is_begun = None, any(task.owner is not None for task in record.tasks)
    if way is Owners.DISTRIBUTION:
        subject = next((task.card for task in record.tasks if task.owner is None), None)
        if subject is not None and not table.token_change:
            table.subject = numbers[subject]
    elif way in (Owners.VOLUNTEER, Owners.TWO_VOLUNTEERS):
        volunteers = sum(remark.card is None and remark.says == "yes" for remark in answers)
        is_over = (
            is_begun or any(remark.card for remark in answers) or volunteers > (way is Owners.TWO_VOLUNTEERS)
        )
        asked = 0 if is_over else (1 << record.seats) - 1 & ~(1 << record.commander)
    elif way is Owners.FREE:
        asked = 0  # The simulator brings up each task, and asks about it.
    table.to_answer = asked & ~as_bits({remark.seat for remark in answers if remark.card == subject})


def _write_handover(table: Table, record: Attempt | View, remarks: list[Remark]) -> None:
    accepted = any(remark.says == "accept" for remark in remarks)
    if accepted or not (table.face_down or open_splits(record, handover=False)):
        return
    done = [remark.seat for remark in remarks if remark.says in ("keep", "offer")]
    table.to_offer = (1 << record.seats) - 1 & ~as_bits(set(done))
    if remarks and (offer := remarks[-1]).card is not None and offer.to is not None:
        table.subject, table.offered_to = task_numbers(record.tasks)[offer.card], offer.to
