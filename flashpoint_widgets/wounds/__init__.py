"""The wound and armour sliders."""

from ..hosts.jupyter.widget import RuleWidget
from .view import SPEC


class Wounds(RuleWidget):
    """Work out one attack in the wargame: the dice it needs, its exact odds, and an example.

    Inputs (a nested one may be given in part):

    - `mode`: "shooting", "suppression", "grenade", "vehicle" or "melee".
    - `attacker`, `target`, and `vehicle` (the target in vehicle mode). Each has `unit`, a roster
      name or "" for free sliders, and any stats to change from that card: `models`, `accuracy`,
      `combat_skill`, `strikes`, `attack`, `defence`, `hit_points`, `morale`, `armour.front` and
      so on, `weapon_count`. Each also has `stance`, `order`, `cover`, `moved` and `suppressed`.
    - `attacker.weapon` and `attacker.grenade`: `name` (the unit's own unless given, "" for free
      sliders), `shots`, `damage`, `effective_range`, `max_range`, `type`, `indirect`,
      `ignores_long_range`. `attacker.weapon_2` to `weapon_4` join in once their `models` is set.
    - `distance`, `in_blast`, `side` ("front", "side", "rear", or "top" to suppose that the fire is
      indirect) and `throw` (grenades at a vehicle).
    - `until`: where the story stops, for a reader who has not met the later rules: "hits",
      "wounds", "casualties" or "morale". Close combat always gets as far as casualties.
    - `chart`: "exactly" or "at_least".

    `show` takes any control's path ("attacker.accuracy", "attacker.weapon.damage", "distance",
    "target.cover", "mode"), switches' keys, "steps", "switches", and these parts:

    - groups of controls: "attacker", "weapon", "attacker_more", "situation", "target" (a squad or
      the vehicle), "target_more"
    - drawings: "needs" (the dice needed, and why), "funnel", "chart", "range" (the range bands),
      "squad" (where the wounds land), "armour" (choose the side on a diagram)
    - buttons: "roll", "swap", "extra_weapons"

    For example::

        Wounds(until="hits", show=["attacker.accuracy", "needs", "chart"])
        Wounds(until="hits", show=["distance", "range", "needs", "wargame.long_range"])
        Wounds(until="wounds", show=["attacker.weapon.damage", "target.defence", "needs"])
        Wounds(until="casualties", target={"unit": "Saborai"}, show=["target.hit_points", "squad"])
        Wounds(mode="grenade", show=["in_blast", "attacker.grenade.damage", "chart"])
        Wounds(attacker={"unit": "Mortar team"}, show=["attacker.weapon.indirect", "target.cover"])
        Wounds(mode="vehicle", attacker={"unit": "Lancers"}, show=["armour", "needs"])
    """

    spec = SPEC


__all__ = ["Wounds"]
