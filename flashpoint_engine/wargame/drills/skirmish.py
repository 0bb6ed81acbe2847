"""Plain units, weapons and options for the wargame's questions."""

from flashpoint_engine.core.problems import Choices, Draw, mixed

from ..combat.rolls import Need
from ..combat.troops import FiringGroup, Soldier, Troop
from ..forces.profiles import Weapon

RIFLE = Weapon(shots=1, damage=4, effective_range=12, max_range=24)


def squad(models: int = 5, *, hit_points: int = 1, defence: int = 4, strikes: int = 1) -> Troop:
    soldier = Soldier(hit_points=hit_points, defence=defence, morale=7, strikes=strikes)
    return Troop(soldiers=(soldier,) * models)


def firing(weapon: Weapon, models: int = 1, *, accuracy: int = 3, at: float = 6) -> FiringGroup:
    return FiringGroup(weapon=weapon, models=models, accuracy=accuracy, distance=at)


def rolls(draw: Draw, verb: str, right: Need, *slips: Need) -> Choices:
    """What a die needs. Rolling the wrong way round is always among the slips."""

    def words(need: Need) -> str:
        return (f"It {need.told(verb)}" if need.certain else need.words).capitalize()

    sides, low = right.sides, right.low_is_good
    backward = Need(right.rule, min(max(right.number, 2), sides - 1), not low, sides=sides)
    spare = (
        Need(right.rule, number, low, sides=sides) for number in draw.shuffled(range(2, sides))
    )
    return mixed(draw, *map(words, (right, *slips[:2], backward, *slips[2:], *spare)))
