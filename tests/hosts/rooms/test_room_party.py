import base64
import re

from flashpoint_engine.mishaps.party import Party, Task
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.session import Session
from tests.room_players import invitation


def party(monster="Grendel", task="The hidden pit", challenge=12):
    """The last of the ready characters is made a monster."""
    *heroes, last = Party().members
    beast = last.but(monster=True, character=last.character.but(name=monster))
    tasks = [{"name": task, "task": Task(challenge=challenge)}]
    return invitation("sheet", {"party": Party(members=(*heroes, beast)), "tasks": tasks})


def grit(player):
    return [row["pool"]["left"] for row in player.caught_up().data["rows"]][:2]


def test_each_player_pays_their_own_grit_for_the_gms_task(table):
    gm, ann, bo, watcher = table(party(), "gm", "1", "2", None)
    assert "only the GM" in ann.sets("task.challenge", 1)
    assert "only the GM" in ann.tries("call")
    assert "cannot be set in a room" in gm.sets("party.members.0.character.name", "X")
    full, _ = grit(ann)
    gm.does("use_task", name="The hidden pit").does("call")
    assert ann.caught_up().data["heading"] == "The hidden pit"
    hero = Party().members[0].character
    attempt = Task(challenge=12).attempt(hero, Party().abilities)
    offers = attempt.answer(BOOK_RULES.mishaps).offers
    assert [o["verdict"] == "Passes" for o in ann.data["options"]] == [o.success for o in offers]
    assert "options" not in watcher.caught_up().data

    ann.does("attempt", grit=1, key=2)
    assert grit(watcher) == [full - 1, full]
    assert "only once" in ann.tries("attempt", grit=1)
    assert "no task for you" in gm.tries("attempt", grit=1)
    assert "nothing to undo" in bo.tries("undo")
    ann.does("undo")
    gm.answers(on=True)
    assert grit(watcher) == [full, full]
    stale = bo.caught_up().data["at"]
    gm.does("end_call").does("call")
    assert "moved on" in bo.tries("attempt", grit=1, at=stale)


def test_a_contest_is_raised_in_turn(table):
    gm, ann, bo = table(party(), "gm", "1", "2")
    full, _ = grit(ann)
    assert gm.sets("duel.defender.who", 2) is None
    gm.does("start_contest")
    for other in (bo, gm):
        assert other.caught_up().data["options"] == []
        assert "whose turn it is" in other.tries("bid", grit=1)
    ann.does("bid", grit=1)
    assert "must agree" in gm.tries("back")
    ann.does("undo")
    assert "only the other side" in gm.answers(on=True)
    bo.answers(on=True)
    ann.does("bid", grit=1)
    bo.does("bid", grit=0)
    ann.does("bid", grit=0)
    gm.does("pay_up")
    assert grit(bo) == [full - 1, full]
    assert "paid 1 Grit" in bo.data["news"]


def heard_while_preparing(table, monster, task, challenge):
    gm, *others = table(party(monster, task, challenge), "gm", "1", "2", None)
    gm.does("use_task", name=task)
    assert gm.sets("task_name", task * 2) is None
    gm.does("keep_task")
    assert gm.sets("tab", "contest") is None
    assert gm.sets("duel.defender.score", challenge) is None
    assert {monster, task} <= set(re.findall(f"{monster}|{task}", "".join(gm.heard)))
    files = [each.download("characters") for each in others]
    assert files[-1] is None
    texts = ["".join(each.caught_up().heard[1:]) for each in others]
    firsts = [each.heard[0] for each in others]
    saved = [base64.b64decode(file["content"]).decode() for file in files[:-1]]
    for text in (*texts, *firsts, *saved):
        assert monster not in text
        assert task not in text
    personality = Party().members[0].character.personality[:20]
    assert [personality in text for text in (*texts, *saved)] == [True, False, False, True, False]
    return [re.sub(r'"(epoch|ack)":"[0-9a-f-]+"', "", text) for text in texts]


def test_no_message_has_the_gms_secrets_or_anothers_sheet(table):
    heard = heard_while_preparing(table, "Grendel", "The hidden pit", 12)
    assert heard_while_preparing(table, "Humbaba", "A false floor", 19) == heard


def test_the_gms_download_brings_home_tasks_and_grit(table):
    gm, ann = table(invitation("sheet"), "gm", "1")
    gm.sets("task_name", "Swim the moat")
    gm.does("keep_task").does("call")
    ann.does("attempt", grit=1)
    sheet = Session(spec_of("sheet"))
    sheet.act("create")
    sheet.act("upload", gm.download("characters"))
    assert [task.name for task in sheet.state.inputs.tasks] == ["Swim the moat"]
    assert sheet.state.inputs.party.members[0].grit.spent == 1
