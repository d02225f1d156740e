"""Whether an attempt is one that the game allows."""

from collections import Counter

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import CHALLENGE_DECK, ROCKETS, Card, card_list
from crewsolve.model.choices import drawable_cards, legal_splits, open_splits, split_of
from crewsolve.model.conditions import DealtTo, WinsTricks
from crewsolve.model.game import Game
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.radio import radio_faults
from crewsolve.support.errors import BadInput, Field

_OWNER_RULES = {
    Owners.DRAFT: "The commander picks first, then everyone clockwise, one task at a time.",
    Owners.DECISION: "All tasks go to one player, who is not the commander.",
    Owners.DISTRIBUTION: "Nobody may have two tasks more than anyone else.",
}


def validate(attempt: Attempt) -> None:
    """Raise BadInput at the first fault. Faults in the recorded cards, checked last, raise IllegalPlay."""
    _check_hands(attempt)
    _check_players(attempt)
    _check_jarvis(attempt)
    _check_mission(attempt)
    _check_tasks(attempt)
    _check_roles(attempt)
    _check_pass(attempt)
    _check_draw(attempt)
    for index, signal in enumerate(attempt.radio):
        check_seat(attempt, signal.seat, ("radio", index))
    _check_tricks(attempt)


def warnings(attempt: Attempt) -> list[str]:
    """Slips in a valid attempt that change no verdict."""
    found = radio_faults(attempt)
    if all(task.owner is not None for task in attempt.tasks) and split_of(attempt) not in legal_splits(
        attempt
    ):
        found.insert(0, f"No legal draft gives these owners. {_OWNER_RULES[attempt.rules.owners]}")
    return found


def check_distress_is_open(attempt: Attempt) -> None:
    """Raise BadInput unless the crew can still send the distress signal."""
    if attempt.tricks or attempt.distress:
        done = "Cards are already played" if attempt.tricks else "A pass is already recorded"
        raise BadInput(
            f"{done}, so the distress signal cannot be chosen now.",
            hint="Leave out --distress, or give the deal as it was dealt.",
        )


def check_seat(attempt: Attempt, seat: int, field: Field) -> None:
    if not 0 <= seat < attempt.seats:
        raise BadInput(f"There is no seat {seat}.", hint=f"Seats are 0 to {attempt.seats - 1}.", field=field)


def tokens_hint(rules: Mission) -> str:
    if not rules.tokens:
        return "It has no tokens."
    return f"Its tokens are: {' '.join(rules.tokens)}. Each follows its card, as in G4({rules.tokens[0]})."


def _check_hands(attempt: Attempt) -> None:
    if not 3 <= attempt.seats <= 5:
        hint = "Two players give JARVIS the third hand, as its piles: JARVIS: P3/B4 G2/Y1 ..."
        raise BadInput(f"The game needs 3 to 5 hands, not {attempt.seats}.", hint=hint, field=("hands",))
    if attempt.players and len(attempt.players) != attempt.seats:
        raise BadInput(
            f"There are {len(attempt.players)} names for {attempt.seats} hands.", field=("players",)
        )
    if attempt.challenge and attempt.seats != 3:
        raise BadInput("The challenge variant is played with three hands.", field=("variant",))
    missing = attempt.deck.difference(*attempt.hands)
    nobody_holds = f"Nobody holds {card_list(missing)}." if missing else ""
    holders: dict[Card, int] = {}
    for seat, hand in enumerate(attempt.hands):
        for card in sorted(hand):
            if card not in attempt.deck:
                hint = "It has no green cards and no R1."
                raise BadInput(f"{card} is not in the challenge variant.", hint=hint, field=("hands", seat))
            if holders.setdefault(card, seat) != seat:
                cause = f"{card} is dealt twice, to {attempt.name(holders[card])} and {attempt.name(seat)}."
                raise BadInput(cause, hint=nobody_holds, field=("hands", seat))
    sizes = [len(hand) for hand in attempt.hands]
    each, extra = divmod(len(attempt.deck), attempt.seats)
    if missing:
        seat = sizes.index(min(sizes))
        hint = f"{attempt.name(seat)} has only {sizes[seat]} cards."
        if missing == attempt.deck - CHALLENGE_DECK and attempt.seats == 3:
            hint = "If this is the challenge variant, say so: variant: challenge"
        raise BadInput(nobody_holds, hint=hint, field=("hands", seat))
    if min(sizes) != each:
        long, short = sizes.index(max(sizes)), sizes.index(min(sizes))
        raise BadInput(
            f"{attempt.name(long)} has {sizes[long]} cards and {attempt.name(short)} has {sizes[short]}.",
            hint=f"Each hand has {each} cards" + (f", but one has {each + 1}." if extra else "."),
            field=("hands", long),
        )


def _check_players(attempt: Attempt) -> None:
    names = [name.strip().casefold() for name in attempt.players]
    for seat, name in enumerate(names):
        if not name:
            raise BadInput(f"Seat {seat} has an empty name.", field=("players", seat))
        if name in names[:seat]:
            raise BadInput(f"Two players are called {attempt.players[seat]}.", field=("players", seat))


def _check_jarvis(attempt: Attempt) -> None:
    if not attempt.jarvis:
        return
    seat, covers = attempt.jarvis
    if attempt.seats != 3:
        raise BadInput("JARVIS plays only with two players, as the third hand.", field=("jarvis",))
    check_seat(attempt, seat, ("jarvis", "seat"))
    hand, piles = attempt.hands[seat], 5 if attempt.challenge else 7
    if len(hand) != 2 * piles:
        raise BadInput(f"JARVIS needs {2 * piles} cards, not {len(hand)}.", field=("hands", seat))
    if Card.R4 in hand:
        raise BadInput(
            "JARVIS is never dealt R4.", hint="One of the players holds it.", field=("hands", seat)
        )
    in_piles, held = Counter([*covers, *covers.values()]), Counter(hand)
    if stray := in_piles - held:
        raise BadInput(
            f"{card_list(stray)} is not JARVIS's, or lies in two piles.", field=("jarvis", "covers")
        )
    if loose := held - in_piles:
        hint = f"There are {piles} piles, each a face-up card on a face-down one."
        raise BadInput(
            f"No pile of JARVIS's holds {card_list(loose)}.", hint=hint, field=("jarvis", "covers")
        )


def _check_mission(attempt: Attempt) -> None:
    """Check that the mission can be played at this table."""
    rules, total = attempt.rules, attempt.total_tricks
    if len(rules.roles) > attempt.seats - (not rules.commander_takes_role):
        raise BadInput(f"There are too few players for the roles of {rules.title}.", field=("mission",))
    for condition in rules.conditions:
        player = getattr(condition, "player", None)
        if isinstance(player, DealtTo) and player.card not in attempt.deck:
            raise BadInput(f"The mission names {player.card}, which is not in this deck.", field=("mission",))
        if isinstance(condition, WinsTricks) and (far := max(map(abs, condition.tricks))) > total:
            raise BadInput(f"The mission needs {far} tricks, but this deal has {total}.", field=("mission",))


def _check_tasks(attempt: Attempt) -> None:
    for index, (card, owner, token) in enumerate(attempt.tasks):
        field, earlier = ("tasks", index), attempt.tasks[:index]
        if card in ROCKETS:
            raise BadInput(f"{card} is a rocket, and no task is.", hint="Pink is P.", field=field)
        if card not in attempt.deck:
            raise BadInput(f"The challenge variant has no task {card}.", field=field)
        if any(task.card is card for task in earlier):
            raise BadInput(f"{card} is a task twice.", hint="There is one task card of each.", field=field)
        if token and any(task.token is token for task in earlier):
            raise BadInput(f"Token {token} is used twice.", hint="There is one of each token.", field=field)
        if owner is not None:
            check_seat(attempt, owner, field)
    if attempt.mission:
        _check_tasks_fit_mission(attempt)
    elif not attempt.tasks:
        raise BadInput("There is nothing to win.", hint="Give tasks, or a mission.", field=("tasks",))
    if open_tasks := [index for index, task in enumerate(attempt.tasks) if task.owner is None]:
        if attempt.tricks:
            cause = f"Task {attempt.tasks[open_tasks[0]].card} has no owner, yet cards are played."
            raise BadInput(cause, hint="Say whose task it is.", field=("tasks", open_tasks[0]))
        if not open_splits(attempt):
            hint = _OWNER_RULES[attempt.rules.owners]
            raise BadInput("No legal draft completes these owners.", hint=hint, field=("tasks",))


def _check_tasks_fit_mission(attempt: Attempt) -> None:
    rules = attempt.rules
    if len(attempt.tasks) != rules.tasks:
        raise BadInput(
            f"The number of tasks in {rules.title} is {rules.tasks}, not {len(attempt.tasks)}.",
            hint="Check the mission, or leave it out to solve just these tasks.",
            field=("tasks",),
        )
    hint = tokens_hint(rules)
    for index, task in enumerate(attempt.tasks):
        if task.token and task.token not in rules.tokens:
            cause = f"Token {task.token} on {task.card} is not in {rules.title}."
            raise BadInput(cause, hint=hint, field=("tasks", index))
    for token in rules.tokens:
        if all(task.token is not token for task in attempt.tasks):
            raise BadInput(f"No task has token {token} of {rules.title}.", hint=hint, field=("tasks",))


def _check_roles(attempt: Attempt) -> None:
    rules = attempt.rules
    for role, seat in attempt.roles.items():
        field = ("roles", role)
        if role not in rules.roles:
            hint = f"Its roles are: {', '.join(rules.roles)}." if rules.roles else "It has no roles."
            raise BadInput(f"There is no role {role!r} in {rules.title}.", hint=hint, field=field)
        check_seat(attempt, seat, field)
        if seat == attempt.commander and not rules.commander_takes_role:
            raise BadInput(f"{attempt.name(seat)} is the commander, who cannot be {role!r}.", field=field)
        if list(attempt.roles.values()).count(seat) > 1:
            hint = "Each role goes to a different player."
            raise BadInput(f"{attempt.name(seat)} has two roles.", hint=hint, field=field)
    if attempt.tricks and (unfilled := [role for role in rules.roles if role not in attempt.roles]):
        cause = f"Nobody has the role {unfilled[0]!r}, yet cards are played."
        hint = f"Say who has it, under 'roles:', as in '{unfilled[0]}: NAME'."
        raise BadInput(cause, hint=hint, field=("roles",))


def _check_pass(attempt: Attempt) -> None:
    if not attempt.distress:
        return
    cards = attempt.distress.cards
    if len(cards) != attempt.seats:
        cause = f"The distress pass has {len(cards)} cards for {attempt.seats} hands."
        raise BadInput(cause, hint="Everyone passes one card.", field=("distress",))
    for seat, card in enumerate(cards):
        passes, field = f"{attempt.name(seat)} passes {card}", ("distress", "cards", seat)
        if card not in attempt.hands[seat]:
            raise BadInput(f"{passes} but was not dealt it.", hint="Give hands before the pass.", field=field)
        if card in ROCKETS:
            raise BadInput(f"{passes}, but rockets may not be passed.", field=field)
        if attempt.jarvis and card in attempt.jarvis.covers.values():
            raise BadInput(f"{passes}, which is face down.", field=field)


def _check_draw(attempt: Attempt) -> None:
    if attempt.draw is None:
        if attempt.rules.draw and len(attempt.tricks) > 1:
            cause = f"Play goes past trick 1 of {attempt.rules.title}, but the draw is not given."
            raise BadInput(cause, hint="Add the draw: the card taken from each player.", field=("tricks", 1))
        return
    if not attempt.rules.draw:
        raise BadInput("A draw is given, but the mission has none.", field=("draw",))
    if len(attempt.draw) != attempt.seats:
        cause = f"The draw has {len(attempt.draw)} cards for {attempt.seats} hands."
        raise BadInput(cause, hint="One card is taken from each.", field=("draw",))
    for seat, options in enumerate(drawable_cards(attempt.with_plays([]))):
        if attempt.draw[seat] not in options:
            cause = f"{attempt.draw[seat]} cannot be drawn from {attempt.name(seat)}."
            raise BadInput(cause, hint=f"These can: {card_list(options)}.", field=("draw", seat))


def _check_tricks(attempt: Attempt) -> None:
    for index, trick in enumerate(attempt.tricks):
        fewest = 1 if index == len(attempt.tricks) - 1 else attempt.seats
        if not fewest <= len(trick) <= attempt.seats:
            raise BadInput(
                f"Trick {index + 1} has {len(trick)} cards for {attempt.seats} hands.",
                hint="Only the last trick may be incomplete.",
                field=("tricks", index),
            )
    if attempt.tricks:
        Game(attempt)
