"""Hypothesis strategies shared by the tests."""

from hypothesis import strategies as st

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.settings import settings_of
from flashpoint_engine.wargame.traits.conditions import When
from flashpoint_engine.wargame.traits.effects import KINDS, Effect, Stats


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


TRAIT_NAMES = ("Alpha", "Beta", "Gamma")
_CONDITIONS = {key: list(part.options) for key, part in When.parts().items()} | {
    "within": [6, 12],
    "enemy_has": TRAIT_NAMES,
}


def _some_effect(random, rules):
    kind = random.choice(list(KINDS))
    effect = {
        "add": {"add": {s: random.choice([-2, -1, 1]) for s in random.sample([*Stats.parts()], 3)}},
        "reroll": {
            "roll": random.choice(["hit", "hit", "wound", "wound", "morale", "reserves"]),
            "reroll": random.choice(["failures", "failures", "successes"]),
        },
        "save": {"save": random.randint(2, 6)},
        "ignore": {"ignore": random.sample([*Effect.parts()["ignore"].options], 2)},
    }.get(kind) or {key: value for key, value in KINDS[kind].example.items() if key != "faces"}
    if (die := KINDS[kind].die(Effect.read(effect))) and random.random() < 0.7:
        effect["faces"] = random.sample(range(1, rules.die(die) + 1), 2)
    if random.random() < 0.25:
        effect["on"] = "enemy"
    if random.random() < 0.3:
        key = random.choice([key for key in _CONDITIONS if key != "range" or kind != "add"])
        effect["when"] = {key: random.choice(_CONDITIONS[key])}
    return effect


def with_some_traits(random, rules, **given):
    """`rules` with a trait for each of TRAIT_NAMES. `given` lists possible bearers."""
    traits = [
        {
            "name": name,
            "effects": [_some_effect(random, rules) for _ in range(random.randint(1, 4))],
            "aura": random.choice([None, None, 6]),
            **{key: random.sample(names, (len(names) + 2) // 3) for key, names in given.items()},
        }
        for name in TRAIT_NAMES
    ]
    return rules.but(traits=traits)
