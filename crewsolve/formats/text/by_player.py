"""Play that is noted a line for each player, with that player's cards in the order played."""

from collections.abc import Sequence

from crewsolve.formats.text.findings import Statement
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import has, named_cards, only


def trick_by_trick(statements: Sequence[Statement], hands: Sequence[TypedHand]) -> list[Statement]:
    """The statements with such lines turned into tricks. No trick has two cards of one hand."""
    rows = [each for each in statements if has(each.words, Kind.CARD)]
    by_name = {names[0].name: row for row in rows if len(names := only(row.words, Kind.NAME)) == 1}
    if not hands or len(rows) != len(hands) or set(by_name) != {hand.name for hand in hands}:
        return list(statements)
    own = [len(set(named_cards(by_name[hand.name].words)) & set(hand.named)) for hand in hands]
    lengths = [len(only(row.words, Kind.CARD)) for row in rows]
    if sum(count > 1 for count in own) < len(hands) - 1 or max(lengths) > min(lengths) + 1:
        return list(statements)
    tricks = []
    for index in range(max(lengths)):
        words = []
        for row in (by_name[hand.name] for hand in hands):
            for card in only(row.words, Kind.CARD)[index : index + 1]:
                words += [only(row.words, Kind.NAME)[0], card]
        tricks.append(rows[0]._replace(words=[word._replace(start=at) for at, word in enumerate(words)]))
    return tricks
