"""Saying why a file is not TOML, from what is on the line at which it goes wrong."""

import re
import tomllib

from searoom.rulesets.core.errors import ScenarioError

_CURLY = "\N{LEFT SINGLE QUOTATION MARK}-\N{DOUBLE LOW-9 QUOTATION MARK}«»"
_VALUE_STARTS = r"[=\[,] *"
#: Patterns for the line, each with its advice. In the line, \0 stands for quoted text, and \1 for a null character.
_CAUSES = (
    (r"^```", "Take out the lines of backticks that were pasted with it."),
    (r"^{\\rtf", "It was saved as rich text. Save it again as plain text."),
    (r"^(<{7}|={7}|>{7})", "That line is left from a merge. Keep one version, and take out the marks."),
    (r"\x01", "Save it again as plain text, with the encoding UTF-8."),
    (
        r"[^\S \t\r]|[\u200b-\u200f\ufeff]",
        "That line holds a no-break or invisible space, as pasted text can. Retype it.",
    ),
    (f'{_VALUE_STARTS}[{_CURLY}]|".*[{_CURLY}]', 'That line has curly quotes. Type straight ones, like "CR90 A".'),
    (
        f"{_VALUE_STARTS}[\u2010-\u2015\u2212]",
        "That line has a dash in place of a minus sign. Type a hyphen, like -90.",
    ),
    (r"^\s*(//|;)", "Start a comment with #."),
    (r"^\s*\[", "A header has matching brackets and a line to itself, like [[ships]] or [figures]."),
    (r"^\s*[\w -]+:", "Put = between a key and its value, like speed = 2."),
    (r"^\s*[\w-]+( +[\w-]+)+ *=", "A key has no spaces. Join its words with _, like defense_tokens."),
    (r"= *$", "That key has no value. Give it one, or take the line out."),
    (f'{_VALUE_STARTS}"', "Text on that line has an opening quote and no closing one."),
    (r"= *(?i:true|false|yes|no) *$", "Write true or false, in small letters."),
    (r"= *-?\d+,\d+ *$", "Write a number with a decimal point, like 12.5, and a pair in brackets, like [600, 200]."),
    (r"=[^\[{]*,", "Put a list in square brackets, like at = [600, 200]."),
    (f"{_VALUE_STARTS}-?(0\\d|\\.\\d|\\d+\\.(?!\\d))", "Write a number with no 0 in front, like 45, or else like 0.5."),
    (r"[\d\0] +[-\d\0][\d.]* *[],]", "Put a comma between the items of a list, like [600, 200]."),
    (f"{_VALUE_STARTS}-?[\\d.]+ *[^\\d\\s.,\\]}}]", 'Put a number with its unit in straight quotes, like "31 cm".'),
    (f"{_VALUE_STARTS}(?!true|false)[^\\W\\d]\\w*\\b(?! *=)", 'Put text in straight quotes, like type = "CR90 A".'),
    (r"^[^=]*\w[^=]*$", "Each line is a key and its value, like speed = 2. Start a comment with #."),
)


def not_toml(error: tomllib.TOMLDecodeError) -> ScenarioError:
    """Make the error for text that could not be parsed."""
    return ScenarioError(f"it is not valid TOML: {str(error)[:200]}.", _advice(error))


def _advice(error: tomllib.TOMLDecodeError) -> str:
    if re.search("Cannot overwrite|twice|Duplicate", error.msg):
        return "A key is given twice. Head each piece and each order with double brackets, like [[ships]]."
    line = error.doc.split("\n")[error.lineno - 1][:500]
    if "\\" in line and re.search("Unescaped|hex", error.msg):
        return 'Write a path with forward slashes, like "photos/table.jpg".'
    bare = re.sub(r'"[^"]*"', "\0", line.replace("\0", "\1")).partition("#")[0]
    unclosed = "A list or a table on that line, or just above it, lacks a comma or its closing bracket."
    if "Unclosed" in error.msg and "=" not in bare:
        return unclosed
    causes = (advice for pattern, advice in _CAUSES if re.search(pattern, bare))
    return next(
        causes, unclosed if "[" in bare or "Unclosed" in error.msg else "Check that line, and the one above it."
    )
