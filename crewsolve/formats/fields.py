"""Typed reading of parsed JSON or TOML, with errors that name the field."""

from collections.abc import Collection
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple, TypeVar

from crewsolve.model.cards import Card
from crewsolve.support.errors import BadInput, Field

Choice = TypeVar("Choice", bound=StrEnum)


def path_text(field: Field) -> str:
    """A field as a reader would write it: tasks[0].card."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in field).lstrip(".")


class Value(NamedTuple):
    """Something parsed but not yet checked, and the path that leads to it."""

    raw: object
    field: Field = ()

    def fault(self, cause: str, hint: str = "") -> BadInput:
        return BadInput(cause, hint=hint, field=self.field)

    def expected(self, what: str, hint: str = "") -> BadInput:
        found = repr(self.raw)
        found = found if len(found) <= 40 else found[:37] + "..."
        return self.fault(f"{path_text(self.field) or 'This'} must be {what}, not {found}.", hint)

    def text(self) -> str:
        if not isinstance(self.raw, str):
            raise self.expected("text")
        return self.raw

    def flag(self) -> bool:
        if not isinstance(self.raw, bool):
            raise self.expected("true or false")
        return self.raw

    def number(self, low: int, high: int) -> int:
        if isinstance(self.raw, bool) or not isinstance(self.raw, int) or not low <= self.raw <= high:
            raise self.expected(f"a whole number from {low} to {high}")
        return self.raw

    def choice(self, options: type[Choice]) -> Choice:
        for option in options:
            if isinstance(self.raw, str | int) and option == str(self.raw).lower().replace(" ", "-"):
                return option
        raise self.expected("one of " + ", ".join(f'"{option}"' for option in options))

    def card(self) -> Card:
        name = self.raw.upper() if isinstance(self.raw, str) else ""
        if name not in Card.__members__:
            raise self.expected("a card", "Cards are P1-P9 (pink), B1-B9, G1-G9, Y1-Y9 and rockets R1-R4.")
        return Card[name]

    def items(self) -> list["Value"]:
        if not isinstance(self.raw, list):
            raise self.expected("a list")
        return [Value(item, (*self.field, index)) for index, item in enumerate(self.raw)]

    def table(
        self, known: Collection[str] | None = None, required: Collection[str] = ()
    ) -> dict[str, "Value"]:
        """The fields of an object. One that is null counts as absent."""
        if not isinstance(self.raw, dict):
            raise self.expected("an object with named fields")
        fields = {key: Value(item, (*self.field, key)) for key, item in self.raw.items()}
        for key, value in fields.items():
            if known is not None and key not in known:
                close = get_close_matches(key, known, n=1)
                hint = f"Did you mean {close[0]!r}?" if close else f"The fields are: {', '.join(known)}."
                raise value.fault(f"There is no field {path_text(value.field)!r}.", hint)
        fields = {key: value for key, value in fields.items() if value.raw is not None}
        for key in required:
            if key not in fields:
                raise self.fault(f"The field {path_text((*self.field, key))!r} is missing.")
        return fields
