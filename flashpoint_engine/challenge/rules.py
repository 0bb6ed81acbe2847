"""Every number, table and switch of Flashpoint challenges."""

from typing import Literal, Self

from pydantic import model_validator

from ..core.model import Model, Number, Whole
from ..core.settings import number, switch, table

Rating = Literal["trivial", "low", "moderate", "severe", "extreme", "mythic"]
Action = Literal["advance", "fortify", "subvert"]
ACTIONS: tuple[Action, ...] = ("advance", "fortify", "subvert")
MOST_ROUNDS = 30


class Ratings(Model):
    """What each named Challenge Rating adds to the opposition's Disposition."""

    trivial: Whole = number("Trivial", -20, 20, default=-1)
    low: Whole = number("Low", -20, 20, default=0)
    moderate: Whole = number("Moderate", -20, 20, default=1)
    severe: Whole = number("Severe", -20, 20, default=2)
    extreme: Whole = number("Extreme", -20, 20, default=3)
    mythic: Whole = number("Mythic", -20, 20, default=4)


class UsualRounds(Model):
    """Advice on a scene's length. A group may agree on any other."""

    fewest: Whole = number("Fewest", 1, MOST_ROUNDS, default=2)
    most: Whole = number("Most", 1, MOST_ROUNDS, default=4)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.fewest > self.most:
            raise ValueError("the fewest rounds cannot be more than the most")
        return self


class Cell(Model):
    """What the winner of an exchange deals to the loser, takes itself, and heals."""

    deal: Whole = number("deal", 0, 10, default=0)
    take: Whole = number("take", 0, 10, default=0)
    heal: Whole = number("heal", 0, 10, default=0)


class Row(Model):
    """One winning action's cells, by the loser's action."""

    advance: Cell = table("against Advance")
    fortify: Cell = table("against Fortify")
    subvert: Cell = table("against Subvert")


class Matrix(Model):
    """The cells, by the winner's action and then the loser's."""

    advance: Row = table(
        "Advance wins",
        default=Row(advance=Cell(deal=2, take=1), fortify=Cell(deal=2), subvert=Cell(deal=3)),
    )
    fortify: Row = table(
        "Fortify wins",
        default=Row(
            advance=Cell(heal=1, deal=1), fortify=Cell(heal=2), subvert=Cell(heal=1, deal=1)
        ),
    )
    subvert: Row = table(
        "Subvert wins",
        default=Row(advance=Cell(deal=3), fortify=Cell(deal=2), subvert=Cell(deal=2, take=1)),
    )

    def cell(self, winner: Action, loser: Action) -> Cell:
        cell: Cell = getattr(getattr(self, winner), loser)
        return cell


class Ties(Model):
    """What a tied check adds to each side's Disposition."""

    both_fortify: Whole = number("Both chose Fortify", -10, 10, default=1)
    one_fortifies: Whole = number("One chose Fortify", -10, 10, default=0)
    neither_fortifies: Whole = number("Neither chose Fortify", -10, 10, default=-1)


class Costs(Model):
    """The least share of its starting Disposition that a winner keeps at each cost."""

    minor: Number = number("Minor", 0, 2, default=0.75)
    moderate: Number = number("Moderate", 0, 2, default=0.5)
    major: Number = number("Major", 0, 2, default=0.25)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.minor >= self.moderate >= self.major:
            raise ValueError("the shares must not rise from minor to moderate to major")
        return self


class ChallengeRules(Model):
    """The rules of Flashpoint challenges. With no arguments, they are the book's own."""

    base_disposition: Whole = number("Base Disposition", 0, 40, default=6, rule="C2")
    disposition_per_character: Whole = number(
        "Disposition for each character", 0, 4, default=1, rule="C2"
    )
    opposition_starts: Literal["with_party", "apart"] = switch(
        "Before its rating, the opposition starts with",
        {"with_party": "the party's Disposition", "apart": "a Disposition of its own"},
        default="with_party",
        rule="C3",
    )
    opposition_base: Whole = number("The opposition's own base", 0, 40, default=6, rule="C3")
    opposition_per_character: Whole = number(
        "The opposition's own gain for each character", 0, 4, default=0, rule="C3"
    )
    ratings: Ratings = table("Challenge Ratings", default=Ratings(), rule="C3")
    usual_rounds: UsualRounds = table("Usual number of rounds", default=UsualRounds(), rule="C4")
    check_die: Whole = number("Sides of the check's die", 2, 100, default=20, rule="C6")
    matrix: Matrix = table("The matrix", default=Matrix(), rule="C7")
    critical_margin: Whole = number("Margin for a critical", 1, 100, default=10, rule="C8")
    critical_extra: Whole = number("A critical's extra heal or deal", 0, 5, default=1, rule="C8")
    critical_penalty: Whole = number(
        "A critical's penalty to the loser", 0, 5, default=1, rule="C8"
    )
    critical_bonus: Literal["choose", "heal", "deal"] = switch(
        "A critical that could heal or deal",
        {"choose": "the winner picks", "heal": "always heals", "deal": "always deals"},
        default="choose",
        rule="C8",
    )
    critical_loser: Literal["deals_less", "takes_more"] = switch(
        "The loser of a critical",
        {"deals_less": "costs the winner less", "takes_more": "takes more"},
        default="deals_less",
        rule="C8",
    )
    ties: Ties = table("Change to each side on a tie", default=Ties(), rule="C9")
    healing: Literal["capped", "uncapped"] = switch(
        "Healing",
        {"capped": "stops at the starting value", "uncapped": "has no limit"},
        default="capped",
        rule="C10",
    )
    level_finish: Literal["draw", "party", "opposition"] = switch(
        "A level finish",
        {"draw": "is a draw", "party": "goes to the party", "opposition": "goes to the opposition"},
        default="draw",
        rule="C11",
    )
    costs: Costs = table("Least share left for each cost", default=Costs(), rule="C12")
