"""Writes Java serialization streams, for the forms of save of which there is no real file."""

import gzip
import struct
import uuid
from array import array


class Obj:
    """An object of class `name`, whose keywords are its fields. `extra` is what its own writeObject would add."""

    def __init__(self, name, /, parent=None, extra=None, external=False, **fields):
        self.class_name, self.parent, self.extra, self.external, self.fields = name, parent, extra, external, fields

    def __getitem__(self, field):
        return self.fields[field] if field in self.fields else self.parent[field]


class Long(int):
    pass


def boxed(value):
    return Obj("java.lang.Boolean" if isinstance(value, bool) else "java.lang.Integer", value=value)


def array_list(members=()):
    members = list(members)
    return Obj("java.util.ArrayList", size=len(members), extra=[struct.pack(">i", len(members)), *members])


def list_of(members):
    """What List.copyOf gives from Java 9 on."""
    members = list(members)
    return Obj("java.util.CollSer", tag=1, extra=[struct.pack(">i", len(members)), *members])


def hash_map(pairs=()):
    pairs = list(pairs.items() if isinstance(pairs, dict) else pairs)
    flat = [boxed(item) if isinstance(item, int) else item for pair in pairs for item in pair]
    return Obj("java.util.HashMap", threshold=12, extra=[struct.pack(">ii", 16, len(pairs)), *flat])


def integer_map(pairs=()):
    return Obj("org.triplea.java.collections.IntegerMap", mapValues=hash_map(pairs))


def uuid_of(text):
    most, least = struct.unpack(">qq", uuid.UUID(text).bytes)
    return Obj("java.util.UUID", leastSigBits=Long(least), mostSigBits=Long(most))


def stream(*values):
    writer = _Writer()
    for value in values:
        writer.write(value)
    return bytes(writer.out)


def packed(data):
    return gzip.compress(data, compresslevel=1, mtime=0)


def utf(text):
    return struct.pack(">H", len(text.encode())) + text.encode()


def _code(value):
    return {bool: "Z", Long: "J", int: "I"}.get(type(value), "L")


def _ordered(part):
    return sorted(part.fields.items(), key=lambda field: (_code(field[1]) == "L", field[0]))


class _Writer:
    def __init__(self):
        self.out = bytearray(b"\xac\xed\x00\x05")
        self.handles = {}

    def known(self, key):
        if key in self.handles:
            self.out += b"\x71" + struct.pack(">I", 0x7E0000 + self.handles[key])
        return key in self.handles

    def remember(self, key):
        self.handles[key] = len(self.handles)

    def write(self, value):
        if value is None:
            self.out += b"\x70"
        elif isinstance(value, bytes):
            self.out += b"\x77" + bytes([len(value)]) + value
        elif isinstance(value, array):
            self.out += b"\x75"
            self.describe(Obj("[I"))
            self.remember(object())
            self.out += struct.pack(f">i{len(value)}i", len(value), *value)
        elif not self.known(value):
            self.out += b"\x74" + utf(value) if isinstance(value, str) else b"\x73"
            if isinstance(value, Obj):
                self.describe(value)
            self.remember(value)
            if isinstance(value, Obj):
                self.contents(value)

    def describe(self, part):
        if part is None:
            self.out += b"\x70"
        elif not self.known(key := (part.class_name, *((name, _code(value)) for name, value in _ordered(part)))):
            self.remember(key)
            flags = 0x0C if part.external else 0x02 | (part.extra is not None)
            self.out += b"\x72" + utf(part.class_name) + struct.pack(">qBH", 1, flags, len(part.fields))
            for name, value in _ordered(part):
                self.out += _code(value).encode() + utf(name)
                if _code(value) == "L":
                    self.write("Ljava/lang/Object;")
            self.out += b"\x78"
            self.describe(part.parent)

    def contents(self, part):
        if part.parent:
            self.contents(part.parent)
        for _, value in _ordered(part):
            if _code(value) == "L":
                self.write(value)
            else:
                self.out += struct.pack({"Z": ">?", "J": ">q", "I": ">i"}[_code(value)], value)
        if part.extra is not None:
            for value in part.extra:
                self.write(value)
            self.out += b"\x78"
