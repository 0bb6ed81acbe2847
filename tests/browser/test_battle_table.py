import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from flashpoint_engine.wargame.battle import Scenario
from tests.driving import (
    FLASHPOINT,
    both_hosts_slow,
    settled,
    touch_drag,
    wait_until_live,
)

LIVE = ".fp-live .fp-battle"
# Shows that tests/seeded_kernel.py has run.
SEEDED_INITIATIVE = "Phoenar rolls 1 and Lomarda rolls 6"


def press(table, name):
    table.get_by_role("button", name=name, exact=True).click()
    settled(table)


def spot(table, x, y):
    """Where a point of the table is on the screen."""
    return table.locator(".fp-board").evaluate(
        """(board, [x, y]) => {
            const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
            return [at.x, at.y];
        }""",
        [x, y],
    )


def model(table, unit):
    return table.locator(f'.fp-model[data-unit="{unit}"]').first


def place_of(table, unit):
    return [float(n) for n in re.findall(r"[\d.]+", model(table, unit).get_attribute("style"))]


# In one go, as the computer's next command may change the buttons at any moment.
TAKE_A_STEP = """(table, stops) => {
    const {stage} = table.querySelector(".fp-panel").dataset;
    const lesson = table.querySelector(".fp-guide .fp-label + b")?.textContent;
    const [onward, board] = [".fp-onward", ".fp-board"].map((part) => table.querySelector(part));
    if (stops.includes(stage)) return [stage, lesson];
    if (table.querySelector(".fp-refusal p")) table.querySelector("[data-key=other]").click();
    else if (!onward.disabled) onward.click();
    else {
        const {x, y, width, height} = board.getBoundingClientRect();
        const middle = {clientX: x + width / 2, clientY: y + height / 2, isPrimary: true};
        // A tap that lands on a model moves nothing, so the second try ends the round.
        if (table.tried === table.innerText) table.querySelector("[data-key=other]").click();
        else board.dispatchEvent(new PointerEvent("pointerup", {...middle, bubbles: true}));
        table.tried = table.innerText;
    }
    return [stage, lesson];
}"""


def play_until(table, wanted):
    """By the large button, sending units toward the middle. Gives the lessons met on the way."""
    lessons = {}
    for _ in range(600):
        stage, lesson = settled(table).evaluate(TAKE_A_STEP, [wanted, "over"])
        lessons |= {lesson.strip(". "): None} if lesson else {}
        if stage in (wanted, "over"):
            return list(lessons)
    raise AssertionError(f"the battle never came to {wanted}")


@both_hosts_slow
def test_the_guided_battle_on_a_phone(visit):
    reader = visit(phone=True)
    page = reader.open("wargame-first-battle")
    table = page.locator(LIVE)
    guide, onward = table.locator(".fp-guide"), table.locator(".fp-onward")
    table.get_by_role("button", name="Start the battle").tap()
    expect(guide).to_contain_text("1 of 6")
    expect(table.locator(".fp-recent")).to_contain_text(SEEDED_INITIATIVE)
    expect(onward).to_have_text("Head for ✕")
    for part in (".fp-tracker", ".fp-board", ".fp-guide", ".fp-onward"):
        expect(table.locator(part)).to_be_in_viewport(ratio=1)

    scrolled = page.evaluate("scrollY")
    touch_drag(page, spot(table, 6, 18.4), spot(table, 6, 11))
    expect(onward).to_have_text("Move 4″")
    assert page.evaluate("scrollY") == scrolled
    onward.tap()
    expect(table.locator(".fp-now")).to_contain_text("Ashwalkers")
    page.touchscreen.tap(*spot(table, 18, 15.8))
    expect(onward).to_have_text("Move 3″")
    touch_drag(page, spot(table, 6, 14.4), spot(table, 6, 10))
    expect(table.locator(".fp-refusal")).to_contain_text("already moved")
    rule = f"wargame-turn{reader.suffix}#W6"
    expect(table.locator(".fp-refusal a")).to_have_attribute("href", rule)
    press(table, "Major")

    play_until(table, "attack")
    expect(table.locator(".fp-cards")).to_contain_text("to kill any")
    expect(table.locator(".fp-cards")).to_be_in_viewport(ratio=1)
    onward.tap()
    expect(table.locator(".fp-events .fp-die").first).to_be_in_viewport()
    met = play_until(table, "over")
    # Lucky dice may end the battle before the last lessons, which the summary then gives.
    assert met == ["Shoot", "Cover", "Orders", "Charge", "Morale"][: max(4, len(met))]
    expect(table.locator(".fp-whose")).to_have_text("The battle is over")
    expect(guide.locator("li")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("width", "height"), [(740, 340), (360, 560)])
@both_hosts_slow
def test_a_small_screen_shows_the_table_the_odds_and_the_buttons(visit, width, height):
    reader = visit(phone=True)
    reader.page.set_viewport_size({"width": width, "height": height})
    table = reader.open("wargame-first-battle").locator(LIVE)
    press(table, "Start the battle")
    play_until(table, "attack")
    for part in (".fp-tracker", ".fp-board", ".fp-guide", ".fp-cards", ".fp-actions"):
        expect(table.locator(part)).to_be_in_viewport(ratio=0.99)
    odds, buttons = (table.locator(part).bounding_box() for part in (".fp-cards", ".fp-actions"))
    assert odds["y"] + odds["height"] <= buttons["y"]


@both_hosts_slow
def test_a_reload_keeps_real_dice_and_lets_the_computer_go_on(visit):
    reader = visit()
    table = reader.open("wargame-first-battle").locator(LIVE)
    panel, entered = table.locator(".fp-panel"), table.locator(".fp-throw input")
    press(table, "Start the battle")
    play_until(table, "attack")
    table.get_by_text("Players, dice and files").click()
    table.get_by_label("Use real dice").check()
    press(settled(table), "Fire")
    table.get_by_role("button", name="3", exact=True).dblclick()
    settled(table)
    entered.press("End")
    entered.press_sequentially(" 1")
    settled(table)
    reader.reload()
    expect(entered).to_have_value("3 3 1")

    press(table, "Cancel")
    table.get_by_text("Players, dice and files").click()
    table.get_by_role("radio", name="The computer").first.check()
    press(settled(table), "Pause")
    reader.reload()
    expect(panel).to_have_attribute("data-stage", "watching")
    expect(table.locator(".fp-score")).to_contain_text("Turn 2")


@both_hosts_slow
def test_a_standard_battle_against_the_computer_with_a_reload(visit, tmp_path):
    reader = visit()
    page = reader.open("wargame-table")
    table = page.locator(LIVE)
    now, onward = table.locator(".fp-now"), table.locator(".fp-onward")
    onward.dblclick()
    expect(now).to_have_text("Give an order")
    expect(now).to_be_focused()
    expect(table.locator(".fp-recent")).to_contain_text(SEEDED_INITIATIVE)
    play_until(table, "movement")

    # By keyboard, and then by mouse.
    unit = now.inner_text().partition(":")[0]
    x, y = place_of(table, unit)
    now.focus()
    for key in ("ArrowUp", "ArrowUp", "e"):
        page.keyboard.press(key)
    expect(onward).to_have_text("Move 1″")
    settled(table)
    page.keyboard.press("Enter")
    expect(now).not_to_contain_text(unit)
    assert place_of(table, unit) == pytest.approx([x, y - 1], abs=0.02)
    press(table, "Undo")
    page.mouse.move(*spot(table, x, y))
    page.mouse.down()
    page.mouse.move(*spot(table, x, y - 2), steps=5)
    page.mouse.up()
    expect(onward).to_have_text("Move 2″")
    press(table, "End round")
    # Left alone, the computer plays on until the reader is needed.
    expect(table.locator(".fp-panel")).not_to_have_attribute("data-stage", "watching")

    for wanted in ("order", "movement", "order"):
        play_until(table, wanted)
    before = table.locator(".fp-force").all_inner_texts(), table.locator(".fp-tracker").inner_text()
    reader.reload()
    expect(now).to_have_text("Give an order")
    after = table.locator(".fp-force").all_inner_texts(), table.locator(".fp-tracker").inner_text()
    assert after == before

    table.get_by_text("Players, dice and files").click()
    (damaged := tmp_path / "damaged.json").write_text('{"format": "flashpoint-battle", "vers')
    table.locator("input[type=file]").set_input_files(damaged)
    expect(table.locator(".fp-error")).to_contain_text("damaged.json")
    assert table.locator(".fp-force").all_inner_texts() == before[0]

    play_until(table, "over")
    expect(table.locator(".fp-whose")).to_have_text("The battle is over")
    with page.expect_download() as download:
        press(table, "Download this battle")
    replay = [*FLASHPOINT, "battle", "replay", download.value.path(), "--json"]
    winner = json.loads(subprocess.run(replay, capture_output=True, check=True).stdout)["winner"]
    expect(now).to_contain_text(f"{winner} wins" if winner else "A draw")

    press(table, "Watch the replay")
    assert place_of(table, unit) == [x, y]
    table.get_by_role("slider").press("End")
    expect(table.locator('.fp-line[aria-current="true"]')).to_contain_text(re.compile("won|draw"))


@both_hosts_slow
def test_real_dice_a_second_tab_and_a_scenario_from_the_builder(visit):
    reader = visit()
    page = reader.open("wargame-table")
    table = page.locator(LIVE)
    table.get_by_role("radio", name="A person").last.check()
    settled(table).get_by_label("Use real dice").check()
    press(settled(table), "Start the battle")
    press(table, "2")
    page.keyboard.type("5\n")
    expect(table.locator(".fp-whose")).to_have_text("Lomarda's move")

    other = reader.context.new_page()
    other.goto(page.url)
    second = wait_until_live(other).locator(LIVE)
    press(second, "No order")
    expect(table.locator(".fp-whose")).to_have_text("Phoenar's move")

    other.evaluate(
        "(detail) => document.dispatchEvent(new CustomEvent('fp-play-scenario', {detail}))",
        Scenario.named("tutorial").but(name="My <own>").to_toml(),
    )
    expect(second.locator(".fp-now")).to_have_text("My <own>")
    press(second, "Start the battle")
    page.bring_to_front()
    press(table, "No order")
    press(table, "All battles")
    expect(table.locator(".fp-kept b")).to_have_text([Scenario.named("standard").name, "My <own>"])
