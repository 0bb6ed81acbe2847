"""Labels that say where the reader's numbers differ from a card."""


def changed(label: str, differs: bool) -> str:
    """In the label, since a note that came and went would move the slider that is being dragged."""
    return f"{label} (changed from its card)" if differs else label


def against_card(label: str, value: object, printed: object | None) -> str:
    """`printed` is what the card says, or None if there is no card."""
    return label if printed in (None, value) else f"{label} (card: {printed})"
