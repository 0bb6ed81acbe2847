import re
import tomllib
from pathlib import Path

import pytest

import flashpoint_engine
import flashpoint_widgets

ROOT = Path(__file__).parent.parent


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_both_conda_files_agree_with_the_package():
    assert text("environment.yml") == text("binder/environment.yml")
    listed = re.findall(r"- (\S+)", text("environment.yml"))
    assert "python=3.11" in listed
    assert set(tomllib.loads(text("pyproject.toml"))["project"]["dependencies"]) <= set(listed)


@pytest.mark.parametrize("package", [flashpoint_engine, flashpoint_widgets])
def test_every_public_name_exists_and_is_in_the_manual(package):
    for name in package.__all__:
        assert getattr(package, name)
        assert f"`{name}" in text("docs/api.md")


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_the_manuals_examples_run_and_print_what_they_say(name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", text(name), re.DOTALL)
    exec("\n".join(examples), {})
    promised = re.findall(r"^print\(.*\)  # (.*)$", "\n".join(examples), re.MULTILINE)
    assert promised
    assert capsys.readouterr().out.splitlines() == promised
