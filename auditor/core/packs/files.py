"""Opens a pack and those that it extends. A pack may come from an opponent, so it reaches only its own folder."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path, PurePath
from typing import Any

from auditor.core.errors import BadPack, UnreadableFile, did_you_mean
from auditor.core.packs.tables import Node
from auditor.core.sources import Source, decode, plain
from auditor.core.wording import listed

MAX_PACK_BYTES = 2**20
MAX_PACK_FILES = 20

_FENCE = re.compile(r"^(?:```\w*|\[/?code\]) *$", re.MULTILINE | re.IGNORECASE)
_DEEP_KEY = re.compile(r"^(?:[^.\n]*+\.){200}", re.MULTILINE)  # tomllib's time grows with the square of a key's parts

_SECTIONS = ("name", "credit", "game", "extends", "settings", "rules", "groups", "when", "waivers", "players")
_BUILTIN_SECTIONS = (*_SECTIONS, "clashes")


@dataclass(frozen=True, eq=False)
class Pack:
    id: str  # a built-in pack's name, or a group's file
    name: str
    credit: str
    game: str | None
    parents: tuple["Pack", ...]
    sections: dict[str, Node]
    is_builtin: bool

    def lineage(self) -> Iterator["Pack"]:
        """The packs that this one extends, eldest first, and then itself."""
        yield from dict.fromkeys(ancestor for parent in self.parents for ancestor in parent.lineage())
        yield self

    def written(self, section: str) -> dict[str, Any]:
        """A section of a built-in pack as it stands, unchecked."""
        return self.sections[section].value if section in self.sections else {}


class Loader:
    """`installed` gives each installed pack's file and game, by its name."""

    def __init__(self, installed: Mapping[str, tuple[Path, str | None]]) -> None:
        self._files = installed
        self._installed: dict[str, Pack] = {}

    def installed(self, name: str) -> Pack:
        if name not in self._files:
            help = did_you_mean(name, self._files) or f"the built-in packs are {listed(sorted(self._files))}"
            raise BadPack(f"there is no pack called '{name}'", help=help)
        if name not in self._installed:
            path, game = self._files[name]
            pack = _Reading(self, ()).parse(Source(name, path.read_bytes()), is_builtin=True)
            self._installed[name] = replace(pack, game=game)
        return self._installed[name]

    def load(self, pack: str | PathLike[str] | Source | Pack, beside: Sequence[Source]) -> Pack:
        if isinstance(pack, Pack):
            return pack
        if isinstance(pack, Source):
            return _Reading(self, beside, on_disk=False).parse(pack)
        name = fspath(pack)
        if _is_file_name(name) or (name.lower() not in self._files and Path(name).is_file()):
            return _Reading(self, ()).parse(_open(Path(name)))
        return self.installed(name.lower())


class _Reading:
    """Of one pack, with the files that it extends."""

    def __init__(self, loader: Loader, beside: Sequence[Source], *, on_disk: bool = True) -> None:
        self._loader = loader
        self._beside = {PurePath(source.name).name: source for source in beside}
        self._on_disk = on_disk
        self._loaded: dict[str, Pack | None] = {}  # None while its parents are being read

    def parse(self, source: Source, *, is_builtin: bool = False) -> Pack:
        self._loaded[source.name] = None
        top = _toml(source, is_builtin)
        sections = top.table(_BUILTIN_SECTIONS if is_builtin else _SECTIONS)
        if not sections:
            help = 'start it with a line such as extends = ["war-in-russia"]'
            raise BadPack("the pack is empty, so it would check nothing", file=source.name, help=help)
        texts = top.value if is_builtin else _heading(top)
        extended = sections["extends"].items() if "extends" in sections else ()
        parents = tuple(self._parent(entry, source) for entry in extended)
        games = sorted({game for game in (texts.get("game"), *(parent.game for parent in parents)) if game})
        if len(games) > 1:
            raise sections["extends"].error(f"one pack cannot be for both {listed(games)}")
        pack = self._loaded[source.name] = Pack(
            id=source.name,
            name=texts.get("name") or PurePath(source.name).stem,
            credit=texts.get("credit", ""),
            game=games[0] if games else None,
            parents=parents,
            sections=sections,
            is_builtin=is_builtin,
        )
        return pack

    def _parent(self, entry: Node, child: Source) -> Pack:
        name = entry.as_text()
        try:
            source = self._neighbour(name, child) if _is_file_name(name) else None
            if source is None:
                return self._loader.installed(name.lower())
        except BadPack as error:
            raise entry.error(f"extends '{name}': {error.message}", error.help) from None
        if source.name not in self._loaded:
            if len(self._loaded) >= MAX_PACK_FILES:
                raise entry.error(f"a pack may be made of at most {MAX_PACK_FILES} files")
            return self.parse(source)
        if (done := self._loaded[source.name]) is None:
            raise entry.error(f"'{name}' extends itself, directly or through another pack")
        return done

    def _neighbour(self, name: str, child: Source) -> Source:
        if not self._on_disk:
            if name not in self._beside:
                raise BadPack("that pack was not given with this one")
            return self._beside[name]
        folder = Path(child.name).parent
        path = folder / name.replace("\\", "/")
        if "\0" in name or not path.resolve().is_relative_to(folder.resolve()):
            raise BadPack("a pack may extend only packs in its own folder", help="give the other with a second --rules")
        return _open(path)


def _heading(top: Node) -> dict[str, Any]:
    from auditor.core.schema import Heading

    return top.validated(Heading, _SECTIONS).model_dump(exclude={"rules"})


def _is_file_name(name: str) -> bool:
    return name.lower().endswith(".toml")


def _open(path: Path) -> Source:
    if not path.is_file():
        raise BadPack("there is no such pack file", file=str(path))
    try:
        return Source.from_path(path)
    except UnreadableFile as error:
        raise BadPack(error.message, file=str(path)) from None


def _toml(source: Source, is_builtin: bool) -> Node:
    if len(source.data) > MAX_PACK_BYTES:
        raise BadPack(f"a pack may hold at most {MAX_PACK_BYTES >> 20} MB", file=source.name)
    written = source.data.decode() if is_builtin else decode(source.data)
    if deep := _DEEP_KEY.search(written):
        line = written.count("\n", 0, deep.start()) + 1
        raise BadPack("a line of a pack must hold fewer than 200 dots", file=source.name, line=line)
    problem = ""
    # Curly quotes may be meant, inside a rule's text, or be a word processor's doing; so try it both ways.
    for text in (written, _FENCE.sub("", plain(written))):
        try:
            return Node(tomllib.loads(text), source.name, text)
        except (ValueError, RecursionError) as error:
            problem = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", problem)
    raise BadPack(
        f"this is not valid TOML: {problem[: place.start() if place else None]}",
        file=source.name,
        line=int(place[1] or written.rstrip().count("\n") + 1) if place else None,
        help='write lines such as limit = 2 under headings such as [rules."wir/missions-per-hq"], with text in quotes',
    )
