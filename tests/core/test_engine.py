import auditor
from auditor.catalog import all_rules
from auditor.kit import Breach, Doubt, Event, Record

LOG = b"game War in Russia\nturn 1, Axis, clear\nsave\nA: interdict B x4\ncombat\nsave\n"


def test_a_rule_that_crashes_is_our_fault_and_the_others_still_run(monkeypatch):
    def crash(event, game, check):
        raise KeyError("a secret")

    (rule,) = (rule for rule in all_rules() if rule.id == "wir/save-after-combat")
    monkeypatch.setattr(rule, "handlers", [])
    rule.on(Event)(crash)
    report = auditor.audit(auditor.Source("log", LOG))
    (fault,) = (finding for finding in report.findings if finding.verdict == "error")
    assert fault.rule == "input/auditor-fault"
    assert "the auditor's" in fault.message
    assert "secret" not in fault.message
    assert "wir/missions-per-hq" in {finding.rule for finding in report.findings}
    assert rule.id in dict(report.not_checked)
    assert report.exit_status() == 2


def test_a_doubtful_remark_does_not_use_up_the_turn_of_a_sure_one(monkeypatch):
    def repeat(record, game, check):
        for doubt in (Doubt("stale"), Doubt("stale"), None, None, Doubt("stale")):
            yield Breach(record.events[0], "broken", rests_on=[doubt], once="key")

    (rule,) = (rule for rule in all_rules() if rule.id == "wir/save-after-combat")
    monkeypatch.setattr(rule, "handlers", [])
    rule.on(Record)(repeat)
    findings = auditor.audit(auditor.Source("log", LOG)).findings
    assert [each.verdict for each in findings if each.rule == rule.id] == ["unverified", "violation"]
