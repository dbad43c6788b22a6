"""What the page may ask of the auditor. It runs in the browser's worker, and src/bridge.ts holds its types."""

import json
from collections.abc import Callable
from typing import Any

from auditor.core.errors import AuditError
from web.bridge import audits, files, packs

_CALLS: dict[str, Callable[..., object]] = {
    "audit": audits.audit,
    "firstLog": audits.first_log,
    "nextLog": audits.next_log,
    "examine": files.examine,
    "order": files.order,
    "text": files.text,
    "packForm": packs.form,
    "packFile": packs.write,
}


def call(name: str, arguments: dict[str, Any]) -> str:
    """JSON with either the call's `result`, or its `refusal` in a player's words."""
    try:
        return json.dumps({"result": _CALLS[name](**arguments)})
    except AuditError as error:
        place = ", ".join(part for part in (error.file, error.line and f"line {error.line}") if part)
        refusal = (f"{place}: " if place else "") + error.message + (f"; {error.help}" if error.help else "")
        return json.dumps({"refusal": refusal})
