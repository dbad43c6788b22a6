"""From the bytes of a .tsvg file to a Save."""

import gc
from dataclasses import replace
from hashlib import sha256

from auditor.formats.triplea.save.adapter import adapt
from auditor.formats.triplea.save.model import Save
from auditor.formats.triplea.save.stream import GZIP_MAGIC, Stream, inflate


def read_save(file: str, content: bytes) -> Save:
    """Raises SaveError if the bytes are not a whole save, within the limits, of an engine from 1.9 on."""
    digest = sha256(content).hexdigest()
    # The collector would search the growing graph over and over, and find nothing to free.
    collecting = gc.isenabled()
    gc.disable()
    try:
        for _ in range(2):  # A web server may unpack the file on its way, or pack it a second time.
            content = inflate(content) if content.startswith(GZIP_MAGIC) else content
        stream = Stream(content)
        try:
            return replace(adapt(file, stream), digest=digest)
        finally:
            stream.release()
    finally:
        if collecting:
            gc.enable()
