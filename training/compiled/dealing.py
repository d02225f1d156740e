"""A new game from a start of the syllabus: the same rules and table, with other cards and tasks."""

from typing import Annotated

from crewsolve.crew.compiled.book import Book, Offer
from crewsolve.crew.compiled.goals import settle_goals
from crewsolve.crew.compiled.questions import ask_next
from crewsolve.crew.compiled.world import (
    DRAFT,
    FREE,
    MAX_SEATS,
    NO_CARD,
    NOBODY,
    World,
    random_below,
    random_card,
)
from crewsolve.model.bits import ROCKETS, members, size
from crewsolve.support.compiling import Struct, compiled, struct
from training.compiled.partners import Company

MOST_STARTS = 1 << 14
MOST_IN_PILE = 128
_MOST_DRAWN = 12
_DRAWS = 200


@struct
class PileCard(Struct):
    offers: Annotated[list[Offer], MAX_SEATS]
    cost: int
    is_barred: int
    predicts: int
    is_secret: int


@struct
class Pile(Struct):
    """Deep Sea's task cards, for one number of seats and one commander."""

    cards: Annotated[list[PileCard], MOST_IN_PILE]


@struct
class Start(Struct):
    world: World
    subject: int  # Its place in `syllabus.SUBJECTS`.
    difficulty: int  # If its tasks are drawn from a pile.
    company: Company


@struct
class Syllabus(Struct):
    start_count: int
    pile_size: int
    piles: Annotated[list[Pile], (MAX_SEATS + 1) * MAX_SEATS]  # By seats, then by commander.
    starts: Annotated[list[Start], MOST_STARTS]


@compiled
def deal_anew(book: Book, syllabus: Syllabus, start: Start, world: World) -> None:
    """`world` is a copy of the start's, with luck of its own."""
    _reshuffle(world)
    if start.difficulty:
        _draw_goals(syllabus, start.difficulty, world)
    elif not world.table.goal_tasks:
        _draw_cards(start.world, world)
    settle_goals(book, world.table)
    ask_next(world.table)


@compiled
def _reshuffle(world: World) -> None:
    """Deal anew all cards but those whose holders are announced."""
    table = world.table
    possible = world.sights[0].possible
    free = possible[0] & possible[1]
    for seat in range(table.seats):
        hand = world.sights[seat].hand & ~(possible[0] & possible[1])
        for _ in range(table.players[seat].held - size(hand)):
            card = 1 << random_card(world, free)
            hand, free = hand | card, free ^ card
        world.sights[seat].hand = hand
    if table.jarvis != NOBODY:
        cards, table.piles = world.sights[table.jarvis].hand, 0
        while cards:
            top = random_card(world, cards)
            world.beneath[top] = random_card(world, cards ^ 1 << top)
            cards ^= 1 << top | 1 << world.beneath[top]
            table.piles |= 1 << top
        table.face_up = table.piles


@compiled
def _draw_cards(start: World, world: World) -> None:
    table = world.table
    deck, old_tasks, table.tasks = table.live & ~ROCKETS, table.tasks, 0
    for card in range(len(table.tokens)):
        table.tokens[card] = 0
    for place in range(table.face_down):
        world.hidden_tasks[place] = random_card(world, deck)
        deck ^= 1 << world.hidden_tasks[place]
    for old_task in members(old_tasks):
        task = random_card(world, deck & ~table.tasks)
        table.tasks |= 1 << task
        table.tokens[task] = start.table.tokens[old_task]
        if table.subject != NO_CARD:
            table.subject = task


@compiled
def _draw_goals(syllabus: Syllabus, difficulty: int, world: World) -> None:
    """Clashing tasks, and hands that call for a redeal, are taken as they come."""
    table = world.table
    pile, wants_hardest = syllabus.piles[table.seats * MAX_SEATS + table.commander], table.hardest_tasks != 0
    table.barred_tasks = table.predicting_tasks = table.secret_tasks = table.hardest_tasks = 0
    count = hardest = drawn_low = drawn_high = 0
    for _ in range(_DRAWS):
        place = random_below(world, syllabus.pile_size)
        card, is_drawn = (
            pile.cards[place],
            (drawn_low >> place if place < 64 else drawn_high >> place - 64) & 1,
        )
        if is_drawn or card.cost > difficulty:
            continue
        drawn_low |= 1 << place if place < 64 else 0
        drawn_high |= 0 if place < 64 else 1 << place - 64
        for seat in range(table.seats):
            table.task_offers[count * MAX_SEATS + seat] = card.offers[seat]
        table.barred_tasks |= card.is_barred << count
        table.predicting_tasks |= card.predicts << count
        table.secret_tasks |= card.is_secret << count
        if wants_hardest and not card.is_barred and card.cost >= hardest:
            table.hardest_tasks = (table.hardest_tasks if card.cost == hardest else 0) | 1 << count
            hardest = card.cost
        count, difficulty = count + 1, difficulty - card.cost
        if not difficulty or count == _MOST_DRAWN:
            break
    table.tasks = table.goal_tasks = (1 << count) - 1
    table.to_predict, table.subject = table.predicting_tasks, NO_CARD
    table.may_pass = table.owners == DRAFT and count < size(table.pickers)
    if table.owners == FREE:
        table.to_answer = 0
