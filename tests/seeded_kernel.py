"""Run as each kernel of the tests' site starts, so that a battle's dice repeat from run to run."""

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_widgets.components.wargame.battle_table.playing import flow

_dice = SeededDice(1)
flow.screen_dice = lambda: _dice
