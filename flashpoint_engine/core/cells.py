"""Keeps text as text in a spreadsheet, which would run a cell such as "=1+1" as a formula."""

# Some spreadsheets skip leading blanks, and some read the full-width signs as the plain ones.
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _needs_guard(text: str) -> bool:
    # Apostrophes of the text's own are looked past, so that the guard can be undone exactly.
    rest = text.lstrip("'")
    return rest.startswith(("\t", "\r", "\n")) or rest.lstrip().startswith(_FORMULA_SIGNS)


def safe_cell(text: str) -> str:
    """The text for a CSV cell, behind an apostrophe if it could be taken for a formula."""
    return f"'{text}" if _needs_guard(text) else text


def plain_cell(text: str) -> str:
    """The text that `safe_cell` was given."""
    return text[1:] if text.startswith("'") and _needs_guard(text) else text
