"""Numbers as phones and word processors type them."""

import re
import unicodedata

_PLAIN = {
    "-": "\N{MINUS SIGN}\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}",
    '"': "\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}\N{DOUBLE PRIME}",
    "'": "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}\N{PRIME}\N{ACUTE ACCENT}",
    "/": "\N{FRACTION SLASH}\N{DIVISION SLASH}",
    "\N{DEGREE SIGN}": "\N{MASCULINE ORDINAL INDICATOR}\N{RING ABOVE}",
    "": "\N{ZERO WIDTH SPACE}\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}\N{ZERO WIDTH NO-BREAK SPACE}",
}
_MARKS = str.maketrans({mark: plain for plain, marks in _PLAIN.items() for mark in marks})
#: A fraction in one character, or one with raised digits.
_FRACTION = re.compile("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/\N{FRACTION SLASH}]")
#: Before exactly three digits a comma may part thousands, so it is left, and the number is refused.
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)(?!\d{3}(?!\d))|(?<=(?<!\d)0),(?=\d)")


def plain_marks(text: str) -> str:
    """Give text in lower case, with plain dashes, quotes and digits, and single spaces."""
    spaced = _FRACTION.sub(lambda fraction: f" {fraction[0]}", text).translate(_MARKS)
    # Normalising would mangle some marks, and it makes others, so they are translated on both sides of it.
    return " ".join(unicodedata.normalize("NFKC", spaced).translate(_MARKS).lower().split()).replace("''", '"')


def plain_numbers(text: str) -> str:
    """Do the same, and give each number a decimal point or a plain fraction.

    >>> plain_numbers("12½”"), plain_numbers("12-1/2 in"), plain_numbers("30,5 cm"), plain_numbers("90º")
    ('12 1/2"', '12 1/2 in', '30.5 cm', '90°')
    """
    return re.sub(r"(?<=\d)- ?(?=\d+/\d)", " ", _DECIMAL_COMMA.sub(".", plain_marks(text)))
