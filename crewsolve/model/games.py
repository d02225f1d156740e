"""The two games. They share the deck and the tricks; what differs beside the missions is here."""

import re
from collections.abc import Iterable
from enum import StrEnum

# Deep Sea's word for each of Planet Nine's, in which all text is first written.
_DEEP_SEA_WORDS = {
    "rocket": "submarine",
    "commander": "captain",
    "radio": "sonar",
    "JARVIS": "Tonoja",
}
_DEEP_SEA_WORDS |= {old.capitalize(): new.capitalize() for old, new in _DEEP_SEA_WORDS.items()}


class Edition(StrEnum):
    """Which game of The Crew is played."""

    PLANET_NINE = "planet-nine"
    DEEP_SEA = "deep-sea"

    @property
    def full_name(self) -> str:
        return "Mission Deep Sea" if self is Edition.DEEP_SEA else "The Quest for Planet Nine"

    @property
    def robot(self) -> str:
        """The third hand of a game for two."""
        return self.says("JARVIS")

    def says(self, text: str, users_text: Iterable[str] = ()) -> str:
        """Text in this game's words. Players' names and other `users_text` in it stay as they are."""
        if self is Edition.PLANET_NINE:
            return text
        kept = "|".join(map(re.escape, sorted(filter(None, users_text), key=len, reverse=True))) or "(?!)"
        pattern = rf"(?<!\w)(?:{kept})(?!\w)|(?<![\w-])({'|'.join(_DEEP_SEA_WORDS)})(?=s?\b)"
        return re.sub(pattern, lambda found: _DEEP_SEA_WORDS.get(found[1], found[0]), text)


PLANET_NINE, DEEP_SEA = Edition
