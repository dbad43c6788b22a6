"""Pack files: TOML that chooses rules and holds their settings."""

from auditor.core.packs.files import Pack, builtin, builtin_names, load

__all__ = ["Pack", "builtin", "builtin_names", "load"]
