import re

import pytest

from flashpoint_engine.edition import Edition
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.session import Session
from tests.room_players import invitation

DRAFT = {"name": "The gate", "pcs": 2, "party_modifier": 2, "opposition_modifier": 1}


def scene(**options):
    return invitation("scene", {"screen": "setup", "draft": DRAFT}, **options)


@pytest.fixture
def begun(table):
    """The GM, two players and a watcher, at the first pick."""

    def begin(**options):
        return [each.does("next") for each in table(scene(**options), "gm", "1", "2", None)]

    return begin


def agree(*players):
    for each in players:
        each.does("agree", plan=each.caught_up().data["plan"]["id"])


def reveal(gm, ann, bo, party="advance", opposition="advance"):
    ann.does("pick", action=party)
    gm.does("pick", action=opposition)
    agree(ann, bo, gm)


def give_skill(player, name, modifier):
    player.does("add_skill")
    assert player.sets("skills.0.name", name) is None
    assert player.sets("skills.0.modifier", modifier) is None


def choose_roller(player, words):
    options = player.caught_up().data["plan"]["roller"]["options"]
    assert player.sets("roller", next(o["value"] for o in options if words in o["label"])) is None


def since(player, start):
    """Every message, but for the random ids of the room, the sender's own messages and plans."""
    texts = player.caught_up().heard[start:]
    return [re.sub(r'"(epoch|ack|id)":"[0-9a-f-]{10,}"', "", text) for text in texts]


def secret_round(begun, party, opposition):
    """What each is sent until just before the reveal, given each side's (skill, picks)."""
    gm, ann, bo, watcher = everyone = begun()
    starts = [len(each.caught_up().heard) for each in everyone]
    for chooser, (skill, picks) in ((bo, party), (gm, opposition)):
        give_skill(chooser, skill, len(skill))
        for action in picks:
            chooser.does("pick", action=action)
        choose_roller(chooser, skill)
    agree(gm, bo)
    for each in everyone:
        each.download("scenes")
    heard = [since(each, start) for each, start in zip(everyone, starts, strict=True)]
    # The scene's id is random too, and is in the file.
    heard = [[re.sub(r'"content":"[^"]*"', lambda m: str(len(m[0])), t) for t in h] for h in heard]
    agree(ann)
    assert f"Bo's {party[0]}" in watcher.caught_up().data["log"]
    return heard


def test_no_message_depends_on_the_other_sides_secrets(begun):
    party, other_party = ("Lockpicking", ["advance"]), ("Lies", ["fortify", "subvert"])
    gms, other_gms = ("Watchfulness", ["subvert"]), ("Dogs", ["advance", "fortify"])
    gm, ann, bo, watcher = secret_round(begun, party, gms)
    assert "Lockpicking" in "".join(ann)
    assert "Lockpicking" not in "".join(gm + watcher)
    assert "Watchfulness" in "".join(gm)
    assert "Watchfulness" not in "".join(ann + bo + watcher)

    gm_again, ann_again, _, watcher_again = secret_round(begun, other_party, gms)
    assert (gm_again, watcher_again) == (gm, watcher)
    assert ann_again != ann
    gm_again, *others = secret_round(begun, party, other_gms)
    assert others == [ann, bo, watcher]
    assert gm_again != gm


def test_the_whole_party_must_agree_to_the_same_plan(begun):
    gm, ann, bo, _ = begun()
    gm.does("pick", action="fortify")
    ann.does("pick", action="advance")
    agree(gm, ann)
    stale = bo.caught_up().data["plan"]["id"]
    ann.does("pick", action="subvert")
    assert "the plan has just changed" in bo.tries("agree", plan=stale)
    agree(bo)
    assert gm.caught_up().data["waiting"] == "The party is still deciding."
    agree(ann)
    assert [side["action"] for side in gm.caught_up().data["sides"]] == ["subvert", "fortify"]


def test_a_newcomer_to_a_seat_does_not_see_its_pick(begun):
    gm, ann, _, watcher = begun()
    ann.does("pick", action="subvert")
    gm.does("free", "room", seat="2", name="Bo")
    assert "plan" not in watcher.sits("2", "Cy").does("next").data


def test_each_seat_does_only_its_own(begun):
    gm, ann, bo, watcher = begun()
    assert "take a seat" in watcher.tries("pick", action="advance")
    give_skill(bo, "Climbing", 5)
    ann.does("pick", action="advance")
    choose_roller(ann, "Bo's Climbing (+5)")
    gm.does("pick", action="advance")
    agree(ann, bo, gm)
    assert "whom the party chose" in ann.tries("roll")
    assert "not yours" in bo.sets("opposition_modifier", -50)
    assert "not yours" in gm.sets("party_modifier", -50)
    assert "has not allowed real dice" in bo.tries("roll", face=20)
    assert "only the host" in bo.tries("real_dice", "room", on=True)
    gm.does("real_dice", "room", on=True)
    assert "cannot show 21" in bo.tries("roll", face=21)
    bo.does("roll", face=10)
    assert "already been rolled" in bo.tries("roll", face=20)
    assert "before either die" in gm.sets("opposition_modifier", 30)
    gm.does("roll", face=12)
    log = watcher.caught_up().data["log"]
    assert "Party: Advance with Bo's Climbing (+5), rolls 10 for 15." in log
    assert "Opposition: Advance (+1), rolls 12 for 13." in log


def test_only_the_winner_spends_a_critical(begun):
    gm, ann, bo, _ = begun()
    gm.does("real_dice", "room", on=True)
    reveal(gm, ann, bo, "fortify", "advance")
    ann.does("roll", face=20)
    bonus = gm.does("roll", face=1).data["options"][0]["bonus"]
    assert "only the check's winner" in gm.tries("spend", bonus=bonus)
    assert ann.does("spend", bonus=bonus).data["step"] == "result"


def test_a_stale_or_repeated_command_is_refused(begun):
    gm, ann, bo, _ = begun()
    before = ann.data["at"]
    reveal(gm, ann, bo)
    assert "moved on" in ann.tries("pick", action="fortify", at=before)
    assert "moved on" in ann.tries("undo", at=before)
    ann.does("add_skill")
    assert ann.send(ann.sent)["error"] == "That was already done."
    assert len(ann.data["characters"]["skills"]) == 1


def test_undo_needs_the_other_side(begun):
    gm, ann, bo, watcher = begun()
    reveal(gm, ann, bo)
    ann.does("roll").does("undo")
    for each in (ann, bo, watcher):
        assert "only the other side" in each.answers(on=True)
    assert gm.answers(on=False) is None
    assert ann.caught_up().lobby["news"] == "Gwen said no to the undo."
    assert ann.data["sides"][0]["face"]
    ann.does("undo")
    assert gm.answers(on=True) is None
    assert ann.caught_up().data["sides"][0]["face"] is None
    gm.does("undo")
    ann.answers(on=True)
    assert gm.caught_up().data["step"] == "roll"
    ann.does("roll")
    assert bo.caught_up().lobby["request"] is None


def test_the_room_has_the_hosts_rules_and_downloads_as_an_ordinary_save(begun):
    edition = Edition.read({"name": "Small dice", "challenge.check_die": 6})
    gm, ann, bo, watcher = begun(edition=edition)
    assert watcher.views["about"]["rules"]["name"] == "Small dice"
    reveal(gm, ann, bo)
    assert bo.caught_up().data["die"] == 6
    table = Session(spec_of("scene"))
    table.act("upload", watcher.download("scenes"))
    (kept,) = table.state.inputs.scenes
    assert (kept.play.rules.check_die, kept.play.stage) == (6, "roll")
