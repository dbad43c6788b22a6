"""Reads TripleA's turn summaries and saves, and joins them with each other and with the map."""

from collections.abc import Sequence

from auditor.core.record import Record, Request
from auditor.core.sources import Source


def read(sources: Sequence[Source], request: Request) -> Record:
    from auditor.readers.triplea.joining import join  # here, so that reading a map or a save alone costs no grammar

    return join(sources, request)
