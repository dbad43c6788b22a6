"""Pack files: TOML that chooses rules and holds their settings."""

from auditor.core.packs.files import Loader, Pack

__all__ = ["Loader", "Pack"]
