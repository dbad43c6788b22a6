"""Reads typed logs, some of whose turns may be known only by their receipts."""

from collections.abc import Sequence

from auditor.core.record import Record, Request
from auditor.core.sources import Source
from auditor.formats.typed.campaign import read_campaign
from auditor.formats.typed.recognise import is_receipt


def read(sources: Sequence[Source], request: Request) -> Record:
    if any(map(is_receipt, sources)):
        from auditor.formats.typed.sealed import read_with_receipts

        return read_with_receipts(sources, request)
    return read_campaign(sources, request)
