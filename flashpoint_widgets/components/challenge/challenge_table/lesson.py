"""What the guided lesson says at each step. Its numbers come from the scene's rules."""

from flashpoint_engine.challenge.play.record import Play

from .inputs import Step


def teaching(play: Play, step: Step) -> str:
    rules, scene = play.rules, play.scene
    done = sum(turn.after is not None for turn in play.turns)
    lead = scene.party - scene.opposition
    standing = "level" if lead == 0 else f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}"
    by_round: dict[Step, list[str]] = {
        "opening": [
            "Each side names a goal. The bars are Disposition: a side's will to carry on. "
            "Finish with more than they have, and your goal is yours. C1 C2"
        ],
        "pick": [
            "Both sides pick in secret, and then dice say whose action works. Deal lowers their "
            "bar, take lowers yours, and heal raises yours. Try any. C5",
            f"You are {standing}. No action beats another: the dice say who wins, and the two "
            "actions together say how much it matters. C7",
            f"You are {standing}, and this is the last round. A side that is behind wants a big "
            "swing, and one that is ahead wants a small one. C4",
        ],
        "roll": [
            f"Each side rolls a d{rules.check_die} and adds the skill that suits what it is "
            "doing. The higher total wins the exchange. C6",
            f"Win by {rules.critical_margin} or more and it is a critical, which makes the "
            "result better still. They can do the same to you. C8",
            "At a real table you describe your move, and the GM names the skill. So the skill "
            "and its modifier can change each round. C6",
        ],
        "critical": ["This result both heals and deals, so the winner says which grows. C8"],
        "result": [
            "Only a winner's action takes effect. The loser's decides how strongly.",
            "A good pick can still lose the roll. The coach judges the pick, and not your luck.",
            "Every point matters, even to the loser: it can make the victory expensive.",
        ],
        "over": [
            "The higher Disposition wins, and what the winner has left sets the cost. That is "
            "the whole game. Next, try the midnight council. C11 C12"
        ],
    }
    texts = by_round.get(step, [""])
    return texts[min(done - (step == "result"), len(texts) - 1)]
