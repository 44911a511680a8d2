"""Headings and footnotes: the rows of a paste that give no hand a pay.

Such a row may say what a bare number means. It never changes a pay that is written as odds.
"""

import re
from collections.abc import Iterator

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import listed
from threecard.text.paytables.lines import Paytable
from threecard.text.paytables.tokens import OTHER_HANDS, Token, Tokenizer, of_kind

ODDS = re.compile(r"(?i)\d ?(to|for|[:/-]) ?[12]\b(?![:/-]\d)")
CONDITION = re.compile(
    r"(?i)\b(only|unless|except\w*|provided|dealer|doubled?|tripled?|twice"
    r"|half|halved|reduced|multiplied|commission|suited|spades|hearts|diamonds|clubs|red|black)\b"
)

_STAKE = r"(?:(?:the|your|an?|original|initial) )*(?:stake|bet|wager)s?"
_MEANING = re.compile(
    rf"(?i)(?P<to>(?<!\d )(?<!\d)\bto[ -]1\b|{_STAKE} (?:is |are )?(?:also )?"
    r"(?:returned|not included)|(?:(?:do |does )?(?:not|don't|doesn't) includ\w+|exclud\w+"
    rf"|plus(?= your)) {_STAKE})"
    rf"|(?P<for>(?<!\d )(?<!\d)\bfor[ -]1\b(?! (?:bet|wager|stake))|decimal odds"
    rf"|includ\w+ {_STAKE}|{_STAKE} (?:is |are )?(?:included|not returned))"
    r"|(?:^|\b(?:per|for|on) (?:an? |each |every )?|(?<=hand ))[$€£]?(?P<stake>\d{1,4})"
    r"(?: credits?| coins?)? (?:bet|wager(?:ed)?|staked?)\b|\bper [$€£]?(?P<per>\d{1,4})\b"
)
_WORDS = {"to", "for"}
_ABOUT_THE_STAKE = re.compile(r"(?i)\b(?:(?:in|ex)clu|returned|total return|gross)")
_PLAIN_WORDS = re.compile(
    r"(?i)all|shown|listed|above|below|amounts?|figures|prizes?|winnings|based|quoted|stated|basis"
    r"|note|well|total|side|winning|outcome|combinations|probability|envy"
)
_ABOUT_PAYS = re.compile(r"(?i)\b(pay|paid|win|odds|prize|award)")
_STATISTIC = re.compile(
    r"(?i)(?=.*\b(?:edge|advantage|return|rtp|payback|hit \w+|deviation|std|variance|total)\b)"
    r".*(?:%|\d[.,]\d\d|\d{5})"
)
_LIMIT = re.compile(r"(?i)\b(?:(?:min|max)(?:imum)?|limits?|capped|aggregate)\b")
_CAP = re.compile(r"(?i)\b(?:max\w*|aggregate) (?:\w+ )?(?:pay|win|prize)|capped|limited to")
# Dates, telephone numbers, the age of entry, and the numbers of titles and sections.
_OTHER_NUMBERS = re.compile(
    r"(?i)(?:\d\d?[./-]\d\d?[./-]|\d\d?,? (?:[a-z]+ )?)?\b20(?!00)[0-4]\d\b(?:[./-]\d\d?){0,2}"
    r"(?: \d\d?:\d\d)?|\b1-8\d\d-\S+|\b(?:18|19|21)\+(?!\d)|(?:(?<=plus bonus)|(?<=card bonus)) \d$"
    r"|(?:§|\b(?:rule|step|section)) ?\d[\w.]*"
)
# Rules of the main game, which signs print beside every paytable.
_MAIN_GAME = re.compile(
    r"(?i)\W*(?:(?:the )?dealer (?:must have|must qualify with|qualifies with|plays with|needs) "
    r"(?:an? )?\w+[ -]high(?: or (?:better|higher))?(?: to (?:qualify|play|open))?|ties push"
    r"|aces? (?:can be|may be|is|are|counts?) high or low|malfunction voids all pays and plays"
    r"|only the (?:highest|best) hand (?:is paid|pays)"
    r"|(?:the )?pair plus(?: side)?(?: bet)? (?:pays|wins) (?:on|with) a pair or better"
    r"|(?:ante|play)(?: (?:and|&) play)?(?: bets?)?(?: pays?)?\W+(?:1 ?(?:to|:) ?1|even money))\W*"
)


def is_remark(tokenizer: Tokenizer, row: str) -> bool:
    """Say whether a row has no hand, and no number that could be a pay."""
    tokens = tokenizer.tokens(row)
    if _MAIN_GAME.fullmatch(row):
        return True
    if any(hand.value != OTHER_HANDS for hand in of_kind(tokens, "hand")):
        return False
    if (_STATISTIC.match(row) or _LIMIT.search(row)) and not ODDS.search(row):
        return bool(of_kind(tokens, "unknown"))
    rest = "\t".join(_MEANING.sub("", cell) for cell in _OTHER_NUMBERS.sub("", row).split("\t"))
    tokens = tokenizer.tokens(rest)
    pays = [pay for pay in of_kind(tokens, "pay") if pay.value]
    if not of_kind(tokens, "unknown"):
        # A dash alone is a cell of a table that was pasted a cell to a row.
        return not pays and not of_kind(tokens, "hand") and bool(tokens or rest != row)
    return all(_is_in_a_sentence(pay, tokens) and not _ABOUT_PAYS.search(row) for pay in pays)


def _is_in_a_sentence(number: Token, tokens: list[Token]) -> bool:
    return number.value.isdigit() and number not in (tokens[0], tokens[-1]) and len(tokens) > 5


def remark_notes(headings: list[str], footnotes: list[str]) -> Iterator[str]:
    """Yield a note for a cap or another footnote on the pays. A condition on them is refused."""
    for remark in headings + footnotes:
        is_about_pays = _ABOUT_PAYS.search(remark)
        condition = CONDITION.search(remark)
        if _MAIN_GAME.fullmatch(remark):
            continue
        if condition and (is_about_pays or remark in footnotes or condition[0].lower() == "only"):
            raise doubtful(remark, condition[0])
        if _CAP.search(remark):
            yield f"comes with {quoted(remark)}. A cap is a rule of the table: set max-win."
        elif is_about_pays and remark in footnotes and not _MEANING.search(remark):
            yield f"was read without the remark {quoted(remark)}."


def doubtful(row: str, words: str) -> PaytableError:
    """Return the refusal of a row whose words might make a pay another one."""
    advice = "A cap is the rule max-win" if _LIMIT.search(words) else "Remove it if it does not"
    return PaytableError(
        f"In {quoted(' '.join(row.split()))}, {quoted(words)} is not understood, "
        f"and may change a pay. {advice}."
    )


def meaning_of_numbers(
    table: Paytable, title: str, remarks: list[str]
) -> tuple[str | None, str | None]:
    """Return whether bare numbers are `to` or `for`, and the stake that they are paid on.

    A column's own title decides, or else the remarks do. Either answer is None if nothing says.
    """
    own = _statements(table, [title])
    others = _statements(table, remarks)
    word = _agreed(own & _WORDS or others & _WORDS)
    return word, _agreed(own - _WORDS or others - _WORDS)


def _statements(table: Paytable, remarks: list[str]) -> set[str]:
    """Return the words and the stakes that are stated. A clause that says more is refused."""
    said = set()
    for clause in map(str.strip, re.split(r"[\t()*;]|\. ", "\t".join(remarks))):
        rest = _MEANING.sub("", clause)
        if _ABOUT_THE_STAKE.search(rest):
            raise doubtful(clause, rest)
        for match in _MEANING.finditer(clause):
            for token in of_kind(Tokenizer(table).tokens(rest), "unknown", "other bet"):
                if not _PLAIN_WORDS.fullmatch(token.value):
                    raise doubtful(clause, token.value)
            said.add(match["stake"] or match["per"] or str(match.lastgroup))
    return said


def _agreed(said: set[str]) -> str | None:
    if len(said) > 1:
        raise PaytableError(
            f"The text gives its numbers two meanings, {listed(map(repr, sorted(said)))}. "
            "Write each pay as odds, such as '40 to 1'."
        )
    return min(said, default=None)
