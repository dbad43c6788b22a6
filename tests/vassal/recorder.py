"""Writes logs as VASSAL does, for tests, the samples and the benchmark."""

import io
import lzma
import zipfile

ESC = "\x1b"
ENCODINGS = ("hex", "plain", "raw", "raw!", "xz")
MAP = "Main Map"
PASSWORDS = {"Red": "r3d-s3cret", "Blue": "blu3-s3cret"}


def sequence(separator, *tokens):
    def token(text):
        escaped = text.replace(separator, "\\" + separator)
        quote = text.startswith("\\") or text.endswith("\\") or (text.startswith("'") and text.endswith("'"))
        return f"'{escaped}'" if quote else escaped

    return separator.join(token(str(text)) for text in tokens)


def chain(*traits):
    return traits[0] if len(traits) == 1 else sequence("\t", traits[0], chain(*traits[1:]))


def state(x, y, board=MAP, masked_by="null", hidden_by="null"):
    return chain("", f"{masked_by};", hidden_by, "false", sequence(";", board, x, y, 7, 0))


def piece(id, name, x, y, **more):
    basic = "piece;" + sequence(";", "", "", "counter.png", name)
    kind = chain("mark;Side", "obs;70,130;back.png", "hide;72,130", "markmoved;moved.png", basic)
    return "+/" + sequence("/", id, kind, state(x, y, **more))


def change(id, x, y, **more):
    return "D/" + sequence("/", id, state(x, y, **more))


def stack(id, x, y, *members):
    return f"+/{id}/stack/" + sequence(";", MAP, x, y, *members, "@@0")


def restack(id, x, y, *members):
    return f"D/{id}/" + sequence(";", MAP, x, y, *members, "@@0")


def shift(id, old, new, who="Red", onto="null"):
    return "M/" + sequence("/", id, MAP, *new, onto, MAP, *old, "null", PASSWORDS[who])


def seats(passwords=PASSWORDS):
    return [f"PLAYER\t{password}\t{name}\t{name} side" for name, password in passwords.items()]


def say(text, who="Red"):
    return [f"CHAT&lt;{who}&gt; - {text}"]


def roll(result, who="Red", button="1d6"):
    return [f"CHAT*** {button} = {result} *** &lt;{who}&gt;"]


def move(id, name, old, new, who="Red"):
    """A drag between two hexes, each given as (column, row)."""
    ends = [f"{chr(64 + column)}{row}" for column, row in (old, new)]
    return [shift(id, pixels(old), pixels(new), who), f"CHAT* {name} moves {ends[0]} &rarr; {ends[1]} *"]


def pixels(hex):
    return hex[0] * 50, hex[1] * 50


def undo(step, word="UNDO", brackets=True):
    def opposite(command):
        if command.startswith("CHAT"):
            return f"CHAT* {word}: {command[4:]}"
        fields = command.split("/")
        return "/".join([*fields[:2], *fields[6:10], *fields[2:6], fields[10]])

    commands = [opposite(command) for command in reversed(step) if not command.startswith("UNDO")]
    return ["UNDO\ttrue", *commands, "UNDO\tfalse"] if brackets else commands


def stream(position, steps=()):
    logged = (sequence(ESC, *(f"LOG\t{command}" for command in step)) for step in steps)
    return sequence(ESC, "begin_save", "", sequence(ESC, "", *position), "end_save", *logged).encode()


def encode(data, encoding, key=0xA7):
    masked = data.translate(bytes(byte ^ key for byte in range(256)))
    return {
        "hex": lambda: b"!VCSK%02x" % key + masked.hex().encode(),
        "plain": lambda: data,
        "raw": lambda: b"VOBS%c" % key + masked,
        "raw!": lambda: b"!VOBS%c" % key + masked,
        "xz": lambda: lzma.compress(data, preset=1),
    }[encoding]()


def archive(entries, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, data in entries.items():
            file.writestr(zipfile.ZipInfo(name), data, method, 1)
    return buffer.getvalue()


def vlog(position, steps=(), encoding="hex", module="Example Front", saved=0):
    return archive(
        {
            "savedGame": encode(stream(position, steps), encoding),
            "savedata": f"<data><dateSaved>{saved}</dateSaved></data>",
            "moduledata": f"<data><version>1.0</version><name>{module}</name></data>",
        }
    )
