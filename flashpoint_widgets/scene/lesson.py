"""What the guided lesson says at each step. Its numbers come from the scene's rules."""

from flashpoint_engine.challenge.play import Play

from .inputs import Step


def teaching(play: Play, step: Step) -> str:
    rules, scene = play.rules, play.scene
    done = sum(turn.after is not None for turn in play.turns)
    lead = scene.party - scene.opposition
    standing = "level" if lead == 0 else f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}"
    by_round: dict[Step, list[str]] = {
        "opening": [
            "Each side names a goal first (C1). The bars are Disposition: a side's will to "
            "carry on (C2). Have more of it than the other side at the end, and your goal is yours."
        ],
        "pick": [
            "Both sides pick an action in secret (C5). No action beats another: the dice say who "
            "wins, and the actions say how much it matters. Try any.",
            f"You are {standing}. To deal is to lower their Disposition, to take is to lower "
            "your own, and to heal is to raise it (C7). Each card shows what a win would bring.",
            f"You are {standing}, and the end is near (C4). A side that is behind wants a big "
            "swing, and one that is ahead wants a small one. What will they pick?",
        ],
        "roll": [
            f"Each side rolls a d{rules.check_die} and adds the skill that suits what it is "
            "doing. The higher total wins the exchange (C6).",
            f"Win by {rules.critical_margin} or more and it is a critical, which makes the "
            "result better still (C8). The other side can do the same to you.",
            "At a real table you would describe your move, and the GM would name the skill. "
            "That is why the skill and its modifier can change each round (C6).",
        ],
        "critical": ["This result both heals and deals, so the winner says which grows (C8)."],
        "result": [
            "Only the winner's action takes effect, and the loser's decides how strongly (C7). "
            "A tie has a rule of its own (C9).",
            "The coach judges your pick and not your luck. A good pick can still lose the roll.",
            "Every point matters, even to the loser: the less that the winner has left, the "
            "more its victory costs (C12).",
        ],
        "over": [
            "The higher Disposition wins (C11), and what the winner has left sets the cost (C12). "
            "That is the whole game. Next, try a scene against best play."
        ],
    }
    texts = by_round.get(step, [""])
    return texts[min(done - (step == "result"), len(texts) - 1)]
