"""The Challenge System's worked examples. The stories are fixed; every result is the engine's."""

from markupsafe import Markup

from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import (
    Actor,
    Attempt,
    Contest,
    MishapsRules,
    sample_abilities,
    sample_characters,
)
from flashpoint_engine.mishaps.actor import tally
from flashpoint_engine.mishaps.contest import Side, bidding
from flashpoint_engine.mishaps.scores import level_of, written
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import tag

ABILITIES = sample_abilities()
VESPER, GRUB, NETTLE, LIBRARIAN = sample_characters()


def _upshot(text: str) -> Markup:
    return tag("p", tag("strong", text))


def which_ability(edition: Edition) -> Markup:
    ways = {
        "Flatter him": "Schmoozing",
        "Guess what he wants": "Mindgames",
        "Say she is with the band": "Bullshitting",
        "Show her fangs": "Looming",
    }
    rows = (
        (way, name, written(VESPER.score(edition.rules.mishaps, ABILITIES, name)))
        for way, name in ways.items()
    )
    return parts.example(
        "Not on the list",
        tag(
            "p", "Vesper the vampire wants to get past a doorman. What she does picks the ability."
        ),
        parts.table("Four ways in", ["She could", "Ability", "Her Score"], rows),
    )


def derived(edition: Edition) -> Markup:
    total = tally(edition.rules.mishaps, VESPER.actor(ABILITIES, "Bullshitting"))
    sources = listed(
        f"{ABILITIES.primary[n].name} {VESPER.scores[n]}" for n in ABILITIES.sources("Bullshitting")
    )
    return parts.example(
        "How well does Vesper lie?",
        tag("p", f"A good lie takes charm and a feel for the listener. Vesper has {sources}."),
        parts.steps(total.steps),
        _upshot(f"She writes {written(total.value)} beside Bullshitting."),
    )


def levels_compared(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    scores = {who.name: who.score(rules, ABILITIES, "Heaving") for who in (NETTLE, VESPER, GRUB)}
    rows = ((name, written(score), level_of(rules, score).name) for name, score in scores.items())
    return parts.example(
        "Who carries the piano?",
        tag("p", "A gremlin, a vampire and a troll each look up their Level in Heaving."),
        parts.table("Heaving", ["Neighbour", "Score", "Level"], rows),
    )


def player_limit(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    score, most = GRUB.score(rules, ABILITIES, "Heaving"), rules.player_scores.highest
    room = (
        f"His player may raise it as far as {most}, which is {level_of(rules, most).name}."
        if score < most
        else f"A player's limit is {most}, so he can go no higher."
    )
    return parts.example(
        "As strong as a troll can get",
        tag("p", f"Grub has Heaving {written(score)}. {room}"),
        tag(
            "p",
            f"The giant next door belongs to the GM, who gives her Heaving {3 * most}. "
            f"That is {level_of(rules, 3 * most).name}.",
        ),
    )


def setting_the_challenge(edition: Edition) -> Markup:
    locks = {"A bathroom bolt": 1, "A bicycle lock": 3, "A front door": 6, "A bank vault": 20}
    rows = (
        (lock, score, level_of(edition.rules.mishaps, score).name) for lock, score in locks.items()
    )
    return parts.example(
        "Four locks",
        tag("p", "For each lock, the GM asks: how good at Fiddling is someone who can open this?"),
        parts.table("The GM's answers", ["Lock", "Challenge Score", "Level"], rows),
    )


def _attempt(
    rules: MishapsRules, title: str, story: str, attempt: Attempt, if_won: str, if_lost: str
) -> Markup:
    answer = attempt.answer(rules)
    # The chapter comes to Grit last, so earlier examples keep quiet about it.
    steps = (step for step in answer.steps if attempt.grit or step.rule != "M8")
    return parts.example(
        title,
        tag("p", story),
        parts.steps(steps),
        _upshot(if_won if answer.success else if_lost),
    )


def _tries(actor: Actor, challenge: int, **circumstances: object) -> Attempt:
    return Attempt.read({**dict(actor), **circumstances, "challenge": challenge})


def result(edition: Edition) -> Markup:
    return _attempt(
        edition.rules.mishaps,
        "Locked out",
        "Nettle the gremlin has lost her keys again. She tries Fiddling on her own front door.",
        _tries(NETTLE.actor(ABILITIES, "Fiddling"), 6),
        "Click. She is in, and she will be every time.",
        "The lock holds, and it will every time.",
    )


def advantages(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    steps = rules.advantage_steps
    return _attempt(
        rules,
        "The gas inspector",
        "Vesper uses Bullshitting to get invited in. She has a clipboard, which the GM rates "
        f"+{steps.first}, and a real uniform, worth +{steps.second}.",
        _tries(VESPER.actor(ABILITIES, "Bullshitting"), 11, advantages=(steps.first, steps.second)),
        "“You had better come in,” says the owner.",
        "The owner asks why she is calling at midnight.",
    )


def upshift(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    tools = rules.advantage_steps.first
    return _attempt(
        rules,
        "All the time in the world",
        f"Nettle is locked in a bank for the weekend, with good tools (+{tools}). Two whole days "
        "of Fiddling with the vault are worth an Upshift.",
        _tries(NETTLE.actor(ABILITIES, "Fiddling"), 20, advantages=(tools,), upshifts=1),
        "On Sunday night the vault swings open.",
        "On Monday morning the vault is still shut.",
    )


def downshift(edition: Edition) -> Markup:
    return _attempt(
        edition.rules.mishaps,
        "No time at all",
        "Nettle is at her own front door again, but with seconds to spare before next door's "
        "werewolf reaches her. That is a Downshift.",
        _tries(NETTLE.actor(ABILITIES, "Fiddling"), 6, downshifts=1),
        "She slams the door on his nose.",
        "She is still fumbling when he arrives, wanting his ball thrown.",
    )


def grit(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    pool = rules.grit.pool
    paid = max(payment for payment in rules.grit.payments if payment <= pool)
    left = f"He has {counted(pool - paid, 'point')} of Grit left."
    return _attempt(
        rules,
        "The bus",
        f"A bus has parked on Grub's lunch. He has {pool} Grit, and puts {paid} into Heaving.",
        _tries(GRUB.actor(ABILITIES, "Heaving"), 40, grit=paid),
        f"He lifts the bus, and says sorry to the passengers. {left}",
        f"The bus stays where it is. {left}",
    )


_NAMES: dict[Side, str] = {"initiator": VESPER.name, "defender": LIBRARIAN.name}
_OVERDUE_BOOK = Contest(
    initiator=VESPER.actor(ABILITIES, "Bullshitting"),
    defender=LIBRARIAN.actor(ABILITIES, "Mindgames"),
)
_ENDINGS = {
    "initiator": "Mrs Amenhotep believes her, and cancels the fine.",
    "defender": "Mrs Amenhotep is not fooled, and starts adding up the fine.",
    "stalemate": "Neither gives way, and the queue grows longer.",
}


def _contest(rules: MishapsRules, title: str, story: str, contest: Contest) -> Markup:
    answer = contest.answer(rules)
    return parts.example(
        title, tag("p", story), parts.steps(answer.steps), _upshot(_ENDINGS[answer.winner])
    )


def contest(edition: Edition) -> Markup:
    return _contest(
        edition.rules.mishaps,
        "The overdue book",
        "Vesper swears that she returned a library book in 1897. That is Bullshitting, and she "
        "is the initiator. Mrs Amenhotep, the librarian, defends with Mindgames.",
        _OVERDUE_BOOK,
    )


def contest_downshift(edition: Edition) -> Markup:
    return _contest(
        edition.rules.mishaps,
        "The fire alarm",
        "Vesper tries again during a fire drill. Mrs Amenhotep, who is very flammable, has only "
        "a moment to think, and takes a Downshift.",
        _OVERDUE_BOOK.but(defender=_OVERDUE_BOOK.defender.but(downshifts=1)),
    )


def raising(edition: Edition) -> Markup:
    bids = bidding(edition.rules.mishaps, _OVERDUE_BOOK)
    rows = (
        (
            f"{_NAMES[bid.side]} " + ("passes" if bid.grit is None else f"goes to {bid.grit} Grit"),
            *(written(bid.standing.tallies[side].value) for side in _NAMES),
        )
        for bid in bids
    )
    return parts.example(
        "Neither will back down",
        tag("p", "Back to the first argument. This time, whoever is behind raises if it helps."),
        parts.table(
            "Totals after each turn", ["Turn", *_NAMES.values()], rows, class_="fp-numbers"
        ),
        _upshot(_ENDINGS[bids[-1].standing.winner]),
    )
