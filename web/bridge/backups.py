"""A whole game as a zip: its turns as a folder that the command line audits, and the rest in a hidden one."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from typing import Any

from auditor.choosing import FOLDER_PACK
from auditor.core.errors import BadPack, UnreadableFile
from auditor.readers.archives import Unzipper
from web.bridge.files import BACKUP_INDEX, File, packed, source
from web.bridge.pack_files import standalone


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
    files = list(Unzipper().files(source(file)))
    index = next((each.text for each in files if each.name == f"{file['name']}/{BACKUP_INDEX}"), None)
    if index is None:
        raise UnreadableFile("this is no game that the page exported", file=file["name"])
    return {"index": index, "files": [packed(sha256(each.data).hexdigest(), each.data) for each in files]}
