from pathlib import Path

import pytest

from flashpoint_widgets.ui import bundle


def write(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.js").write_text(source)
    return folder / "main.js"


def test_a_cycle_is_refused(tmp_path):
    entry = write(tmp_path, main='import { a } from "./a.js";', a='import { b } from "./main.js";')
    with pytest.raises(ValueError, match="imports itself"):
        bundle.script(entry)


def test_an_unsupported_form_is_refused(tmp_path):
    entry = write(tmp_path, main='import { a } from "./a.js";', a="export default 1;")
    with pytest.raises(ValueError, match="cannot bundle 'export default 1;'"):
        bundle.script(entry)


def test_a_sheet_is_imported_once(tmp_path):
    (tmp_path / "a.css").write_text('@import "./b.css";\n@import "./b.css";\na {}')
    (tmp_path / "b.css").write_text("b {}")
    assert bundle.styles(tmp_path / "a.css").split() == ["b", "{}", "a", "{}"]


def test_no_sheet_needs_light_dark():
    for sheet in Path(bundle.__file__).parents[2].glob("flashpoint_*/**/*.css"):
        # The engine's sheets are not bundled.
        text = bundle.styles(sheet) if "flashpoint_widgets" in sheet.parts else sheet.read_text()
        assert "light-dark(" not in text, sheet
