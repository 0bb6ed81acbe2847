"""A character's pool of Grit (M8)."""

from typing import Annotated, Self

from pydantic import Field

from ..core.errors import IllegalActionError, InvalidInputError
from ..core.model import Model, Whole
from ..core.words import listed
from .rules import MOST_GRIT, MishapsRules

MOST_UNDOS = 30

Points = Annotated[Whole, Field(ge=0, le=MOST_GRIT)]
Bought = Annotated[Whole, Field(ge=0, le=2)]
"""A payment as the Upshifts that it buys, which means the same whatever the prices are."""


def affordable(rules: MishapsRules, left: int) -> tuple[int, ...]:
    """The payments, starting with none, that someone with `left` Grit can make."""
    return tuple(grit for grit in rules.grit.payments if grit <= left)


def check_payment(rules: MishapsRules, grit: int, left: int) -> None:
    if grit not in rules.grit.payments:
        prices = listed(map(str, rules.grit.payments[1:]), "or")
        raise IllegalActionError("M8", f"a payment is {prices} Grit, not {grit}")
    if grit > left:
        raise IllegalActionError("M8", f"that costs {grit} Grit, with only {left} left")


class Pool(Model):
    """It counts what is spent, not what is left, so it outlasts a change to the pool's size."""

    spent: Points = 0
    earlier: tuple[Points, ...] = Field((), max_length=MOST_UNDOS)
    """What `spent` was before each change, oldest first."""

    def left(self, rules: MishapsRules) -> int:
        return max(0, rules.grit.pool - self.spent)

    def paying(self, rules: MishapsRules, grit: int) -> Self:
        check_payment(rules, grit, self.left(rules))
        return self._changed(self.spent + grit)

    def refilled(self) -> Self:
        return self._changed(0)

    def undone(self) -> Self:
        """The pool before the latest payment or refill."""
        if not self.earlier:
            raise InvalidInputError("there is no change of Grit to undo")
        return self.but(spent=self.earlier[-1], earlier=self.earlier[:-1])

    def _changed(self, spent: int) -> Self:
        if spent == self.spent:
            return self
        return self.but(spent=spent, earlier=(*self.earlier, self.spent)[-MOST_UNDOS:])
