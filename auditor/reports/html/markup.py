"""Builds HTML in which anything not made here is escaped."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from auditor.reports.phrases import CODE, safe
from auditor.reports.recognise import GENERATOR

# Nothing loads and no script runs, whatever a log holds.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_VOID = ("input", "meta")


class Html(str):
    """Markup that is already escaped."""


Child = str | int | None | Iterable["Child"]


def tag(name: str, /, *children: Child, **attributes: object) -> Html:
    """`class_` and `aria_label` become `class` and `aria-label`; an attribute of None or False is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(safe("" if value is True else value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{joined(children)}</{name}>"))


def joined(child: Child) -> Html:
    if child is None or isinstance(child, Html):
        return child or Html()
    if isinstance(child, str | int):
        return Html(escape(safe(child), quote=False))
    return Html("".join(map(joined, child)))


def with_code(text: str) -> list[str]:
    """Sets what stands between backticks as code."""
    return [tag("code", part) if index % 2 else part for index, part in enumerate(CODE.split(text))]


def table(headings: Iterable[Child], rows: Iterable[Iterable[Child]]) -> Html:
    head = tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body), class_="scrolls")


def page(title: str, *body: Child, style: str = "") -> str:
    """One self-contained file."""
    sheet = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=GENERATOR),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", title),
        tag("style", Html(sheet + style)),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', body), lang='en')}\n"
