"""The replay of a campaign."""

from auditor.core.record import Replay


class Campaign(Replay):
    """The state of a campaign as its log goes by."""
