"""One setting at a time: its rule's wording follows, and nothing still states the old value."""

import ast
import re
from dataclasses import replace
from functools import cache, lru_cache

import nbformat
import pytest
from markupsafe import Markup

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.games import GAMES
from flashpoint_engine.rules import BOOK_RULES, book_settings, catalogue
from flashpoint_engine.wording import fill, glossary, statement
from flashpoint_widgets import Page
from flashpoint_widgets.figures.book import wording
from flashpoint_widgets.figures.book.rule_cards import changed_wording
from flashpoint_widgets.figures.wargame import wargame_reference
from flashpoint_widgets.publish import search
from flashpoint_widgets.publish.layout import layout
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui.glossary import TermMarker
from flashpoint_widgets.ui.prose import plain, plain_wording, prose, wording_html

D12 = BOOK_EDITION.with_changes({"wargame.morale_dice": "d12"})

# How the book words its own value, wherever the phrase can mean nothing else.
BOOK_WORDS = {
    "base_disposition": r"starts with 6",
    "disposition_per_character": r"1 for each player",
    "ratings.trivial": r"−1 for trivial|trivial \(−1",
    "ratings.mythic": r"4 for mythic|mythic \(4",
    "usual_rounds.most": r"2 to 4",
    "check_die": r"d20|twenty-sided|1 or 20",
    "critical_margin": r"by 10",
    "critical_extra": r"add 1 to your heal|deals 1 more",
    "critical_penalty": r"takes? 1 less|drops by 1|loses 1 more",
    "critical_bonus": r"critical picks|has a choice to make",
    "critical_loser": r"takes? 1 less|spares the winner",
    "ties.both_fortify": r"heals? 1\b",
    "ties.neither_fortifies": r"(both lose|each loses) 1\b|tie costs",
    "healing": r"cannot lift|no higher than it started",
    "level_finish": r"is a draw|result when a challenge ends with equal",
    "costs.minor": r"three quarters",
    "costs.moderate": r"With half",
    "costs.major": r"a quarter",
    "budget": r"\b54\b",
    "rounding": r"round(ed|s it| it) down",
    "levels.advanced": r"Advanced at 8|8 to 15|4 to 7|starts at double|each doubling",
    "player_scores.highest": r"1 to 15|bottom four rungs",
    "advantage_steps.second": r"\+3, \+5",
    "advantages": r"adds? them all",
    "upshift_multiplier": r"doubles? your (total|Score)|double for each|doubled|the doubling",
    "downshift_multiplier": r"doubles? the (Challenge|total|number)|doubles your opp",
    "grit.one_upshift": r"1 point for one|from 1 Grit|payments of 1",
    "grit.two_upshifts": r"3 (points )?for two|costs 3|pay 3",
    "contest_tie": r"to the initiator|starts a Contest. It (normally )?wins",
    "turns": r"8 turns",
    "initiative": r"acts in every round",
    "orders.blitzkrieg.speed": r"\+1 Speed|1 to Speed",
    "orders.mow_em_down.accuracy": r"(have|gives|W3\) is worth) \+1 Accuracy|add 1 to Accuracy",
    "orders.mow_em_down.may_move": r"do not move|and forbids moving|by not moving|down cannot",
    "orders.charge.defence": r"−1 Defence|Defence lost",
    "orders.charge.binds_vehicles": r"ignore Charge|that it ignores",
    "reserves_arrive_on": r"On a 4|roll of 4",
    "reserves_depth": r"6 inches",
    "stances.prone.speed": r"−2 Speed|costs 2 Speed",
    "terrain_speed": r"half as far|halves (a move|the dist)|is halved|half distance|halving",
    "coherency": r"(wider than|gaps? of( more than)?) 2 inches",
    "solo_reach": r"2 inches of a squad",
    "hit_die": r"D6 for (each shot|every Strike)|or lower on a D6",
    "wound_die": r"D6 for each hit",
    "always_hits_from": r"Accuracy of 6",
    "long_range": r"half (of )?its shots|halve the shots|both Accuracy and|shot to halve",
    "long_range_accuracy": r"−1 Accuracy",
    "long_range_shots": r"half (of )?its shots|halve the shots|shot to halve",
    "long_range_least_shots": r"fewer than one|\(at least one",
    "allocation": r"finish off one model|until it is removed",
    "suppression_share": r"more than half",
    "blast_radius": r"within 2 inches of (it|that|the model)",
    "sight": r"(a|touches the|their|model's|straight) lane|never spreads|side of its base",
    "sight_margin": r"2(″| inches) (to either|past|beyond)",
    "sight_arc": r"90°",
    "cover.light_bonus": r"\+1 (for light|against)|light cover(\*\*, worth \+| adds )1",
    "cover.heavy_bonus": r"\+2 (for heavy|against)|heavy cover(\*\*, worth \+| )2",
    "cover.light_from": r"\b10(%| to)",
    "cover.heavy_from": r"\b50(%| to)|49%",
    "cover.hidden_above": r"90%",
    "cover_stacking": r"then add stance|terrain gives it nothing better",
    "charge_reach": r"twice (its|the unit's|over)",
    "melee_wounds": r"Attack (is lower|(is )?below the target's Defence never)",
    "strikes_wound_on.below": r"lower, a hit never|below the target's Defence never",
    "return_strikes": r"that survive|will not hit you",
    "morale_dice": r"two dice|two D6|2D6",
    "heavy_losses": r"half\W* (of )?(its|a squad|their)\S* (starting )?models|in half|half a squad",
    "retreat_speed": r"full Speed",
    "vehicle_damage.cap": r"(more than|limit of) 10\b(?!%)",
    "vehicle_zero": r"to 0 (counts|cripples)",
    "vehicle_hits": r"straight to the damage",
    "objective_reach": r"3 inches",
    "base_size": r"1 inch across",
}


def house_values(setting):
    """Every other reading, or the first nearby number that the rules allow."""
    if setting.options:
        return [option for option in setting.options if option != setting.value]
    if isinstance(setting.value, bool):
        return [not setting.value]
    # A higher roll than "never" is still never.
    steps = (-1,) if "wound" in setting.key and setting.value == 7 else (1, -1)
    for step in steps if setting.high > 2 else (0.1,):
        try:
            BOOK_EDITION.with_changes({setting.key: round(setting.value + step, 2)})
        except InvalidInputError:
            continue
        return [round(setting.value + step, 2)]
    raise AssertionError(setting.key)


@cache
def chapters_prose():
    """Every chapter's Markdown and `page.text`, but for a section that compares both readings."""
    texts = []
    for chapter in chapters().values():
        for cell in nbformat.read(chapter.path, 4).cells:
            if cell.source.startswith("## Two dice, or one?"):
                break
            if cell.cell_type == "markdown":
                texts.append(re.sub(r"```.*?```", "", cell.source, flags=re.DOTALL))
            elif cell.source.startswith("page.text("):
                texts.append(ast.literal_eval(cell.source.removeprefix("page.text")))
    return texts


@lru_cache(maxsize=2)
def on_show(edition):
    texts = [fill(text, edition.rules).text if "{" in text else text for text in chapters_prose()]
    return "\n".join([*texts, *(said.text for _, said in wording.passages(edition))])


@pytest.mark.parametrize("game", GAMES)
def test_each_setting_rewords_its_rule(game):
    for setting in (s for key, s in book_settings().items() if key.startswith(game)):
        book = statement(setting.rule, BOOK_RULES)
        assert setting.key in book.settings
        for value in house_values(setting):
            rules = BOOK_EDITION.with_changes({setting.key: value}).rules
            said = statement(setting.rule, rules).text
            assert said not in (book.text, Edition(rules).original(setting.rule)), setting.key
            assert Edition(rules).original(setting.rule).startswith(book.text)
            never = "_on." in setting.key and value == 7
            if setting.whole and abs(value) > 1 and value < setting.high and not never:
                assert re.search(rf"(?<!\d){abs(value)}\b", said), (setting.key, said)


@pytest.mark.parametrize("name", BOOK_WORDS)
def test_nothing_states_the_old_value(name):
    (setting,) = (s for key, s in book_settings().items() if key.partition(".")[2] == name)
    old = re.compile(BOOK_WORDS[name], re.IGNORECASE)
    assert old.search(on_show(BOOK_EDITION))
    for value in house_values(setting):
        shown = on_show(BOOK_EDITION.with_changes({setting.key: value}))
        assert not old.search(shown)


def test_a_changed_rule_is_marked_and_keeps_its_original():
    assert "House rule" not in wording.rule(BOOK_EDITION, "W26")
    box, _, folded = wording.rule(D12, "W26").partition(Markup("<details"))
    assert "House rule Roll one D12." in plain(box)
    assert "two D6" not in box
    assert "The original rule Roll two D6" in plain(folded)


def test_the_reference_search_and_notes_have_the_words_of_the_box():
    said = plain_wording(statement("W26", D12.rules).text)
    assert said.removesuffix(", and fails if it is higher.") in plain(wargame_reference.sheet(D12))
    assert said in search.index_script(D12)
    assert "lower on a D12" in wording.glossary(D12, "wargame")
    assert "lower on a D12" in prose("Test its Morale.", TermMarker("wargame", D12))

    page = Page("wargame-shooting")
    house = '{"wargame.morale_dice": "d12"}'
    page._receive({"type": "read", "house": house, "units": None, "link": None})
    sent, entries = page.view["wording"], {e.get("id"): e for e in search.entries()}
    assert set(sent) == {"W26", "W26-r1", "W26-q1", "card-W26", "wargame-morale", "wargame-d6"}
    assert sent["W26"] == said
    assert all("wargame.morale_dice" in entries[key]["settings"] for key in sent if key in entries)


def test_a_chapter_may_write_its_own_box(monkeypatch):
    box = '<div class="fp-rule" id="W14">\n\n**W14 To wound.** In my own words.\n\n</div>'
    notebook = {"cells": [{"cell_type": "markdown", "source": box}]}
    assert '<div class="fp-rule" id="W14">' in layout(notebook, "wargame-shooting").body
    assert "two D6" in Page("wargame-morale").notes("W26").value
    monkeypatch.setattr(search, "_source", lambda *_: box)
    assert [e["text"] for e in search.entries() if e.get("id") == "W14"] == ["In my own words."]


def test_the_glossary_is_in_order_and_cites_each_games_own_rules():
    for letter, game in ((each.letter, each.key) for each in GAMES.values()):
        words = [word.casefold() for word in glossary(game)]
        assert words == sorted(set(words))
        for meaning in glossary(game).values():
            cited = re.fullmatch(r".+ \(([^()]+)\)\.", meaning)[1].split(", ")
            assert set(cited) <= {number for number in catalogue() if number[0] == letter}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("{wargame.turns} and {turns}", "8 and 8"),
        ("{base_size:inches}, {costs.minor:share}", "1 inch, three quarters"),
        ("{levels.limited..levels.basic}; {levels.basic..levels.advanced}", "2 or 3; 4 to 7"),
        ("{orders.charge:signed}", "+1 Combat Skill, +1 Attack and −1 Defence"),
        ("{matrix.advance.advance}", "deal 2 and take 1"),
        ("a {turns? changed: b} c {turns? <8: d | >7: e {sight? arc: f} | else: g}.", "a c e."),
        ("a[[, {turns}]].", "a, 8."),
        (r"a | b \{turns\}", r"a | b \{turns\}"),
    ],
)
def test_placeholders(source, words):
    assert fill(source, BOOK_RULES).text == words


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{turn}", "no such setting; did you mean 'turns'"),
        ("{turns.__class__}", "no such setting"),
        ("{turns:inchs}", "no such style"),
        ("{sight:inches}", "only a number"),
        ("{turns..sight}", "only a number"),
        ("{levels..turns}", "between two numbers"),
        ("{sight? lane: a | cone: b}", "use lane, arc, changed or else"),
        ("{sight? lane: a | arc: {nothing}}", "no such setting"),
        ("{sight? a lane}", "condition"),
        ("{sight? lane: a", "never closed"),
        ("a } b", "no brace opens"),
        ("{1 + 1}", "put a setting in braces"),
        ("{sight? lane: " * 99, "deep"),
        pytest.param("a" * 4001, "longer than 4000", id="long"),
    ],
)
def test_a_mistake_in_a_placeholder_is_named(source, cause):
    with pytest.raises(InvalidInputError, match=cause):
        fill(source, BOOK_RULES)


def test_wording_carries_no_html():
    html = wording_html("<script>a</script> ![b](https://example.org/b.png) [c](javascript:d)")
    assert not re.search(r'<script|<img|href="javascript', html)


@pytest.mark.parametrize(
    ("number", "ours"),
    [
        ("W16", "retreats even if it is suppressed"),
        ("W22", "Terrain slows a charge"),
        ("W25", "To leave a fight"),
        ("W27", "close combat never"),
        ("W28", "retreats even if it is suppressed"),
        ("M8", "Spent Grit comes back"),
    ],
)
def test_a_box_states_the_rule_as_it_is_played_with_our_part_marked(number, ours):
    assert ours in BOOK_EDITION.statement(number).text.partition("[Ruling]")[2]


def test_every_ruling_and_question_is_under_its_rule():
    for number, rule in catalogue().items():
        shown = plain(wording.rule(BOOK_EDITION, number)).replace("’", "'")
        assert len(rule.questions) >= 2
        for text in (*(r.text for r in rule.rulings), *(q.answer for q in rule.questions)):
            assert fill(text, BOOK_RULES).text.replace("**", "") in shown, number


def test_a_reworded_rule_loses_the_books_answers_and_keeps_its_rulings():
    mine = replace(BOOK_EDITION, wording={"W22": "Charge as far as you like."})
    shown = plain(wording.rule(mine, "W22"))
    assert "How far can I charge?" not in shown
    assert "as changed by orders and stance" in shown
    assert changed_wording(mine)["W22-q1"] == "Charge as far as you like."
    assert "Charge as far as you like." in changed_wording(mine)["card-W22"]


def test_search_has_the_prose_with_live_numbers():
    (section,) = (e for e in search.entries(D12) if e["title"].startswith("Who lost?"))
    assert "roll a D12" in section["text"]
    assert "wargame.morale_dice" in section["settings"]
