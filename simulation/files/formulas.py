"""Keeps a spreadsheet from taking users' text in a CSV file for a formula."""

import re

# Where the list separator is a semicolon, a spreadsheet starts a cell after each, and sees no
# quotes round a line break.
_FORMULA_START = re.compile(r'(^|[;\r\n])(?=[ \t"]*[=+\-@])')


def defused(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", text)
