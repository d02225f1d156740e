"""An empty attempt to fill in."""

from crewsolve.formats.text.lexicon import JARVIS
from crewsolve.formats.text.writer import header_lines, join_blocks, role_text, section
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import deal
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.model.mission import Mission, Sonar

_COMPASS = ("North", "East", "South", "West", "Centre")


def usual_names(players: int, game: Edition = PLANET_NINE) -> tuple[str, ...]:
    """A name for each seat."""
    return ("North", "South", game.robot) if players == 2 else _COMPASS[:players]


def blank_template(
    mission: Mission | None = None,
    players: int = 4,
    *,
    challenge: bool = False,
    game: Edition = PLANET_NINE,
    timer: bool = False,
) -> str:
    """The typed form with the sections that this table needs, and comments on how to fill them in."""
    deal(1, players, 0, challenge=challenge)  # It refuses a table that the game does not allow.
    setup = Attempt((), mission=mission, challenge=challenge, game=game, timer=timer)
    rules, names = setup.rules, usual_names(players, game)
    empty_rows = [(name, "") for name in names]
    tokens = " ".join(f"({token})" for token in rules.tokens)
    blocks = [
        [
            "# Cards: P9 B9 G9 Y9 (pink, blue, green, yellow) and R4 (rocket). P269 is three cards.",
            *([] if mission else ["# Without a mission, the tasks are the whole goal.", "# mission: 8"]),
            *header_lines(setup),
        ],
        [
            "# Clockwise, under any names: as dealt, or as left after the tricks. One may be: rest",
            *([f"# {JARVIS} has piles, face up/face down: P3/B4 G2/Y1 ..."] if players == 2 else []),
            *section("hands:", empty_rows),
            "# With left-over hands, say who was dealt R4.",
            f"# commander: {names[0]}",
        ],
    ]
    if game is DEEP_SEA:
        if rules.difficulty or rules.fixed_tasks or not mission:
            hint = "# By id or in your words: exactly-2-green, no subs. Open tasks have no owner yet."
            blocks.append([hint, *section("tasks:", [*empty_rows, ("open", "")])])
        if mission and rules.sonar is Sonar.UNFAMILIAR:
            blocks[0] += ["# The sonar that was drawn: normal, currents or rapture.", "# sonar: normal"]
    elif rules.tasks or not mission:
        count = f"{rules.tasks} in all. " if mission else ""
        marks = f"Tokens follow their cards: {tokens}. " if tokens else "" if mission else "Tokens: G4(1). "
        hint = f"# {count}{marks}Open tasks have no owner yet."
        blocks.append([hint, *section("tasks:", [*empty_rows, ("open", "")])])
    if rules.roles:
        roles = section("roles:", [(role_text(role), "") for role in rules.roles])
        blocks.append(["# A name for each; leave it empty to let the solver choose.", *roles])
    blocks.append(["# After a distress signal: left or right, and the card each passed.", "# distress: left"])
    if rules.draw:
        blocks.append(["# The card taken from each player after trick 1.", *section("draw:", empty_rows)])
    blocks.append(
        [
            "# One a line, in play order: G9 G1 G4 G8",
            f"# Order unknown: {{G1 G4 G8 G9}} won by {names[0]}. A forgotten card: ?",
            "tricks:",
        ]
    )
    return join_blocks(
        [[game.says(line) if line.startswith("#") else line for line in block] for block in blocks]
    )
