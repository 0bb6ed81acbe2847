"""The three actions as cards, to pick face down at a real table."""

from markupsafe import Markup

from flashpoint_engine.challenge import ACTIONS, Action, Check, resolve
from flashpoint_engine.core.words import signed
from flashpoint_engine.edition import Edition
from flashpoint_widgets.ui.glossary import terms
from flashpoint_widgets.ui.html import tag
from flashpoint_widgets.ui.paper import ruled


def _card(edition: Edition, action: Action, side: str) -> Markup:
    rules = edition.rules.challenge
    (term,) = (
        t for t in terms(edition.rules) if t.game == "challenge" and t.word == action.title()
    )
    rows = []
    for other in ACTIONS:
        ours, theirs = resolve(rules, action, other, Check("party"))[:2]
        rows.append(
            (other.title(), *(signed(change) if change else "–" for change in (ours, theirs)))
        )
    return tag(
        "article",
        tag("p", side, class_="fp-label"),
        tag("h1", action.title()),
        tag("p", term.meaning.text[0].upper(), term.meaning.text[1:]),
        ruled(["Win the check against", "You", "They"], rows),
    )


def action_cards(edition: Edition) -> Markup:
    cards = (_card(edition, each, side) for side in ("Party", "Opposition") for each in ACTIONS)
    return tag("div", cards, class_="fp-action-cards")
