import sys

import pytest

import auditor
from tests.conftest import require


@pytest.fixture(scope="session")
def errors():
    """Audit and print, under a cap on time and memory. Returns the errors' messages."""
    require(sys.platform == "linux", "Linux, to cap time and memory")
    from fuzz.caps import capped

    def run(seed, content):
        data = content if isinstance(content, bytes) else content.encode()
        with capped():
            report = seed.audit(data)
            auditor.render(report)
        assert not [finding.message for finding in report.findings if finding.rule == "input/auditor-fault"]
        return [finding.message for finding in report.findings if finding.verdict == "error"]

    return run
