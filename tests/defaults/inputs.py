"""Small turns, and the ways of sending them."""

import zipfile
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
SAVES = {path.stem: path.read_bytes() for path in (SAMPLES / "triplea/saves").glob("*.tsvg")}
CLASSIC = "game Axis & Allies Classic\n"
RUSSIA = CLASSIC + "round 1, Russia\nbuy 8 inf\nplace 8 inf in Karelia\ncollect 24\n"
OVERSPEND = CLASSIC + "round 1, Germany\nbuy 20 inf\n"  # which shows only after Russia's turn
TOO_MANY = "Luft: interdict 13th Army x4"


def turn(number, side="Axis", orders="", game=True):
    return f"{'game War in Russia' * game}\nturn {number}, {side}, clear\n{orders}\ncombat\nsave\n"


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def mail(text, **attachments):
    message = EmailMessage()
    message["From"], message["Subject"] = "bo@example.org", "my turn"
    message.set_content(text)
    for name, content in attachments.items():
        message.add_attachment(as_bytes(content), "application", "octet-stream", filename=name)
    return bytes(message)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def said(report, *verdicts):
    """The rule and verdict of each finding but the notices, or of those with these verdicts."""
    findings = report["findings"] if isinstance(report, dict) else [vars_of(each) for each in report.findings]
    wanted = verdicts or ("error", "violation", "ruling", "unverified")
    return [(each["rule"], each["verdict"]) for each in findings if each["verdict"] in wanted]


def vars_of(finding):
    return {"rule": finding.rule, "verdict": finding.verdict}
