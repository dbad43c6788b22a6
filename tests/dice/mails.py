"""Builds MARTI's mails. `python -m tests.dice.mails` writes those in samples/dice/ again."""

import base64
import json
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path
from urllib.parse import quote

START = datetime(2026, 3, 1, 18, 0, tzinfo=UTC)
ADDRESSES = ("axis@example.org", "allies@example.org")


def _mail(subject, minute, body, subtype):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "MARTI <marti@example.org>", ", ".join(ADDRESSES), subject
    mail["Date"] = format_datetime(START + timedelta(minutes=minute))
    mail.set_content(body, subtype=subtype)
    return mail.as_bytes()


def old(description, faces, minute, game="TripleA"):
    link = f"https://dice.example.org/MARTI_verify.php?iv=iv{minute}%3D&enc=data{minute}%3D"
    body = f"Your dice are: {','.join(map(str, faces))} \nGood luck!\n---\nVerification Info: open this link.\n{link}\n"
    return _mail(f"{game}:{description}", minute, body, "plain")


def new(description, faces, minute, version=1, shown=None):
    fields = {"dice": list(faces), "signature": "c2ln", "date": int(START.timestamp() + minute * 60) * 1000}
    if version == 2:
        fields |= {"v": 2, "max": 6, "times": len(faces), "email1": ADDRESSES[0], "email2": ADDRESSES[1]}
    token = quote(base64.b64encode(json.dumps(fields).encode()), safe="")
    body = (
        f"<h1>The dice have been cast!</h1><p>Roll-Time: 3/1/2026, 6:00:00 PM</p>"
        f"<p>Results: [{','.join(map(str, shown or faces))}]</p>"
        f'<a href="https://dice.example.org/verify?token={token}">Verify!</a><p>Unsubscribe {ADDRESSES[0]}</p>'
    )
    return _mail("The dice have been cast!", minute, body, "html")


def mbox(mails):
    return b"".join(b"From marti@example.org Sun Mar  1 18:00:00 2026\n" + mail + b"\n" for mail in mails)


def sample():
    attack, defence = "Germans roll dice for 3 armour in Ukraine", "Russians roll dice for 2 infantry in Ukraine"
    return mbox(
        [
            old(f"{attack}, round 2", (6, 4, 5), 0),
            old(f"{attack}, round 2", (1, 3, 5), 7),
            old(f"{defence}, round 2", (4, 6), 8),
        ]
    )


if __name__ == "__main__":
    Path("samples/dice/marti.mbox").write_bytes(sample())
