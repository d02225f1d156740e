"""The words that people use for the parts of a record. A new word for a known thing needs only this file."""

import re
from enum import Enum, auto

from crewsolve.model.attempt import Position
from crewsolve.model.cards import Suit
from crewsolve.model.tasks import Token


class Kind(Enum):
    """What a word or phrase stands for."""

    NAME, ME, CARD, SUIT, NUMBER, TOKEN, POSITION, REST = (auto() for _ in range(8))
    MISTYPED = auto()  # It looks like a card, and is none.
    ITEM = auto()  # The number of a list's item.
    MISSION, ATTEMPT, TRICK, COUNT = (auto() for _ in range(4))  # Phrases that hold a number.
    HANDS, TASKS, OPEN, DISTRESS, DRAW, RADIO, TRICKS, ROLES, PLAYERS, NOTES = (auto() for _ in range(10))
    COMMANDER, CHALLENGE, RESULT, UNORDERED, FACE_UP, FACE_DOWN, OVER, UNDER = (auto() for _ in range(8))
    HOLDS, TAKES, MUST_WIN, GIVES, GETS, PLAYS, LEADS, LED_BY, TO_PLAY = (auto() for _ in range(9))
    WINS, WON_BY, LOST, DONE = (auto() for _ in range(4))
    TO, FROM, LEFT, RIGHT, CLOCKWISE, ANTICLOCKWISE, BEFORE, AFTER, YES, NO, ALL = (auto() for _ in range(11))
    ASIDE = auto()  # What follows did not happen, or is no play: "should have", "still holds".
    COMMA, BREAK, SLASH, DASH, COLON, STOP, BRACKET, END_BRACKET, BRACE, END_BRACE = (
        auto() for _ in range(10)
    )
    FILLER, OTHER = auto(), auto()


SUITS = {
    word: suit
    for suit, words in {
        Suit.PINK: "p m pi pk pnk pink pinks red reds magenta purple rot rosa rose roze "
        "🩷 💗 💖 💓 🌸 🔴 ❤ 🟥 🟣 💜 🟪",
        Suit.BLUE: "b bl blu blue blues blau bleu azul blauw 🔵 💙 🩵 🟦 🔷 🔹",
        Suit.GREEN: "g gr gn grn green greens grün gruen grun vert verde groen 🟢 💚 🟩",
        Suit.YELLOW: "y ye yl yel ylw yellow yellows ge gelb jaune amarillo geel 🟡 💛 🟨",
        Suit.ROCKET: "r ro rk rkt rkts roc rocket rockets black blk trump trumps sub submarine "
        "rakete raketen schwarz trumpf fusée cohete raket 🚀 ⚫ 🖤 ⬛",
    }.items()
    for word in words.split()
}
# These are rockets only in a file that has them among other cards: T2 can also be trick 2.
ROCKET_LETTERS = "tkxs"

NAMES_THAT_ARE_WORDS = ("Drew", "Rosa", "Rose", "Von", "An", "Lo")

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
_GERMAN = "erst zweit dritt viert fünft sechst siebt acht neunt zehnt"  # The stems of its ordinals.
_VALUES = {
    **{word: value for words in (_NUMBERS, _ORDINALS) for value, word in enumerate(words.split(), 1)},
    **{stem + end: value for value, stem in enumerate(_GERMAN.split(), 1) for end in ("e", "en", "er", "es")},
    **{"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50},
    **{"single": 1, "double": 2, "triple": 3, "quadruple": 4, "quad": 4},
}
_RANK = "|".join(_NUMBERS.split()[:9])
_N = rf"(?:[0-9]{{1,9}}|(?:twenty|thirty|forty)(?:[ -](?:{_RANK}))?|fifty|{_NUMBERS.replace(' ', '|')})"
_NTH = (
    rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th)|{_ORDINALS.replace(' ', '|')}|(?:{_GERMAN.replace(' ', '|')})e[nrs]?)"
)
_NO = r"(?:(?:no|nr|num|number|nummer|n°)\.?[ :]*)?#? ?"
_TRICK = "(?:trick|round|stich|runde|turn|baza|pli|slag)"
_WHOSE = r"(?:my|his|her|their|\w+'s)"
_ARROW = "(?:arrow|chevron|pfeil)"

POSITIONS = {
    # "Top", "middle" and "bottom" say where the radio token lies on the card.
    Position.HIGHEST: "highest|high|hi|top|biggest|höchste[rns]?|[↑⬆]",
    Position.LOWEST: "lowest|low|lo|bottom|smallest|niedrigste[rns]?|[↓⬇]",
    Position.ONLY: "only(?: one)?|single(?:ton)?|sole|lone|middle|einzige[rns]?",
}

# The first that matches counts, so a phrase comes before its words.
_PHRASES: list[tuple[Kind, str]] = [
    (Kind.OTHER, r"(?-i:[OD]'[A-Z])[^\W\d_]+"),
    (
        Kind.MISSION,
        rf"(?:mis+i?[oó]n|missie|level|lvl|quest|stage|scenario)(?: was| is)?[ :=,;.|_-]*{_NO}{_N}"
        rf"(?! (?:tasks|players))|{_NTH} (?:mission|level)|(?:mission|level) ?\({_NO}{_N}\)"
        r"|crew (?:#|n[or]\.? ?)[0-9]{1,2}|^(?:the |die )?crew [0-9]{1,2}(?=$|[,(]| [-–(|/])",
    ),
    (
        Kind.ATTEMPT,
        rf"(?:attempt|try|game|deal|versuch|spiel)[ :]*{_NO}{_N}(?: ?(?:of|/) ?[0-9]+)?(?! ?[pbgyr]\b)"
        rf"|(?:{_NTH}|next|another|new) (?:attempt|try|go|game|deal|versuch)|[0-9]+\. versuch"
        rf"|{_N} (?:attempts?|tries)|retry|rematch",
    ),
    (Kind.BEFORE, rf"between (?:the )?(?:{_TRICK}s? )?(?:{_NTH}|{_N}) (?:and|&)"),
    (
        Kind.COUNT,
        rf"{_N}[ -]?(?:players?|people|ppl|handed|spieler|of us|cards|tasks|tricks)|[x×] ?[0-9]{{2}}",
    ),
    (Kind.TRICK, rf"(?:{_TRICK}|rnd|rd|tr)[ ._-]*{_NO}{_N}(?![a-z])|(?:{_NTH}|next|last|final) {_TRICK}"),
    (Kind.TRICK, rf"[0-9]{{1,2}}\. {_TRICK}"),
    (Kind.TAKES, rf"(?:pick(?:s|ed)?|chose|chooses) (?:{_NTH}|last)(?= ?[:,)]| and)|(?:{_NTH}|last) pick"),
    (
        Kind.FILLER,
        r"(?:(?:has|have|had|needs?|needed) to|must) (?:be|come|go)(?: (?:won|taken|played))?|which",
    ),
    (Kind.FILLER, rf"(?:on|to) {_WHOSE} left(?=[,)]? (?:ha[sd]|holds|got|with)\b)|on {_WHOSE} left(?=:)"),
    (Kind.FILLER, r"(?:no|without(?: a)?) (?:order )?(?:token|marker|order)s?|at (?:first|last)|of course"),
    (
        Kind.TOKEN,
        rf"(?:{_N}|single|double|triple|quad(?:ruple)?|{_NTH})[ -]{_ARROW}s?|{_ARROW}s?[ :]*(?:x ?)?[1-4]?"
        rf"|(?:token|marker|marked|chip|order|priority|prio|number|no\.|nr\.?)[ :=#\"']*(?:[0-9]|{_RANK})"
        rf"|(?:[1-5]|{_RANK})[ -](?:token|marker|chip)|[(\[] *#?[0-9]+\.? *[)\]]|#[0-9]{{1,2}}|[1-5]\u20e3"
        rf"|[>›»](?: *[>›»])*|{_NTH}|omega|[ωΩ]|last|o|zuletzt|letzte[rs]?",
    ),
    (Kind.OTHER, rf"(?<!and )(?<!, )(?:{_RANK}) (?:pinks|reds|blues|greens|yellows|rockets)"),  # A count.
    (Kind.HOLDS, r"(?:left|still) holding"),
    (Kind.OTHER, r"(?:player|seat|spieler|hand) ?[0-9](?![a-z])"),
    (Kind.PLAYERS, r"(?:order )?a?round the table"),
    (Kind.NO, r"not? one|not a single"),
    (Kind.DISTRESS, r"distress(?: signal| call| pass)?|sos|notsignal|notruf|🆘"),
    (
        Kind.OPEN,
        r"open(?: tasks?)?|offen|unassigned|unclaimed|undrafted|not (?:yet )?(?:picked|taken|assigned)",
    ),
    (Kind.TASKS, r"(?:task|aufgabe|auftrag) #?[0-9]{1,2}(?= ?[:.)=–-])"),
    (
        Kind.TASKS,
        r"tasks?(?: cards?)?|objectives?|goals?|targets?|jobs?|assignments?|draft"
        r"|(?:picks|orders|(?:order )?tokens)(?= ?:)|(?:(?<=both )|(?<=all ))orders|hand-?over"
        r"|aufgaben?|aufträge|auftrag|tareas?|tâches?|opdrachten|🎯",
    ),
    (Kind.GIVES, r"hand(?:ed|s)(?: it)? (?:over|on)|handed|hands(?= .{2,16} to )"),
    (Kind.TRICKS, r"(?:cards?|tricks?) played|on the table|game ?play|play-by-play|what happened"),
    (
        Kind.HANDS,
        r"(?:(?:left[ -]?over|remaining|dealt|starting|unplayed) )?(?:hands?|cards)"
        r"(?: (?:left(?: over)?|as dealt|dealt))?"
        r"|left[ -]?overs?|remaining|left in hands?|still in hands?|deal|holdings?|end ?game"
        r"|hände|handkarten|karten|restkarten"
        r"|(?:(?<='s )|(?<=jarvis )|(?<=jarvis' ))(?:piles|stacks|columns)",
    ),
    (
        Kind.DRAW,
        r"draws?|drawn|drew|swap(?:s|ped)?|exchanged?|pull(?:s|ed)(?= after| from)"
        r"|stole|steals?|gezogen|zieht|zog",
    ),
    (
        Kind.RADIO,
        r"radio(?:ed|s)?|comms?|communicat(?:e[sd]?|ions?)|signal(?:s|l?ed)?|show(?:s|ed|n)?|sonar|hints?"
        r"|funk(?:t|te)?|kommunikation|zeigt|📡|📻",
    ),
    (Kind.TRICKS, r"tricks?|rounds?|moves|log|stiche?|runden|verlauf|spielverlauf"),
    (Kind.ROLES, r"roles?|chosen|sick|ill|volunteer(?:s|ed)?|nominated|designated|appointed|krank"),
    (Kind.ROLES, r"commander'?s (?:decision|choice|pick|distribution)"),
    (Kind.ANTICLOCKWISE, r"(?:counter|anti)[ -]?clockwise|ccw|gegen den uhrzeigersinn"),
    (Kind.CLOCKWISE, r"clockwise|cw|(?:im )?uhrzeigersinn"),
    (
        Kind.UNORDERED,
        r"(?:any|no particular|unknown|random|not in(?: play)?) order|unordered"
        r"|order (?:unknown|unsure|forgotten)"
        r"|(?:forg[eo]t|(?:can'?t|don'?t) (?:remember|recall|know)|not sure (?:of|about))(?: the)? order",
    ),
    (Kind.PLAYERS, r"players|seating|seated|seats|sitting|sat|(?:turn|seat|table) order|spieler|sitzordnung"),
    (Kind.NOTES, r"(?:notes?|comments?|remarks?|nb|ps|rules?|conditions?|notiz(?:en)?)(?= ?(?::|$))"),
    (Kind.COMMANDER, r"commander|captain|cmdr?|cdr|capt|[ck]omm?andant(?:in|e)?|kapitän|👑|\(c\)|\[c\]"),
    (Kind.CHALLENGE, r"challenge"),
    (Kind.RESULT, r"result|outcome|ergebnis"),
    (Kind.FACE_UP, r"face[ -]?up|up|visible|showing|top row|oben"),
    (Kind.FACE_DOWN, r"face[ -]?down|down|hidden|underneath|covered|bottom row|verdeckt|unten"),
    (Kind.REST, r"rest|everything else|remainder|all (?:the )?other cards|whatever(?:'s| is| was) left"),
    (
        Kind.MUST_WIN,
        r"(?:must|(?:has|have|had|needs?|needed) to) (?:win|take|get|collect)|needs?|needed|muss",
    ),
    (Kind.HOLDS, r"(?:start(?:s|ed)|began|left|ended(?: up)?) with"),
    (Kind.TO_PLAY, r"to (?:play|move)|turn|am zug"),
    (Kind.LED_BY, r"led by|leader|(?:on )?lead(?= ?[:=])|to lead(?= ?:)|ausspiel"),
    (
        Kind.LEADS,
        r"(?:to |on )?leads?|led|open(?:s|ed)|start(?:s|ed)?|beg[ia]ns?|spielt aus|beginnt|eröffnet",
    ),
    (Kind.WON_BY, r"(?:won|taken)[ ,;]+by|winner|(?:goes|went) to|gewonnen[ ,;]+von|geht an|gewinner|🏆"),
    (Kind.WINS, r"w[io]ns?|success(?:ful)?|victory|accomplished|made it|gewinnt|gewonnen|geschafft"),
    (Kind.LOST, r"lost|los(?:es?|s)|fail(?:s|ed|ure)?|game over|bust(?:ed)?|verloren|gescheitert"),
    (Kind.DONE, r"done|completed?|fulfilled|erledigt|[✓✔✅]"),
    (
        Kind.PLAYS,
        r"(?:had|has|have) to(?: play)?|play(?:s|ed)?|follow(?:s|ed)?|discard(?:s|ed)?|dump(?:s|ed)?"
        r"|thr[eo]ws?|trumped|ruff(?:s|ed)?|puts?|drop(?:s|ped)?|duck(?:s|ed)?|add(?:s|ed)|answer(?:s|ed)"
        r"|exit(?:s|ed)|continue[sd]|cashe[sd]|return(?:s|ed)|(?:went|goes|came|comes) (?:up|in|back) with"
        r"|spielte?|legte?|sticht",
    ),
    (Kind.HOLDS, r"has|have|had|holds?|held|dealt|hat|hatte"),
    (Kind.TAKES, r"takes?|took|taken|pick(?:s|ed)?|cho(?:se|oses?)|grab(?:s|bed)|drafted|owner|nimmt|nahm"),
    (Kind.GIVES, r"gives?|gave|given|pass(?:es|ed|ing)?|sen[dt]s?|gibt|gab"),
    (Kind.GETS, r"gets?|got|receive[sd]?|assigned|bekommt|bekam"),
    (
        Kind.ASIDE,
        r"(?:sh|c|w)ould(?:n'?t|'ve)?|e\.g\.?|for example|such as|means"
        r"|might|if|instead|rather|why|maybe|can(?!'t)|still|kept|keeps?"
        r"|reveal(?:s|ed|ing)?|uncover(?:s|ed|ing)?|flip(?:s|ped)?|(?:turns|turned) (?:up|over)|hätte",
    ),
    (Kind.POSITION, "|".join(POSITIONS.values())),
    (Kind.OVER, r"on top of|on|over|atop|above|covers|covering|hides|hiding|auf|über"),
    (Kind.UNDER, r"under|beneath|below|unter"),
    (Kind.TO, r"<?[-=–—]+>+|<-+|[→⇒➡➔➜←]|to|an(?= )"),
    (Kind.FROM, r"from|von"),
    (Kind.LEFT, r"left|links"),
    (Kind.RIGHT, r"right|rechts"),
    (Kind.BEFORE, r"before|prior to|ahead of|pre|vor"),
    (Kind.AFTER, r"after(?:wards)?|post|nach(?! (?:links|rechts))"),
    (Kind.YES, r"yes|true|used|active|ja"),
    (
        Kind.NO,
        r"no|not|none|nothing|nobody|never|without|false|off|void|empty|n/a|[a-z]+n't|didnt|keine?|nein|leer",
    ),
    (Kind.ALL, r"all|both|everything|alle|beide"),
    (Kind.ME, r"i(?:'[a-z]+)?|me|my|mine|myself|ich"),
    (Kind.NUMBER, rf"[0-9]+\u20e3?|{_RANK}"),
    (Kind.COMMA, r"[,&+]|and|und|plus|then|dann"),
    (
        Kind.FILLER,
        r"the|(?-i:a)(?= )|of|is|was|were|are|be|as|with|for|by|in|at|it|its|it's|so|also|too|just|now|we"
        r"|us|our|he|she|they|his|her|their|them|who|that|this|next|finally|card|suit|colou?r|value|rank"
        r"|token|marker|chip|direction|richtung|name(?= ?:)"
        r"|circle|heart|square|der|die|das|den|dem|mit|ist|als|nach|'s",
    ),
    (Kind.FILLER, r"(?<=[^\W\d_])\.{2,}(?= (?-i:[a-z]))"),
    (Kind.BREAK, r"[;|·•]|//"),
    (Kind.SLASH, r"/"),
    (Kind.DASH, r"[-–—]+|(?<= )\.{2,}(?= )"),
    (Kind.COLON, r"[:=]"),
    (Kind.STOP, r"[.!]+(?= |$)"),
    (Kind.BRACKET, r"[(\[]"),
    (Kind.END_BRACKET, r"[)\]]"),
    (Kind.BRACE, r"\{"),
    (Kind.END_BRACE, r"\}"),
    (Kind.CARD, r"\?"),
    (Kind.OTHER, r"[^\W\d_]+"),
]
_WORD_END = r"(?!(?<=[^\W\d_])[^\W\d_]|(?<=[0-9])[0-9])"
PHRASE = re.compile("|".join(f"({pattern}){_WORD_END}" for _, pattern in _PHRASES), re.IGNORECASE)
PHRASE_KINDS = [kind for kind, _ in _PHRASES]  # By the number of the group of PHRASE, less one.


def number_in(phrase: str) -> int | None:
    """The first number in a phrase, in digits or in words."""
    if digits := re.search("[0-9]+", phrase):
        return int(digits[0][:9])
    return sum(_VALUES.get(word, 0) for word in re.findall("[a-zü]+", phrase.lower())) or None


def token_of(phrase: str) -> Token | None:
    """The token that a phrase of that kind names, if the game has it."""
    number, arrows = number_in(phrase), len(re.findall("[>›»]", phrase)) + phrase.count("»")
    if re.search(_ARROW, phrase.lower()):
        arrows = number or 1
    typed = ">" * min(arrows, 5) if arrows else Token.OMEGA if number is None else str(number)
    return Token(typed) if typed in list(Token) else None


def position_of(phrase: str) -> Position:
    return next(
        position for position, words in POSITIONS.items() if re.fullmatch(words, phrase, re.IGNORECASE)
    )
