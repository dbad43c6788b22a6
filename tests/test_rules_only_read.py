"""Switching a rule off takes away its findings, and changes nothing else."""

from pathlib import Path

import pytest

from auditor.core.events import as_json
from auditor.dice.statistics import luck

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
FAULTY = sorted(SAMPLES.rglob("*faulty.turn"))
AMENDING = {"aa/ss-move", "aa/artillery-replaces-aa"}  # with one of these off, the base game's rule holds again


def outcome(report, without):
    findings = [(each.rule, each.verdict, each.line) for each in report.findings if each.rule != without]
    return findings, as_json(report.replay.position()), as_json(luck(report))


@pytest.mark.parametrize("sample", FAULTY, ids=lambda path: path.relative_to(SAMPLES).as_posix())
def test_a_rule_that_is_off_changes_no_other_finding_position_or_luck(sample, audit):
    whole = audit(sample)
    broken = sorted({each.rule for each in whole.findings if each.verdict == "violation"} - AMENDING)
    assert broken
    for rule in broken:
        assert outcome(audit(sample, settings={f"{rule}.enabled": False}), None) == outcome(whole, rule), rule
