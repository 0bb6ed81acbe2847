import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import click
import pytest

import flashpoint_engine
import flashpoint_widgets
from flashpoint_widgets.cli import main

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_both_conda_files_agree_with_the_package():
    assert text("environment.yml") == text("binder/environment.yml")
    listed = re.findall(r"- (\S+)", text("environment.yml"))
    assert "python=3.11" in listed
    assert set(tomllib.loads(text("pyproject.toml"))["project"]["dependencies"]) <= set(listed)


def names_of(requirements):
    return {re.sub(r"[_.]", "-", re.match(r"[\w.-]+", r)[0]).lower() for r in requirements}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_library_is_declared_and_pinned():
    project = tomllib.loads(text("pyproject.toml"))["project"]
    needed, extras = project["dependencies"], project["optional-dependencies"]
    declared = {
        "flashpoint_engine": needed,
        "flashpoint_widgets": needed + extras["pdf"],
        **dict.fromkeys(["benchmarks", "tests", "tools"], needed + extras["dev"]),
    }
    # The last three come with the Python that runs in a browser.
    given = {*sys.stdlib_module_names, *declared, "js", "pyodide", "pyodide_js"}
    providers = packages_distributions()
    undeclared = [
        f"{path.relative_to(ROOT)} imports {module}"
        for folder, requirements in declared.items()
        for path in (ROOT / folder).rglob("*.py")
        for module in set(imported_by(path)) - given
        if not names_of(providers.get(module, [module])) & names_of(requirements)
    ]
    assert undeclared == []
    pinned = names_of(re.findall(r"^\w\S*==", text("constraints.txt"), re.MULTILINE))
    assert names_of(needed + extras["pdf"] + extras["dev"]) <= pinned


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


def commands(command, name):
    if isinstance(command, click.Group):
        for word, inner in command.commands.items():
            yield from commands(inner, f"{name} {word}")
    else:
        yield name, command


@pytest.mark.parametrize(("name", "command"), list(commands(main, "flashpoint")))
def test_the_manual_lists_each_command_with_exactly_its_flags(name, command):
    (usage,) = re.findall(rf"^\| `{name}\b(.*?)` \|", text("docs/api.md"), re.MULTILINE)
    flags = {flag for param in command.params for flag in param.opts if flag.startswith("--")}
    assert set(re.findall(r"--[\w-]+", usage)) == flags


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
