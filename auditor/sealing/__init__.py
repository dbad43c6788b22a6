"""Seals an audit in a receipt, and later proves the log against it."""

from auditor.sealing.making import logs_in, seal
from auditor.sealing.proofs import folders_of, keep, proof_name, proof_of
from auditor.sealing.verifying import verify

__all__ = ["folders_of", "keep", "logs_in", "proof_name", "proof_of", "seal", "verify"]
