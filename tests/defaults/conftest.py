import json

import pytest


@pytest.fixture
def check(run):
    """The JSON report of `auditor check`."""
    return lambda *arguments, **files: json.loads(
        run("check", *arguments, "--format", "json", "--jobs", 1, **files).stdout
    )
