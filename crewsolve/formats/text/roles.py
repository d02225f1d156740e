"""Who has the mission's roles: "chosen: East", "West is sick", "Anna takes the first four, Ben the last"."""

import re
from collections.abc import Sequence

from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.lexicon import Lexicon, read_literal
from crewsolve.formats.text.lines import excerpt, trimmed
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import PUNCTUATION, Word, Words, before_first, has, kind_at, only, without
from crewsolve.model.mission import Mission, Owners
from crewsolve.support.errors import BadInput

_CUES = {
    "chosen": r"chos|choos|choice|pick|sick|\bill\b|krank|volunteer|nominat|designat|appoint|select"
    r"|\brole|special|no tricks?|any tricks?|(?:one|1|single) trick|first and (?:the )?last"
    r"|(?:not|n't|never) (?:allowed |supposed |permitted )?(?:to )?(?:win|take)",
    "first": r"\b(?:first|1st|early|opening|erste)|\b1 ?(?:-|–|to) ?4\b",
    "last": r"\b(?:last|final|letzte)",
}
_AGREED = re.compile(r"(?i)\b(?:agreed|decided)\b")
_MIDDLE = r"\bmiddle"
_OPEN = re.compile(r"(?i)|[-–—?]+|open|none|nobody|keine")


class RoleReader:
    def __init__(
        self, lexicon: Lexicon, players: Players, mission: Mission | None, findings: Findings
    ) -> None:
        self.lexicon, self.players, self.findings = lexicon, players, findings
        self.mission = mission or Mission()
        self.roles: dict[str, int] = {}

    def read(
        self, labelled: Sequence[Statement], prose: Sequence[Statement], first_play: int
    ) -> dict[str, int]:
        """`labelled` are lines such as "chosen: East". Prose after `first_play` only fills a gap."""
        for statement in labelled:
            with self.findings.at(statement.line):
                self._add_labelled(statement)
        for statement in prose:
            if statement.number < first_play or len(self.roles) < len(self.mission.roles):
                with self.findings.at(statement.line):
                    self._add_prose(statement)
        if len(self.roles) < len(self.mission.roles):
            self._refuse_unused_names(prose)
        return self.roles

    def _add_labelled(self, statement: Statement) -> None:
        label, _, value = map(trimmed, statement.line.text.partition(":"))
        role, words = read_literal(label) or label.lower(), self.lexicon.words(value, statement.line.speaker)
        if len(only(words, Kind.NAME)) > 1:
            self._add_prose(statement._replace(words=self.lexicon.words(statement.line.text)))
        elif name := self.lexicon.find(value) or next((word.name for word in only(words, Kind.NAME)), None):
            self._give(role, name, statement)
        elif not _OPEN.fullmatch(value):
            raise self.players.nobody(value)

    def _add_prose(self, statement: Statement) -> None:
        words, roles = statement.words, self.mission.roles
        if has(words, Kind.CARD):  # Of a hand only what stands around the cards counts.
            words = without(words, Kind.CARD, Kind.COUNT)
        names = _candidates(words) or [Word(Kind.NAME, "", -1, name=statement.subject)] * bool(
            statement.subject
        )
        is_agreed = has(words, Kind.ROLES) or _AGREED.search(statement.text)
        if not names or (has(words, Kind.ASIDE) and not is_agreed):
            return
        text = statement.line.text[: words[-1].end]
        for name in only(words, Kind.NAME):  # A name gives no cue.
            text = text[: name.start] + "_" * len(name.text) + text[name.end :]
        text = text[words[0].start :]
        is_label = [word.kind for word in words[1:3]] == [Kind.COLON, Kind.NAME] and len(words) == 3
        is_spare = self.mission.owners is Owners.DECISION or self.mission.silent_player
        if (
            is_label
            and words[0].text.lower() in _CUES
            and words[0].text.lower() not in roles
            and not is_spare
        ):
            self._give(words[0].text.lower(), names[0].name, statement)  # The check of roles refuses it.
        elif len(roles) == 1:
            cue = _CUES["chosen"] if roles[0] == "chosen" else rf"\b{re.escape(roles[0])}\b|\brole"
            if (found := re.search(cue, text, re.IGNORECASE)) and not has(words, Kind.PLAYERS) > has(
                words, Kind.ROLES
            ):
                at = words[0].start + found.start()
                is_choosing = bool(
                    re.match(
                        r"(?i)(?:chose|chooses|pick(?:s|ed)|nominate[sd]|select(?:s|ed)) (?!by|as|to)",
                        text[found.start() :],
                    )
                )
                later = [name for name in names if name.start > at]
                earlier = [name for name in names if name.start < at]
                self._give(
                    roles[0],
                    (later[0] if later and (is_choosing or not earlier) else earlier[-1]).name,
                    statement,
                )
        elif roles:
            cues = {role: _CUES.get(role, rf"\b{re.escape(role)}\b") for role in roles} | {"": _MIDDLE}
            said = sorted(
                (found.start(), role) for role, cue in cues.items() for found in re.finditer(cue, text, re.I)
            )
            order = list(dict.fromkeys(role for _, role in said))
            if order[-1:] == [""] and len(names) >= len(order) - 1:
                order = order[:-1]
                names = names[: len(order)]
            if len(order) == len(names):
                for role, name in zip(order, names, strict=True):
                    if role:
                        self._give(role, name.name, statement)

    def _give(self, role: str, name: str, statement: Statement) -> None:
        seat = self.players.seat(name)
        if self.roles.setdefault(role, seat) != seat:
            raise BadInput(f"The role {excerpt(role)} is given twice.", hint="Keep one of them.")
        self.findings.places["roles", role] = statement.line.place
        self.findings.used.add(statement.number)

    def _refuse_unused_names(self, prose: Sequence[Statement]) -> None:
        """An open role is the solver's to fill, so a line that may have filled it must not be passed over."""
        role = next(role for role in self.mission.roles if role not in self.roles)
        for statement in prose:
            names = _candidates(statement.words)
            is_hand = has(statement.words, Kind.CARD, Kind.REST)
            is_unused = statement.number not in self.findings.used and not is_hand
            if is_unused and names and len(without(statement.words, *PUNCTUATION)) > 1:
                cause = (
                    f"This may say who has the role {role!r} of {self.mission.title}, but it is not clear."
                )
                self.findings.fault(
                    statement.line, cause, f"Write '{role}: {names[0].text}', or begin the line with #."
                )
                return


def _candidates(words: Words) -> list[Word]:
    """The names, less the commander's where it is given as such."""
    kept = without(words, *PUNCTUATION)
    names = [
        word
        for index, word in enumerate(kept)
        if word.kind is Kind.NAME
        and kind_at(kept, index + 1) is not Kind.COMMANDER
        and (kind_at(kept, index - 1) is not Kind.COMMANDER or kind_at(kept, index - 2) is Kind.NAME)
    ]
    is_only_name = len(only(kept, Kind.NAME)) == 1 and has(
        before_first(kept[::-1], Kind.NAME), Kind.TOKEN, Kind.TRICK
    )
    return only(kept, Kind.NAME) if is_only_name else names
