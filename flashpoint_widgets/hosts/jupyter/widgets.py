"""The book's widgets, by their public names."""

from .widget import RuleWidget


class Ability(RuleWidget):
    """An attempt or a Contest, on a ladder of Levels.

    Inputs are `mode` ("attempt" or "contest"), `challenge`, and the two sides: `actor`, who
    attempts or initiates, and `rival`. A side has `character`, `ability`, `scores` (changes to
    Primaries, by name), `monster`, `advantages`, `upshifts`, `downshifts` and `bought` (Upshifts
    paid for with Grit).

    `show` takes "mode", "character", "sheet", "ability", "score", "monster", "advantages",
    "shifts", "grit", "challenge", "ladder", "verdict" and "cheapest". Without "verdict" it
    reports the actor's total alone.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> Ability(challenge=8).summary
    'Vesper fails at Bullshitting, with 7 against 8.'
    """

    _id = "ability"


class BattleTable(RuleWidget):
    """Play the wargame, against the computer or other people.

    Battles are kept in the reader's browser. `scenario` is the one first offered: tutorial,
    standard or three-way. `guided` offers the guided first battle instead. It has no cut-down form,
    and once made it is changed only by playing, not by `update`.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> BattleTable(scenario="standard").summary
    'The Koda crossroads: Phoenar and Lomarda, for 8 turns.'
    """

    _id = "battle"


class ChallengeTable(RuleWidget):
    """Play a Flashpoint challenge, against the computer or another person.

    Scenes are kept in the reader's browser. The inputs are `coach`, `real_dice`, `draft` (the
    form for a new scene) and `aim` (the GM's `percent`, `pcs` and `modifier`). `screen` opens it
    at "home", "setup" or "tuner". It has no cut-down form.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> table = ChallengeTable(screen="setup", coach=True)
    """

    _id = "scene"


class CharacterSheet(RuleWidget):
    """Characters and their Grit, a guided adventure, the party's check and Contests.

    Inputs are `tab` ("adventure", "characters", "check" or "contest") and `task`, which is what
    the party is checked against: `challenge`, `ability` (its place on the sheet, from 0),
    `advantage`, `upshifts` and `downshifts`. All else is the reader's, and is kept in their
    browser.

    `show` takes the names of the tabs, and "files" for download and upload.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> CharacterSheet(tab="characters").summary
    'Vesper has 6 of 6 Grit.'
    """

    _id = "sheet"


class DiceNeeded(RuleWidget):
    """The dice that one unit needs against another, with each weapon and in close combat.

    Inputs: `attacker` and `target` (each has `unit`, a roster name, `stance` and `order`), `range`
    ("effective" or "long"), `cover`, `side` (of a vehicle), `moved` and `suppressed`.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> DiceNeeded(attacker={"unit": "Grunt"}, target={"unit": "Delvers"}, cover="light").summary
    'Grunt against Delvers. The target’s Morale test needs 8 or lower on 2D6 (W26).'
    """

    _id = "needed"


class Drill(RuleWidget):
    """Questions that the engine sets and marks under the reader's rules.

    `topic` is the name of a chapter that teaches rules, such as "wargame-shooting". `show` may name
    questions and progress.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> Drill(topic="wargame-shooting").summary.startswith("Question 1")
    True
    """

    _id = "drill"


class Matrix(RuleWidget):
    """Explore Flashpoint challenges: one exchange, the ending, the odds, or a fixed plan.

    `topic` picks which ("exchange", "ending", "odds", "plan", or "start" for the opening
    Dispositions alone). The other inputs are:

    - the scene: `pcs`, `rating` (a name), `rounds`, `party_modifier`, `opposition_modifier`
    - an exchange: `side`, `party_action`, `opposition_action`, `party_total`, `opposition_total`,
      `bonus`, and the Dispositions `party` and `opposition`
    - a plan: `party_plan`, `against` ("best", "random", "forewarned", "fixed"), `opposition_plan`

    `show` takes inputs' names, switches' keys, "steps", "switches", and these parts:

    - any topic: "topics", "setup", "modifiers"
    - exchange: "sides", "actions", "totals", "roll", "critical", "grid", "standing", "tracks"
    - ending: "standing", "costs"
    - odds: "mix", "costs", "payoffs"
    - plan: "opponent", "party_plan", "opposition_plan", "scores", "costs"

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> Matrix(topic="odds", rating="severe").summary
    'Under best play, the party wins 32.9% of the time, draws 10.4% and loses 56.7%.'
    """

    _id = "matrix"


class EditionMaker(RuleWidget):
    """Name an edition, reword its rules, add rules and scenarios, and open or download its zip.

    It edits the reader's saved house rules. `rule` is the number of the rule that it opens on.

    >>> EditionMaker(rule="W26").summary
    'Your edition is still the same as the book.'
    """

    _id = "maker"


class Companion(RuleWidget):
    """Build and print forces, and track a game with miniatures: rounds, dice, wounds and score.

    The reader's browser keeps the forces and the game. It takes `rules`, `roster` and `title`.

    >>> Companion().summary
    'Red has no units. Blue has no units.'
    """

    _id = "companion"


class TraitEditor(RuleWidget):
    """Build traits from menus, give them to units, and see what each does to an attack.

    It edits the reader's saved house rules. `trait` is the name of the one that it opens on.

    >>> TraitEditor().summary
    'No traits yet.'
    """

    _id = "traits"


class Versions(RuleWidget):
    """Keep named versions of the reader's edition in their browser, restore one, or compare two.

    >>> Versions().summary
    'No versions kept yet.'
    """

    _id = "versions"


class Playtests(RuleWidget):
    """Collect results and saved battles in the reader's browser, and report on them.

    `release` narrows the report to one, by its title, and `people_only` leaves out the computer's
    games.

    >>> Playtests().summary
    'No results yet.'
    """

    _id = "playtests"


class ResultForm(RuleWidget):
    """Report a game that was played with miniatures, as a link or a file for `Playtests`.

    `sides` has two to four, each with a `faction` and a `score`.

    >>> ResultForm(sides=[{"faction": "North", "score": 9}, {"faction": "South"}]).summary
    'A scenario of our own: North won (North 9, South 0).'
    """

    _id = "result"


class RosterEditor(RuleWidget):
    """Edit, import and export units and weapons. The result is the reader's saved roster.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> RosterEditor().summary
    'No units of your own yet.'
    """

    _id = "roster"


class ScenarioBuilder(RuleWidget):
    """Pick forces against a points limit, lay out the table, and download or play the result.

    It opens on the draft that is kept in the reader's browser, or else on `draft`, which takes
    the keys of a scenario file and by default is an empty table.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> ScenarioBuilder().summary
    'A battle of 8 turns for 2 players, on a table 36″ by 28″. It is not ready yet.'
    """

    _id = "muster"


class SightSandbox(RuleWidget):
    """Drag models and terrain, and see the lane, the cover, the armour side and the odds.

    `scene` picks a table: outpost, lane, corner, mixed, own_wall, grass, behind, seam, slit,
    screen, armour or squads. `show` may name scene, cover, shadows, ranges, odds, tools, roles
    and shot.

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> SightSandbox(scene="lane").summary
    'The target is in sight, with no cover. Firing causes at least one wound 75% of the time.'
    """

    _id = "sight"


class Wounds(RuleWidget):
    """Work out one attack in the wargame: the dice it needs, its exact odds, and an example.

    Inputs (a nested one may be given in part):

    - `mode`: "shooting", "suppression", "grenade", "vehicle" or "melee".
    - `attacker`, `target`, and `vehicle` (the target in vehicle mode). Each has `unit`, a roster
      name or "" for free sliders, and any stats to change from that card: `models`, `accuracy`,
      `combat_skill`, `strikes`, `attack`, `defence`, `hit_points`, `morale`, `armour.front` and
      so on, `weapon_count`. Each also has `stance`, `order`, `cover`, `moved` and `suppressed`,
      and `traits`, which switches any on or off by name: `{"Shredding": True}`.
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
      the vehicle), "target_more", "attacker_traits", "target_traits"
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

    It also takes `rules`, `roster` and `title`. A bad input raises InvalidInputError.

    >>> Wounds(attacker={"accuracy": 5}).summary
    'On average the target loses 3.88 of 5, and its chance of retreating is 18.7%.'
    """

    _id = "wounds"
