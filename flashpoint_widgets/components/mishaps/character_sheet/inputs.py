"""All that the sheet holds, and which of it a control may set."""

import re
from time import time
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from flashpoint_engine.core.errors import IllegalActionError, InvalidInputError
from flashpoint_engine.core.model import Model, Whole, quote
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import Actor, Contest, MishapsRules
from flashpoint_engine.mishaps.abilities import OF_EACH_KIND
from flashpoint_engine.mishaps.actor import Score
from flashpoint_engine.mishaps.contest import OTHER, SIDES, Side
from flashpoint_engine.mishaps.grit import Bought, Points
from flashpoint_engine.mishaps.party import MOST_MEMBERS, SHARED_ID, Key, Member, Party, Task, Use
from flashpoint_engine.mishaps.playthrough import Playthrough
from flashpoint_engine.mishaps.raising import MOST_BIDS, Raising
from flashpoint_widgets.runtime.ids import new_id

MOST_TASKS, LONGEST_TASK = 50, 60
Tab = Literal["adventure", "characters", "check", "contest"]

_SETTABLE = re.compile(
    r"tab|chosen|task_name|task(\.\w+)?|duel\.(?P<side>initiator|defender)\.\w+"
    r"|party\.members\.(?P<member>\d+)"
    r"\.(monster|character\.(name|personality|scores\.(?P<score>\d+)))"
)


class ContestSide(Use):
    """One side of the GM's Contest. With no `who`, a stranger who has `score` and `grit`."""

    who: Key | None = None
    score: Score = 8
    grit: Points = 3


class ContestSetup(Model):
    initiator: ContestSide = ContestSide(who=1, ability=12)
    defender: ContestSide = ContestSide(ability=1)
    bids: tuple[Bought, ...] | None = Field(None, max_length=MOST_BIDS)
    """Each turn as the Upshifts bought, with 0 for a pass. None until the Contest starts."""

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        if self.initiator.who is not None and self.initiator.who == self.defender.who:
            raise ValueError("a character cannot be on both sides")
        return self

    def corner(self, side: Side) -> ContestSide:
        return self.initiator if side == "initiator" else self.defender


class PreparedTask(Model):
    name: str = Field(min_length=1, max_length=LONGEST_TASK)
    task: Task


class Work(Model):
    """What is kept and downloaded."""

    party: Party = Field(default_factory=Party)
    adventure: Playthrough | None = None
    task: Task = Task()
    paid: tuple[Key, ...] = Field((), max_length=MOST_MEMBERS)
    """Who has made their one payment for the task."""
    duel: ContestSetup = ContestSetup()
    tasks: tuple[PreparedTask, ...] = Field((), max_length=MOST_TASKS, title="prepared tasks")

    def raising(self, rules: MishapsRules) -> Raising:
        actors, purses = {}, {}
        for side in SIDES:
            corner = self.duel.corner(side)
            if member := self.party.get(corner.who):
                actors[side] = corner.by(member.character, self.party.abilities)
                purses[side] = member.grit.left(rules)
            else:
                actors[side], purses[side] = corner.applied(Actor(score=corner.score)), corner.grit
        raising = Raising(rules, Contest.read(actors), purses)
        for bought in self.duel.bids or ():
            raising = raising.replaying(bought)
        return raising


class Inputs(Work):
    tab: Tab | None = None
    chosen: Key | None = None
    ability: Annotated[Whole, Field(ge=0, lt=2 * OF_EACH_KIND)] = 0
    task_name: str = Field("", max_length=LONGEST_TASK, title="Name of the task")
    notice: str = Field("", max_length=600)
    """What the latest action did, where that does not show."""

    @property
    def member(self) -> Member | None:
        """Whose sheet is open."""
        return self.party.get(self.chosen) or next(iter(self.party.members), None)


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    """Grit, bids and the adventure change only through actions, which apply the rules."""
    found = _SETTABLE.fullmatch(path)
    if not found:
        raise InvalidInputError(f"{quote(path)} cannot be set directly")
    data["notice"] = ""
    if path.partition(".")[0] == "task":
        data["paid"] = []
    elif side := found["side"]:
        duel = data["duel"]
        if duel["bids"] is not None:
            raise InvalidInputError("the sides cannot change once the Contest has started")
        other = duel[OTHER[SIDES[SIDES.index(side)]]]
        if other["who"] == duel[side]["who"]:
            other["who"] = None
    elif found["member"]:
        member = data["party"]["members"][int(found["member"])]
        member["changed"] = time()
        if path.endswith(".name") and len(member["id"]) == SHARED_ID:
            # Two readers who each rename a ready character have made two different ones.
            member["id"] += new_id()
    if found["score"]:
        with_score = Member.read(member)
        allowed = edition.rules.mishaps.player_scores
        score = with_score.character.scores[int(found["score"])]
        if not with_score.monster and not allowed.lowest <= score <= allowed.highest:
            span = f"{allowed.lowest} to {allowed.highest}"
            raise IllegalActionError("M4", f"a player character's Scores run from {span}")
