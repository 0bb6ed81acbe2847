"""Readers who play the battle table by its buttons alone."""

import json

from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session


class Table:
    def __init__(self, edition=BOOK_EDITION, **inputs):
        self.session = Session(spec_of("battle"), inputs, edition=edition)

    @property
    def data(self):
        return self.session.view["data"]

    @property
    def record(self):
        return self.session.state.inputs.game.record

    @property
    def stored(self):
        return json.dumps(self.session.view["saved"]["inputs"])

    @property
    def words(self):
        """All that the panel says."""
        return json.dumps(self.data["panel"], ensure_ascii=False)

    def act(self, name, /, **arguments):
        self.session.act(name, arguments)
        return self

    def send(self, name, /, **arguments):
        return self.session.receive({"type": "act", "name": name, "arguments": arguments})

    def upload(self, action, content):
        return self.send(action, **File("mine", content.encode()).to_json())

    def buttons(self):
        panel = self.data["panel"]
        rows = [b for part in panel["body"] if isinstance(part, dict) for b in part["buttons"]]
        return [b for b in (panel["primary"], panel["secondary"], *rows) if b and not b.get("off")]

    def push(self, button):
        return self.act(button["act"], **button["args"], at=self.data["at"])

    def press(self, label):
        return self.push(next(b for b in self.buttons() if b["label"].startswith(label)))

    def end_round(self):
        """Or else carry on."""
        ends = (b for b in self.buttons() if b["args"].get("kind") == "pass")
        return self.push(next(ends, self.buttons()[0]))

    def until(self, stage):
        for _ in range(200):
            if self.data["stage"] == stage:
                return self
            self.end_round()
        raise AssertionError(f"the battle never came to {stage}")


def obedient(table, _):
    """Always the large button."""
    buttons = table.buttons()
    table.push(buttons[1] if table.data["refusal"] else buttons[0])


def idle(table, _):
    table.end_round()


def wayward(table, random):
    """Any button, any unit, anywhere."""
    field, whim = table.data["field"], random.random()
    if field.get("steering") and whim < 0.3:
        table.act("steer", x=random.uniform(0, field["width"]), y=random.uniform(0, field["depth"]))
    elif field.get("live") and 0.3 <= whim < 0.4:
        unit = random.choice(field["units"])
        table.act("pick", unit=unit["name"], model=random.choice(unit["models"])["id"])
    elif table.data["undo"] and whim > 0.97:
        table.act("undo")
    else:
        table.push(random.choice(table.buttons()))
