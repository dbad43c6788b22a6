"""A whole game as a zip: its turns as a folder that the command line audits, and the rest in a hidden one."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from auditor.choosing import FOLDER_PACK
from auditor.core.errors import BadPack, UnreadableFile
from auditor.formats.archives import Unzipper
from auditor.formats.identify import Family
from web.bridge.files import BACKUP_INDEX, File, packed, source
from web.bridge.pack_files import standalone


class _Facts(BaseModel):
    kind: str
    sha256: str
    family: Family | None
    title: str | None
    game: str | None = None
    turns: list[tuple[int, str]]
    unitIds: list[str]
    titles: list[str] = []


class _Kept(BaseModel):
    name: str
    facts: _Facts
    proving: bool = False


class _Accepted(BaseModel):
    files: list[_Kept]
    when: float


class _Draft(BaseModel):
    id: str
    name: str
    skeleton: str = ""
    removed: bool = False


class _Seal(BaseModel):
    name: str
    receipt: str
    proof: _Kept


class _Game(BaseModel):
    """As in src/games/games.ts."""

    name: str
    family: Family | None
    title: str | None
    ruleset: str | None
    rules: list[str]
    map: _Kept | None = None
    accepted: list[_Accepted]
    incoming: list[_Kept]
    putAside: list[_Kept]
    drafts: list[_Draft]
    seals: list[_Seal]
    caution: str = ""
    resent: str = ""


class _Index(BaseModel):
    auditor_game: Literal[1]
    game: _Game
    texts: dict[str, str]
    packs: dict[str, str]


def export(
    index: str, shown: Sequence[File], hidden: Sequence[File], rules: Sequence[str], packs: Sequence[File]
) -> dict[str, str]:
    """`index` is the page's own account of the game, which knows each file by its SHA-256."""
    written = BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(BACKUP_INDEX, index)
        if rules:
            with suppress(BadPack):  # the index holds it all the same
                archive.writestr(FOLDER_PACK, standalone(rules, packs))
        digests = set()
        for file in (*shown, *hidden):
            digest = sha256(file["data"]).hexdigest()
            if file in shown or digest not in digests:
                folder = "" if file in shown else f".page/{digest[:12]}/"
                archive.writestr(folder + file["name"], bytes(file["data"]))
            digests.add(digest)
    return packed("game.zip", written.getvalue())


def unpack(file: File) -> dict[str, Any]:
    """The index is checked, since one of the wrong shape would stay in the browser and break every later visit."""
    files = list(Unzipper().files(source(file)))
    index = next((each.data for each in files if each.name == f"{file['name']}/{BACKUP_INDEX}"), b"")
    try:
        checked = _Index.model_validate_json(index).model_dump_json(exclude_unset=True)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        message = f"this is no whole game of a format that this page knows (see {place or BACKUP_INDEX})"
        raise UnreadableFile(message, file=file["name"], help="unpack it, and drop the turns in it") from None
    return {"index": checked, "files": [packed(sha256(each.data).hexdigest(), each.data) for each in files]}
