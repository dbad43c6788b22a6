"""The fifteen house rules, a file a topic."""

from typing import Any

from auditor.kit import Setting


def other_reading(setting: Setting[Any], value: object) -> str:
    """The end of a help text, for a finding that another reading of the rule would not give."""
    return f"; this is legal with the setting {setting.key}={str(value).lower().replace(' ', '-')}"
