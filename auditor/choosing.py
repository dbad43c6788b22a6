"""Decides which packs an audit runs under, and says so where that could be news to the user."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from os import PathLike
from pathlib import Path

from auditor import catalog
from auditor.core.errors import BadPack, did_you_mean
from auditor.core.events import Where
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.gaps import Gap
from auditor.core.packs import Pack
from auditor.core.packs.merged import MergedPacks
from auditor.core.rules import Rule
from auditor.core.settings import setting_key
from auditor.core.sources import Source
from auditor.core.terms import Terms
from auditor.core.wording import listed

PackSource = str | PathLike[str] | Source | Pack

FOLDER_PACK = "auditor.toml"


class PackChoice:
    """The user's `--rules`, else a pack in the input's folder, else the log's `rules` line, else the default."""

    def __init__(
        self,
        rules: Iterable[PackSource] = (),
        settings: Mapping[str, object] | None = None,
        *,
        map: Path | None = None,
        everything: bool = False,
    ) -> None:
        self.map = map
        self.everything = everything
        self.found: Pack | None = None  # one that applies, but that nobody named
        self._settings = settings or {}
        given = [rules] if isinstance(rules, str | PathLike | Source | Pack) else list(rules)
        self._chosen = [
            catalog.load_pack(each, [other for other in given if isinstance(other, Source)]) for each in given
        ]
        self._beside: Pack | None = None
        self._displaced: list[str] = []
        self._is_lenient = False

    def pack_in(self, folders: Iterable[Path]) -> Path | None:
        """The first of these folders' packs, if the user named none."""
        paths = (folder / FOLDER_PACK for folder in folders)
        return None if self._chosen else next(filter(Path.is_file, paths), None)

    def with_pack(self, path: Path, *, trust: bool) -> "PackChoice":
        other = copy(self)
        other._beside = catalog.load_pack(path)
        other.found = None if trust else other._beside
        return other

    def under(self, terms: Terms) -> "PackChoice":
        """For an audit of some of the files, under the packs that they all settled on."""
        other = PackChoice(terms.merged.packs.values(), self._settings, map=self.map, everything=True)
        other.found = self.found
        return other

    def leniently(self) -> "PackChoice":
        """For an audit without the pack that some of the user's settings may belong to."""
        other = copy(self)
        other._is_lenient = True
        return other

    @property
    def game(self) -> str | None:
        return next((pack.game for pack in self._own if pack.game), None)

    @property
    def names_packs(self) -> bool:
        return bool(self._own) and not self.found

    @property
    def _own(self) -> list[Pack]:
        return [self._beside] if self._beside else self._chosen

    def usual_packs(self, game: str | None) -> Sequence[str]:
        return catalog.game(game).default

    def settle(self, game: str | None, *, always: Sequence[str] = (), named: Sequence[str] = ()) -> Terms:
        entry = catalog.game(game)
        if self._beside and self._beside.game not in (None, game):
            self._beside = self.found = None  # a folder may hold several games
        for pack in self._chosen:
            if pack.game not in (None, game):
                raise BadPack(f"the pack {pack.id} is for {catalog.game(pack.game).title}, not for {entry.title}")
        usual = list(dict.fromkeys(named or entry.default))
        chosen = [*map(catalog.pack, (*always, *entry.always)), *(self._own or map(catalog.pack, usual))]
        settings = _those_known(self._settings, chosen, game) if self._is_lenient else self._settings
        terms = Terms(MergedPacks(chosen, settings, catalog, game, trusted=not self.found))
        self._displaced = [name for name in usual if name not in terms.packs]
        return terms

    def not_checked(self) -> Iterator[Gap]:
        for name in self._displaced:
            help = f'put `extends = ["{name}"]` in your pack'
            yield Gap(name, "the chosen packs do not extend this one", help, f"the rules of the pack {name}")

    def notices(self, terms: Terms) -> Iterator[Finding]:
        """A pack beside the input may have come with it, from the opponent."""
        if self._beside:
            effects = [f"leaves out {name}" for name in self._displaced]
            effects += [terms.describe(key) for key in terms.changes]
            effects += [f"says that {waiver}" for waiver in terms.waivers]
            message = f"this pack lies beside the input and so applies; it {listed(effects) or 'relaxes nothing'}"
            if refused := list(dict.fromkeys(terms.merged.refused)):
                message += f". As nobody named it, it has no say in {listed(refused)}"
            help = "if you agreed to it, name it with --rules; if not, name your own" if self.found else ""
            yield input_finding("folder-pack", Verdict.NOTICE, Where(file=self._beside.id), message, help)


def _those_known(settings: Mapping[str, object], chosen: Sequence[Pack], game: str | None) -> dict[str, object]:
    known = {}
    for key, value in settings.items():
        with suppress(BadPack):
            MergedPacks(chosen, {key: value}, catalog, game)
            known[key] = value
    return known


def terms_of(rules: Iterable[PackSource], settings: Mapping[str, object] | None = None) -> Terms:
    """The terms that these packs make by themselves, with no input."""
    choice = PackChoice(rules, settings)
    return choice.settle(choice.game)


def find_rule(name: str, rules: Sequence[PackSource], settings: Mapping[str, object]) -> tuple[Rule, Terms]:
    """A rule by its id, with or without the prefix, and the terms that give its settings."""
    own = terms_of(rules, settings) if rules else None
    known = {rule.id: rule for rule in catalog.all_rules()} | (own.merged.rules if own else {})
    matches = [rule for rule in known.values() if setting_key(name) in (rule.id, rule.id.partition("/")[2])]
    if len(matches) != 1:
        help = did_you_mean(name, known) or "`auditor rules` lists them; a rule of your own needs --rules"
        raise BadPack(f"there is no rule '{name}'", help=help)
    rule = matches[0]
    return rule, own if own and rule.id in own.merged.rules else terms_of([rule.pack], {} if own else settings)
