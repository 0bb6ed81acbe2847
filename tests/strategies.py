"""Hypothesis strategies shared by the tests."""

from hypothesis import strategies as st

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.settings import settings_of


def _values(setting):
    if setting.options:
        return st.sampled_from(list(setting.options))
    if isinstance(setting.value, bool):
        return st.booleans()
    if setting.whole:
        return st.integers(int(setting.low), int(setting.high))
    return st.floats(setting.low, setting.high).map(lambda value: round(value, 2))


@st.composite
def house_rules(draw, book, most_numbers=6):
    """A copy of the rules model `book` with any switches flipped and a few numbers changed."""
    settings = list(settings_of(book))
    numbers = [setting for setting in settings if not setting.options]
    chosen = [setting for setting in settings if setting.options]
    chosen += draw(st.lists(st.sampled_from(numbers), max_size=most_numbers))
    rules = book
    for setting in chosen:
        data = table = rules.model_dump()
        *tables, leaf = setting.key.split(".")
        for name in tables:
            table = table[name]
        table[leaf] = draw(_values(setting))
        try:
            rules = book.read(data)
        except InvalidInputError:
            continue  # Tables whose rows must stay in order refuse some changes.
    return rules
