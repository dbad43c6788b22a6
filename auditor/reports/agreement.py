"""The house rules in force, as a list that two players could sign. Ids and raw settings are kept for its foot."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from auditor.core.packs.files import Pack
from auditor.core.rules import Rule
from auditor.core.settings import Setting
from auditor.core.templates import in_words, names_in
from auditor.core.terms import Terms
from auditor.core.wording import listed
from auditor.reports.markdown import escape

_BREACH_IS = {"violation": "counts as a violation", "ruling": "goes to a ruling", "notice": "is only noted"}
_SIGNATURES = f"Agreed by {'.' * 30} and {'.' * 30} on {'.' * 15}"
_FEWEST_UNDER_A_HEADING = 4  # rules from one source; fewer each cite it
_FOOT = "For the auditor"
_STYLE = """
main ol { padding-left: 2.5em; }
ol > li { margin-block: .6em; break-inside: avoid; }
.sign { margin-block: 3em 1em; break-before: avoid; }
footer { padding: 0 max(1rem, 50vw - 37rem) 1rem; }
@page { margin: 15mm; }
"""


class Clause(NamedTuple):
    text: str
    details: tuple[str, ...] = ()


class Section(NamedTuple):
    title: str
    clauses: list[Clause]
    credit: str = ""
    level: int = 2
    is_numbered: bool = True


def as_markdown(terms: Terms) -> str:
    lines = [f"# {escape(terms.merged.last_chosen.name)}"]
    for section in _sections(terms):
        lines += ["", f"{'#' * section.level} {escape(section.title)}", ""]
        lines += [f"Credit: {escape(section.credit)}", ""] if section.credit else []
        for number, clause in enumerate(section.clauses, 1):
            lines.append(f"{f'{number}.' if section.is_numbered else '-'} {escape(clause.text)}")
            lines += [f"    - {escape(detail)}" for detail in clause.details]
    lines += ["", escape(_SIGNATURES), "", f"## {_FOOT}", "", *(f"- {escape(line)}" for line in _foot(terms))]
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"


def as_html(terms: Terms) -> str:
    from auditor.reports.html.markup import page, tag

    def items(clauses: Iterable[Clause]) -> Iterator[str]:
        for text, details in clauses:
            yield tag("li", text, tag("ul", (tag("li", detail) for detail in details)) if details else None)

    title = terms.merged.last_chosen.name
    body = (
        [
            tag(f"h{section.level}", section.title),
            tag("p", f"Credit: {section.credit}") if section.credit else None,
            tag("ol" if section.is_numbered else "ul", items(section.clauses)),
        ]
        for section in _sections(terms)
    )
    foot = tag("footer", tag("h2", _FOOT), tag("ul", (tag("li", line) for line in _foot(terms))))
    return page(title, tag("main", tag("h1", title), body, tag("p", _SIGNATURES, class_="sign")), foot, style=_STYLE)


def _sections(terms: Terms) -> Iterator[Section]:
    """The most particular pack comes first, and the game's own rules last."""
    if seats := list(_seats(terms)):
        yield Section("Who plays what", [*map(Clause, seats)], is_numbered=False)
    for pack in reversed(terms.merged.packs.values()):
        rules = [rule for rule in terms.rules if rule.pack == pack.id]
        sizes = Counter(rule.source for rule in rules)
        by_heading: dict[str, list[Clause]] = {"": []}
        for rule in rules:
            is_chapter = sizes[rule.source] >= _FEWEST_UNDER_A_HEADING and not rule.source[-1].isdigit()
            heading = rule.source if is_chapter and pack.is_builtin else ""
            by_heading.setdefault(heading, []).append(_clause(rule, terms, cite=not heading))
        if rules:
            title = pack.name if pack is not terms.merged.last_chosen else "The rules"
            yield Section(title, by_heading.pop(""), pack.credit)
            yield from (Section(_capital(title), clauses, level=3) for title, clauses in by_heading.items())
        if definitions := list(_readings(_definitions(pack, terms), terms)):
            yield Section("What the words mean", [*map(Clause, definitions)], level=3, is_numbered=False)
    if dropped := [terms.merged.rules[rule_id] for rule_id in terms.switched_off()]:
        yield Section(
            "Rules that we do not play", [Clause(_stated(rule, terms)) for rule in dropped], is_numbered=False
        )


def _seats(terms: Terms) -> Iterator[str]:
    powers: dict[tuple[str, str | None], list[str]] = {}
    for seat in terms.merged.seats:
        powers.setdefault((seat.person, seat.game), []).append(seat.plays)
    for (person, game), plays in powers.items():
        yield f"{person} plays {listed(plays)}{f' in {game}' if game else ''}."


def _definitions(pack: Pack, terms: Terms) -> list[Setting[Any]]:
    """The settings of a whole pack, but for the switches of its groups, which show in the rules that are listed."""
    return list(terms.merged.library.rulebooks()[pack.id].settings.values()) if pack.is_builtin else []


def _clause(rule: Rule, terms: Terms, *, cite: bool) -> Clause:
    worded = names_in(rule.wording)
    details = list(_readings((each for each in rule.settings if each.name not in worded), terms))
    for setting in (rule.template_settings[name] for name in sorted(worded)):
        for value, period in terms.merged.provisions.get(setting.key, ()):
            details.append(_sentence(f"{period}: {_worded_with(rule, terms, setting, value)}"))
    for key in (f"{rule.pack}.{rule.group}", f"{rule.id}.enabled"):
        for is_on, period in terms.merged.provisions.get(key, ()):
            details.append(f"This {'holds' if is_on else 'does not hold'} {period}.")
    key = f"{rule.id}.verdict"
    verdicts = [(terms.usual(key), ""), *((value, f" {when}") for value, when in terms.merged.provisions.get(key, ()))]
    details += [f"A breach {_BREACH_IS[verdict]}{when}." for verdict, when in verdicts if verdict]
    return Clause(_stated(rule, terms, cite=cite), tuple(details))


def _worded_with(rule: Rule, terms: Terms, setting: Setting[Any], value: object) -> str:
    return rule.worded(lambda each: value if each is setting else terms.usual(each.key))


def _stated(rule: Rule, terms: Terms, *, cite: bool = True) -> str:
    wording = terms.summary(rule)
    return _sentence(f"{wording} ({rule.source})" if cite and not rule.check else wording)


def _readings(settings: Iterable[Setting[Any]], terms: Terms) -> Iterator[str]:
    """A setting's help asks the question, and its value answers it."""
    for setting in settings:
        scoped = terms.merged.provisions.get(setting.key, ())
        usual = terms.usual(setting.key)
        if scoped or usual not in (None, "", (), {}, "unsaid", "unknown"):
            question = setting.help.partition(". ")[0].removesuffix(".").replace("`", "")
            answers = [_answer(setting, usual), *(f"{period}, {_answer(setting, value)}" for value, period in scoped)]
            yield _sentence(f"{question}: {'; '.join(answers)}")


def _answer(setting: Setting[Any], value: object) -> str:
    if isinstance(value, str) and value in setting.answers:
        return setting.answers[value]
    words = "; ".join(filter(None, map(str.strip, in_words(value).splitlines())))
    return words.replace("-", " ") if setting.choices and " " not in words else words


def _foot(terms: Terms) -> list[str]:
    packs = listed(pack.id for pack in terms.merged.packs.values() if pack.is_builtin) or "the game's own rules"
    return [
        f"Every report made under these terms prints the fingerprint {terms.fingerprint}.",
        f"They start from {packs}.",
        *(f"This agreement {terms.describe(key)}." for key in terms.changes),
        *(f"It adds {rule.id}, checked as: {rule.check}" for rule in terms.rules if rule.check),
        *map(str, terms.waivers),
        f"The rules' ids: {', '.join(rule.id for rule in terms.rules)}.",
    ]


def _sentence(text: str) -> str:
    return f"{_capital(text).removesuffix('.')}."


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
