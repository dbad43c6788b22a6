"""`auditor rules` and `auditor explain`."""

import json
from typing import TYPE_CHECKING

import click

from auditor.cli.options import format_option, refusals, rules_option, settings_option
from auditor.cli.output import write

if TYPE_CHECKING:
    from auditor.core.terms import Terms


@click.command()
@click.argument("packs", nargs=-1, metavar="[PACK]...")
@rules_option
@settings_option
@format_option("text", "json", "markdown", "html")
@click.option("--test", is_flag=True, help="Run the examples of the pack's rules.")
def rules(packs: tuple[str, ...], rules: tuple[str, ...], settings: dict[str, str], format: str, test: bool) -> None:
    """List the rules of a pack, or of all. As HTML or Markdown, print the agreement for both players to read.

    \b
    Examples:
      auditor rules war-in-russia
      auditor rules club.toml --format html > agreement.html
      auditor rules --test club.toml
    """
    from auditor import catalog
    from auditor.choosing import terms_of
    from auditor.reports import agreement, rulebook

    packs += rules
    if not packs and (test or settings or format == "html"):
        raise click.UsageError("name the pack")
    with refusals():
        all_terms = [terms_of(packs, settings)] if packs else [terms_of([name]) for name in catalog.pack_names()]
    if test:
        _test_examples(all_terms[0], packs)
    elif format == "json":
        write(json.dumps(rulebook.document(all_terms), indent=2) + "\n")
    elif format == "markdown":
        write("\n".join(map(agreement.as_markdown if packs else rulebook.reference, all_terms)))
    elif format == "html":
        write(agreement.as_html(all_terms[0]))
    else:
        write(rulebook.listing(all_terms))


@click.command()
@click.argument("rule")
@rules_option
@settings_option
def explain(rule: str, rules: tuple[str, ...], settings: dict[str, str]) -> None:
    """Explain one rule, with its reading, settings and examples."""
    from auditor.choosing import find_rule
    from auditor.reports import rulebook

    with refusals():
        write(rulebook.explanation(*find_rule(rule, rules, settings)))


def _test_examples(terms: "Terms", packs: tuple[str, ...]) -> None:
    """A group's pack answers for its own rules alone, since its settings may rightly upset our examples."""
    from auditor import catalog, examples
    from auditor.core.wording import counted
    from auditor.reports.phrases import safe

    catalog.game(terms.merged.game).vocabulary()  # loads what a game gave by name, and checks it
    is_builtin = all(pack.is_builtin for pack in terms.merged.packs.values())
    failed = tested = 0
    for rule in terms.merged.rules.values():
        if is_builtin or rule.check:
            has_examples = bool(rule.legal or rule.illegal)
            faults = list(examples.faults(rule, packs))
            tested, failed = tested + has_examples, failed + bool(faults)
            click.echo(safe(f"{rule.id}: {'; '.join(faults) or ('ok' if has_examples else 'no examples')}"))
    click.echo(f"{counted(tested, 'rule')} tested, {failed} failed.")
    raise click.exceptions.Exit(1 if failed else 0)
