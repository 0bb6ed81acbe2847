"""The errata sheet that a designer hands to a playtest group, as Markdown or as one HTML file."""

import re
from collections.abc import Callable, Mapping
from html import escape
from importlib.resources import files

from ..core.word_diff import Mark, WordDiff
from .report import Report
from .tables import Row, Section, sections

_FOOTER = (
    "Made with Flashpoint: the playable rulebook, an unofficial retelling. "
    "The odds are calculated, unless called simulated. A point is one percentage point."
)
_FILE = "These rules as a file"
_HOW = "Save this as a .toml file. In the book, choose House rules in the contents, and load it."
# Punctuation that Markdown or its common extensions read as markup, and what starts an autolink.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$@{}]|:(?=\S)|(?<=www)\.|^[-+=](?!\d)|(?<=\d)[.)](?= )")
_IN_MARKDOWN: Mapping[Mark, str] = {"same": "{}", "removed": "~~{}~~", "added": "**{}**"}
_IN_HTML: Mapping[Mark, str] = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}


def _sides(report: Report) -> str:
    a, b = report.names
    return f"A is “{a}”, and B is “{b}”."


def _marked(diff: WordDiff, forms: Mapping[Mark, str], write: Callable[[str], str]) -> str:
    return " ".join(forms[mark].format(write(words)) for mark, words in diff.pieces)


def _text(text: str) -> str:
    if isinstance(text, WordDiff):
        return _marked(text, _IN_MARKDOWN, _text)
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return _MARKUP.sub(lambda match: "\\" + match[0], line)


def _line(row: Row) -> str:
    return f"| {' | '.join(map(_text, row))} |"


def errata_markdown(report: Report) -> str:
    blocks = [f"# Errata: {_text(report.names[1])}"]
    blocks += map(_text, (report.b.why, f"{_sides(report)} {report.summary}"))
    for section in sections(report):
        rule = "|" + " --- |" * len(section.head)
        table = "\n".join([_line(section.head), rule, *map(_line, section.rows)])
        blocks += [f"## {section.title}", _text(section.note), table]
    toml = report.b.to_toml().strip()
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", toml))])
    blocks += [f"## {_FILE}", _HOW, f"{fence}toml\n{toml}\n{fence}", _FOOTER]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _cell(head: str, text: str) -> str:
    if isinstance(text, WordDiff):
        return f"<td>{_marked(text, _IN_HTML, escape)}</td>"
    tones = {"Change": {"+": "up", "−": "down"}, "Holds": {"N": "new", "G": "gone"}}
    tone = tones.get(head, {}).get(text[:1])
    return f'<td class="{tone}">{escape(text)}</td>' if tone else f"<td>{escape(text)}</td>"


def _paragraph(kind: str, text: str) -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""


def _section(section: Section) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in section.head)
    rows = "\n".join(f"<tr>{''.join(map(_cell, section.head, row))}</tr>" for row in section.rows)
    return (
        f"<h2>{escape(section.title)}</h2>{_paragraph('note', section.note)}\n"
        f'<div class="scroll" tabindex="0"><table class="{section.key}">'
        f"<thead><tr>{head}</tr></thead><tbody>\n{rows}\n</tbody></table></div>"
    )


def errata_html(report: Report) -> str:
    """A page with no scripts, which loads nothing and prints well."""
    style = files(__package__).joinpath("errata.css").read_text(encoding="utf-8")
    name, body = escape(report.names[1]), "\n".join(map(_section, sections(report)))
    return f"""<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Errata: {name}</title>
<style>{style}</style>
</head>
<body>
<header>
{_paragraph("kicker", "Flashpoint · Errata sheet")}
<h1>{name}</h1>
{_paragraph("why", report.b.why)}
</header>
<main>
<p>{escape(report.summary)}</p>
{_paragraph("note", _sides(report))}
{body}
<h2>{_FILE}</h2>
{_paragraph("note", _HOW)}
<div class="scroll"><pre>{escape(report.b.to_toml())}</pre></div>
</main>
<footer>{_FOOTER}</footer>
</body>
</html>
"""
