"""Keeps text as text in a spreadsheet, which would run a cell such as "=1+1" as a formula."""

# Some spreadsheets skip leading blanks, and some read the full-width signs as the plain ones.
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_ERRORS = (
    *("#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"),
    *("#SPILL!", "#CALC!", "#ERROR!"),
)


class BrokenCell(str):
    """A spreadsheet's error value, or a formula that has no saved result."""

    @property
    def is_formula(self) -> bool:
        return self.startswith("=")


def _needs_guard(text: str) -> bool:
    # Apostrophes of the text's own are looked past, so that the guard can be undone exactly.
    rest = text.lstrip("'")
    formula = rest.startswith(("\t", "\r", "\n")) or rest.lstrip().startswith(_FORMULA_SIGNS)
    return formula or rest.strip() in _ERRORS


def safe_cell(text: str) -> str:
    """The text for a CSV cell, behind an apostrophe if it could be taken for a formula."""
    return f"'{text}" if _needs_guard(text) else text


def plain_cell(text: str) -> str:
    """The text that `safe_cell` was given. What it would have guarded against is a BrokenCell."""
    if text.startswith("=") or text.strip() in _ERRORS:
        return BrokenCell(text)
    return text[1:] if text.startswith("'") and _needs_guard(text) else text
