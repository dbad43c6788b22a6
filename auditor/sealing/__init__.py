"""Seals an audit in a receipt, and later proves the log against it."""

from auditor.sealing.making import seal
from auditor.sealing.verifying import verify

__all__ = ["seal", "verify"]
