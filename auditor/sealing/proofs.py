"""The zip that a player keeps to prove a receipt: its key, and the files as they were sealed."""

import os
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePath

from pydantic import ValidationError

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source
from auditor.formats.archives import ZIP_ERRORS, is_safe_to_unpack
from auditor.formats.identify import PROOF_KEY
from auditor.formats.typed.receipt import Key

_LONGEST_KEY = 2**16


def proof_name(key_digest: str) -> str:
    """It is named for its key, and so replaces no other."""
    return f"secret-proof-{key_digest[:12]}.zip"


def proof_of(key: Key, sources: Sequence[Source]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(PROOF_KEY, key.model_dump_json())
        for number, source in enumerate(sources, 1):
            archive.writestr(f"{number:03}/{PurePath(source.name).name.strip('<>')}", source.data)
    return packed.getvalue()


def keep(key: Key, sources: Sequence[Source], places: Iterable[Path]) -> Path:
    """Write the proof in the first folder that takes it."""
    problem = None
    for folder in places:
        path = folder / proof_name(key.digest)
        try:
            _write_new(path, proof_of(key, sources))
            return path
        except OSError as error:
            problem = problem or UnreadableFile(f"the proof cannot be written: {error.strerror}", file=str(path))
    assert problem
    problem.help = "nothing was sealed, since a receipt cannot be proved without it"
    raise problem


def _write_new(path: Path, data: bytes) -> None:
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()  # Windows lets a file go only once it is closed, and while it is not read-only
        raise
    with suppress(OSError):  # some drives keep no permissions
        path.chmod(0o400)


def folders_of(names: Iterable[str]) -> list[Path]:
    """Where these inputs lie, or the mails that they came in; and last the working folder."""
    homes = (next((folder for folder in Path(name).parents if folder.is_dir()), Path()) for name in names)
    return list(dict.fromkeys([*homes, Path()]))


def keys_in(named: Iterable[str], folders: Iterable[Path]) -> Iterator[Key]:
    for path in (*map(Path, named), *(path for folder in folders for path in sorted(folder.glob("*.zip")))):
        with suppress(OSError, KeyError, ValidationError, *ZIP_ERRORS), zipfile.ZipFile(path) as archive:
            if is_safe_to_unpack(archive.getinfo(PROOF_KEY)):
                with archive.open(PROOF_KEY) as file:
                    key = Key.model_validate_json(file.read(_LONGEST_KEY))
                yield key
