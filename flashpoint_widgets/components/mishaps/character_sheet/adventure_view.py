"""The guided adventure, one step at a time."""

from flashpoint_engine.mishaps import AttemptAnswer, MishapsRules
from flashpoint_engine.mishaps.actor import multiplies
from flashpoint_engine.mishaps.adventure import Episode, Way, adventure
from flashpoint_engine.mishaps.contest import Side
from flashpoint_engine.mishaps.playthrough import Result, Run
from flashpoint_engine.mishaps.raising import Raising
from flashpoint_engine.mishaps.scores import written
from flashpoint_widgets.runtime.spec import View
from flashpoint_widgets.ui.html import with_links

from ..ability.panels import ladder
from .inputs import Inputs
from .pieces import Data, bid_options, contest_drawings, option, pool, standing, totals

_BEST_SHOWN = 2


def view(inputs: Inputs, rules: MishapsRules) -> View:
    if inputs.adventure is None:
        return _opening(inputs, rules)
    run = Run(rules, inputs.party.abilities, inputs.adventure)
    episodes = adventure().episodes
    number = len(run.results) + (run.stage == "choose")
    episode = episodes[number - 1]
    marks = {True: "won", False: "lost", None: "now"}
    trail = [marks[result.success] for result in run.results] + ["now"] * (run.stage == "choose")
    screens = {"choose": _choosing, "pay": _paying, "outcome": _outcome, "end": _ending}
    data = {
        "at": run.record.moves,
        "stage": run.stage,
        "kicker": f"{run.record.hero.name} · {number} of {len(episodes)}",
        "title": episode.title,
        "pool": pool(rules, run.left),
        "trail": trail + ["ahead"] * (len(episodes) - len(trail)),
        **screens[run.stage](run, episode),
    }
    steps = data.pop("steps", ())
    return View(str(data["prompt"]), steps=steps, data=data, finished=run.stage == "end")


def _opening(inputs: Inputs, rules: MishapsRules) -> View:
    abilities, options = inputs.party.abilities, []
    for member in (one for one in inputs.party.members if not one.monster):
        hero = member.character
        scores = sorted(zip(hero.scores, abilities.primary, strict=True), key=lambda s: -s[0])
        best = ", ".join(f"{one.name} {score}" for score, one in scores[:_BEST_SHOWN])
        detail = f"{hero.personality} Best at {best}.".strip()
        options.append(option(hero.name, "begin", detail, key=member.key))
    story = adventure()
    prompt = "Who goes to get him?"
    lesson = (
        f"Ahead are {len(story.challenges)} challenges and a Contest, and you have "
        f"{rules.grit.pool} Grit to last the night. You will learn each rule as you need it."
    )
    data = {
        "stage": "opening",
        "kicker": "An adventure in ten minutes",
        "title": story.title,
        "story": story.opening,
        "lesson": with_links(lesson),
        "prompt": prompt,
        "options": [*options, option("Someone new", "create", "Build a character of your own.")],
    }
    return View(f"{story.title}. {prompt}", data=data)


def _names(run: Run) -> dict[Side, str]:
    return {"initiator": run.record.hero.name, "defender": adventure().rival.name}


def _lesson(rules: MishapsRules, episode: Episode) -> str:
    return with_links(
        episode.lesson.format(
            one=rules.grit.one_upshift,
            two=rules.grit.two_upshifts,
            upshift=multiplies(rules.upshift_multiplier, "your total"),
            downshift=multiplies(rules.downshift_multiplier, "the Challenge Score"),
        )
    )


def _sum(run: Run, way: Way, answer: AttemptAnswer) -> str:
    """Such as "Looming 9, Advantage +3: 12 against 16"."""
    score, *boosts = answer.effort.stages
    name, needed = run.abilities.every[way.position].name, written(answer.needed)
    text = f"{name} {written(score.value)}"
    if boosts:
        causes = ", ".join(stage.cause for stage in boosts)
        text += f", {causes}: {written(answer.effort.value)}"
    return f"{text} against {needed}" + (f" ({way.against}, Downshifted)" if way.downshifts else "")


def _choosing(run: Run, episode: Episode) -> Data:
    options = []
    for number, way in enumerate(episode.ways):
        if episode is adventure().contest:
            answer = run.showdown(way, run.passed, run.left).contest.answer(run.rules)
            score, *boosts = answer.tallies["initiator"].stages
            start = f"{run.abilities.every[way.position].name} {written(score.value)}"
            causes = ", ".join([start, *(stage.cause for stage in boosts)])
            detail = f"{causes}: {totals(answer, 'initiator')}"
        else:
            attempt = way.attempt(run.record.hero, run.abilities)
            detail = _sum(run, way, attempt.answer(run.rules))
        options.append(option(way.action, "choose", detail, way=number))
    return {
        "story": episode.story,
        "lesson": _lesson(run.rules, episode),
        "prompt": "What do you do?",
        "options": options,
    }


def _drawings(run: Run, result: Result) -> Data:
    play = result.play
    if isinstance(play, Raising):
        return {
            **contest_drawings(play, _names(run)),
            "steps": play.contest.answer(run.rules).steps,
        }
    climbers = {"You": play.effort, "The task": play.difficulty}
    steps = play.steps if result.success is not None else ()
    return {"ladder": ladder(run.rules, climbers), "steps": steps}


def _paying(run: Run, _episode: Episode) -> Data:
    result = run.results[-1]
    play = result.play
    if isinstance(play, Raising):
        prompt = f"{standing(play, _names(run))} Raise or pass?"
        options = bid_options(play, "pay")
    else:
        options = []
        # Once a payment succeeds, a dearer one is only a way to waste Grit.
        for offer in play.offers:
            free = "Go ahead" if offer.success else "Keep your Grit"
            label = f"Pay {offer.grit} Grit" if offer.grit else free
            detail = f"{written(offer.total)} against {written(play.needed)}"
            verdict, tone = ("Succeeds", "good") if offer.success else ("Fails", "bad")
            drawn = {**option(label, "pay", detail, verdict, grit=offer.grit), "tone": tone}
            if offer.grit > run.left:
                drawn.update(barred=True, verdict="Too dear", tone="neutral")
            options.append(drawn)
            if offer.success:
                break
        if play.success:
            advice = "That is enough as it is."
        elif play.cheapest_grit is None or play.cheapest_grit > run.left:
            advice = "Your Grit cannot save this. Go back for another way, or fail with dignity."
        else:
            advice = "You are short. Is it worth the Grit?"
        prompt = f"{_sum(run, result.way, play)}. {advice}"
    story = f"{result.way.action}."
    return {"story": story, "prompt": prompt, "options": options, **_drawings(run, result)}


def _outcome(run: Run, _episode: Episode) -> Data:
    result = run.results[-1]
    play = result.play
    last = isinstance(play, Raising)
    return {
        "story": result.story,
        "tone": "good" if result.success else "bad",
        "prompt": standing(play, _names(run)) if isinstance(play, Raising) else play.summary,
        "onward": option("Sunrise" if last else "Carry on", "go_on"),
        **_drawings(run, result),
    }


def _ending(run: Run, _episode: Episode) -> Data:
    won = bool(run.results[-1].success)
    wins, best, count = run.passed + won, run.best_possible(), len(run.results)
    hero = run.record.hero.name
    hindsight = (
        f"{hero} could not have done better."
        if wins >= best
        else f"There is a way for {hero} to win {best}. Can you find it?"
    )
    return {
        "title": "Sunrise",
        "kicker": f"{hero} · The end",
        "story": adventure().ending(run.passed, won),
        "tone": "good" if won else "bad",
        "prompt": f"You won {wins} of {count}, with {run.left} Grit left. {hindsight}",
        "recap": [
            f"{one.episode.title}: {'won' if one.success else 'lost'}"
            + (f", for {one.grit} Grit." if one.grit else ".")
            for one in run.results
        ],
        "onward": option("Play again", "leave"),
    }
