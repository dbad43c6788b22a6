"""What the checks on VASSAL logs rest on."""

from auditor.core.ledger import Fact

EARLIER_LOG = Fact("the log before this one")
ORDER = Fact("the order of the logs")  # of the later file
