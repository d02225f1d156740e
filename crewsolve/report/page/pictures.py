"""A goal as a small picture: a row of glyphs that the scripts draw. People's own tasks get one too."""

from collections.abc import Iterator
from typing import assert_never

from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card, Suit
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    ANYONE,
    COMMANDER,
    OTHERS,
    OWNER,
    AllOf,
    AnyOf,
    Balance,
    Cards,
    Compare,
    Count,
    Goal,
    KeepsLead,
    Leads,
    LongestRun,
    Measure,
    Order,
    Relation,
    TrickIs,
    Tricks,
    Who,
    measures_in,
)
from crewsolve.model.tasks import Prediction, TaskCard
from crewsolve.report.page.shapes import GlyphData, Shape

Picture = list[GlyphData]

_MOST_SHOWN = 5  # Of cards or tricks, each on its own.
_RELATIONS = {Relation.MORE: ">", Relation.FEWER: "<", Relation.SAME: "="}
_COLOUR_CARDS = frozenset(Card) - ROCKETS


def task_picture(card: TaskCard, seats: int, prediction: int | None = None) -> Picture:
    if card.predicts:
        told = _glyph("said" if card.predicts is Prediction.OPEN else "secret")
        return [told, _sign(f"={'?' if prediction is None else prediction}"), _glyph("trick")]
    return _picture(card.goal, seats)


def _glyph(shape: Shape, text: object = "", suit: str = "") -> GlyphData:
    return {"shape": shape, "text": str(text), "suit": suit, "struck": False}


def _sign(text: str) -> GlyphData:
    return _glyph("sign", text)


def _span(low: int, high: int) -> str:
    return f"{low}\N{EN DASH}{high}"


def _picture(goal: Goal[Who], seats: int) -> Picture:
    match goal:
        case AllOf():
            compared = [
                each for part in goal.goals if isinstance(part, Compare) for each in measures_in(part)
            ]
            # Beside "as many pink as yellow", "a pink card" would read as a third term.
            parts = [part for part in goal.goals if part not in [Count(each, 1) for each in compared]]
            return [glyph for part in parts for glyph in _picture(part, seats)]
        case AnyOf():
            first, *others = (_picture(part, seats) for part in goal.goals)
            shared = int(first[0]["shape"] == "sign" and all(each[0] == first[0] for each in others))
            return first + [glyph for each in others for glyph in (_sign("/"), *each[shared:])]
        case Count():
            return _player(goal.measure.who) + _count(goal, seats)
        case Compare():
            left, right = _measure(goal.left, seats), _measure(goal.right, seats)
            rival = _player(goal.right.who)
            right = rival if rival and left == right else rival + right
            return [*_player(goal.left.who), *left, _sign(_RELATIONS[goal.relation]), *right]
        case Balance():
            return [_glyph("crew"), *_measure(goal.measure, seats), _sign(f"±{goal.max_lead}")]
        case KeepsLead():
            return [_glyph("trick", 1), _sign(">"), _glyph("crew")]
        case Order():
            return [*_faces(frozenset([goal.first])), _sign("→"), *_faces(frozenset([goal.second]))]
        case _:
            assert_never(goal)


def _player(who: Who) -> Picture:
    if who is OWNER:
        return []
    return [_glyph("captain")] if who == COMMANDER else [_glyph("crew", "Σ" * (who in (OTHERS, ANYONE)))]


def _count(goal: Count[Who], seats: int) -> Picture:
    measure, low, high = goal.measure, goal.low, goal.high
    glyphs = _measure(measure, seats)
    if isinstance(measure, LongestRun) and high is None and 0 < low <= _MOST_SHOWN:
        return glyphs * low
    if isinstance(measure, LongestRun) and high is not None and not low and high < _MOST_SHOWN:
        return [*glyphs * high, *_struck(glyphs)]
    if high == 0:
        return _struck(glyphs)
    if isinstance(measure, Cards) and low == len(measure.cards) <= _MOST_SHOWN:
        return [_glyph("card", card.rank, card.name[0]) for card in sorted(measure.cards)]
    numbered = measure.kind.at if isinstance(measure, Tricks) else None
    if high is None and (low == len(numbered) if numbered else low == 1 and _is_one_thing(measure)):
        return glyphs
    if high is None:
        return [_sign(f"≥{low}"), *glyphs]
    return [_sign(f"={low}" if low == high else _span(low, high) if low else f"≤{high}"), *glyphs]


def _is_one_thing(measure: Measure[Who]) -> bool:
    """Several faces with no number before them would ask for all of them."""
    return not isinstance(measure, Cards | Leads) or len(_faces(measure.cards)) == 1


def _struck(glyphs: Picture) -> Picture:
    return [each | {"struck": each["shape"] not in ("sign", "lead")} for each in glyphs]


def _measure(measure: Measure[Who], seats: int) -> Picture:
    match measure:
        case Cards():
            return _faces(measure.cards)
        case Leads():
            return [_glyph("lead"), *_faces(measure.cards)]
        case LongestRun():
            return [_glyph("run")]
        case Tricks():
            return [_glyph("trick")] if measure.kind == ANY_TRICK else list(_trick(measure.kind, seats))
        case _:
            assert_never(measure)


def _trick(kind: TrickIs, seats: int) -> Iterator[GlyphData]:
    numbers = sorted(kind.at or (), key=lambda number: (number < 0, number))
    if len(numbers) > 3 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        yield _glyph("trick", _span(numbers[0], numbers[-1]))
    else:
        yield from (_glyph("trick", "last" if number == -1 else number) for number in numbers)
    if not kind.at and not kind.won_with:
        yield _glyph("trick", "…" * bool(kind.not_at))
    for face in _faces(kind.won_with or frozenset()):
        yield face | {"shape": "winner"}
    for cards in kind.holds, kind.catches, kind.ends_with:
        yield from _faces(cards or frozenset())
    if kind.only:
        yield from (_sign("all"), *_faces(kind.only, merged=True))
    if kind.has_sum:
        sums = kind.sums(seats)
        if kind.sum_at_least and kind.sum_at_most:
            yield _sign(f"Σ{_span(sums.start, sums.stop - 1)}")
        else:
            yield _sign(f"Σ≥{sums.start}" if kind.sum_at_least else f"Σ≤{sums.stop - 1}")
    if kind.same_count:
        yield from (*_faces(kind.same_count[0]), _sign("="), *_faces(kind.same_count[1]))


def _faces(cards: frozenset[Card], *, merged: bool = False) -> Picture:
    """A face for each whole suit, for each whole rank, and for each other card."""
    whole = [SUIT_CARDS[suit] for suit in Suit if SUIT_CARDS[suit] <= cards]
    left = cards.difference(*whole)
    ranks = [rank for rank in range(1, 10) if {each for each in _COLOUR_CARDS if each.rank == rank} <= left]
    single = [card for card in sorted(left) if card in ROCKETS or card.rank not in ranks]
    numbers = list(map(str, ranks))
    if len(ranks) > (1 if merged else 3) and len(ranks) == ranks[-1] - ranks[0] + 1:
        numbers = [_span(ranks[0], ranks[-1])]
    numbers = {"13579": ["odd"], "2468": ["even"]}.get("".join(numbers), numbers)
    faces = [_glyph("card", "", min(suit).name[0]) for suit in whole]
    faces += [_glyph("card", number) for number in numbers]
    faces += [_glyph("card", card.rank, card.name[0]) for card in single]
    return faces if len(faces) <= _MOST_SHOWN else [*faces[: _MOST_SHOWN - 1], _sign("…")]
