"""Reads a gzipped Java serialization stream as plain data.

Class names are only labels here: nothing that the file names is imported, called or built. The grammar is chapter 6 of
the Java Object Serialization Specification.
"""

import struct
import sys
import zlib
from array import array
from io import SEEK_CUR, BytesIO
from typing import Any

from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.classes import PRIMITIVES, UNTIL_END, Flat, JavaClass, JavaObject, Run, lay_out
from auditor.formats.triplea.save.limits import Damaged, SaveError, TooLarge

MAGIC = b"\xac\xed\x00\x05"
GZIP_MAGIC = b"\x1f\x8b"

NULL, REFERENCE, CLASS_DESC, OBJECT, STRING, ARRAY, CLASS, BLOCK, END = range(0x70, 0x79)
LONG_BLOCK, LONG_STRING, PROXY_DESC, ENUM = 0x7A, 0x7C, 0x7D, 0x7E
FIRST_HANDLE = 0x7E0000


def inflate(packed: bytes) -> bytes:
    if len(packed) > limits.FILE_BYTES:
        raise TooLarge(limits.FILE_BYTES // limits.MEGABYTE, "MB")
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        data = inflater.decompress(packed, limits.STREAM_BYTES + 1)
    except zlib.error:
        raise Damaged("it cannot be unpacked") from None
    if not inflater.eof and len(data) <= limits.STREAM_BYTES:
        raise SaveError("is cut short")
    return data


class Stream:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(MAGIC):
            raise SaveError("does not hold a TripleA game")
        if len(data) > limits.STREAM_BYTES:
            raise TooLarge(limits.STREAM_BYTES // limits.MEGABYTE, "MB unpacked")
        self._source, self._size = BytesIO(data), len(data)
        self._source.seek(len(MAGIC))
        self._handles: list[Any] = []
        self._classes = 0
        self._by_reference: dict[bytes, JavaClass] = {}
        self._values_left = self._fields_left = limits.VALUES

    def at_end(self) -> bool:
        return self._source.tell() >= self._size

    def read(self) -> Any:
        """The next top-level value: None, str, bytes (a data block), array, list (of objects) or JavaObject."""
        try:
            return self._read()
        except (IndexError, struct.error):
            raise Damaged("its contents end too early, or refer to something that is not there") from None

    def _read(self) -> Any:  # noqa: C901
        # One loop over local variables, with its own stack: a long game has a hundred thousand objects.
        read, handles, classes, number = self._source.read, self._handles, self._by_reference, int.from_bytes
        values_left, most_objects, most_levels = self._values_left, limits.OBJECTS, limits.DEPTH
        top: list[Any] = []
        stack: list[tuple[list[Any], Run | None, int, bool]] = []
        values, wanted, open_ended = top, 1, False
        run: Run | None = None  # what is left of the object in hand, after the values that are wanted
        while True:
            while wanted:
                wanted -= 1
                tag = read(1)[0]
                if tag == REFERENCE:
                    values.append(handles[number(read(4)) - FIRST_HANDLE])
                elif tag == OBJECT:
                    java_class = classes.get(written := read(5)) or self._class_again(written)
                    if flat := java_class.flat:
                        if made := flat.known.get(written := read(flat.handles.size)):
                            handles.append(made)
                        if made := made or self._flat(java_class, flat, written):
                            values.append(made)
                            continue
                    made = JavaObject()
                    made.java_class = java_class
                    handles.append(made)
                    values.append(made)
                    stack.append((values, run, wanted, open_ended))
                    made.values = values = []
                    run = java_class.first_run
                    break
                elif tag == END and open_ended:
                    break
                elif tag == BLOCK and open_ended:
                    values.append(read(read(1)[0]))
                elif tag == NULL:
                    values.append(None)
                else:
                    value, members = self._leaf(tag, open_ended)
                    values.append(value)
                    if members:
                        stack.append((values, run, wanted, open_ended))
                        values, run = value, (None, members, None)
                        break
            else:
                if open_ended:
                    raise TooLarge(limits.MEMBERS, "entries in one list")
            if run:
                if len(stack) > most_levels:
                    raise TooLarge(most_levels, "levels of nesting")
                primitives, wanted, run = run
                if primitives:
                    values += primitives.unpack(read(primitives.size))
                if open_ended := wanted == UNTIL_END:
                    if run:
                        stack.append((values, run, 0, False))
                    else:
                        values_left -= len(values)
                    values.append(values := [])
                    run, wanted = None, limits.MEMBERS
            else:
                if (values_left := values_left - len(values)) < 0:
                    raise TooLarge(limits.VALUES, "values")
                if len(handles) > most_objects:
                    raise TooLarge(most_objects, "objects")
                if not stack:
                    self._values_left = values_left
                    return top[0]
                values, run, wanted, open_ended = stack.pop()

    def _flat(self, java_class: JavaClass, flat: Flat, written: bytes) -> JavaObject | None:
        """None, with the bytes put back, if the object holds anything but references."""
        if written[::5].count(REFERENCE) != java_class.width:
            self._source.seek(-len(written), SEEK_CUR)
            return None
        made = flat.known[written] = JavaObject()
        made.java_class, made.values, handles = java_class, [], self._handles
        handles.append(made)
        for each in flat.handles.unpack(written):
            made.values.append(handles[each - FIRST_HANDLE])
        return made

    def release(self) -> None:
        """Frees every object read. Their cycles would leave that to the collector, which takes far longer."""
        for held in self._handles:
            if type(held) is JavaObject:
                held.values.clear()
            elif type(held) is JavaClass:
                held.flat = None
        self._handles.clear()
        self._by_reference.clear()

    def _leaf(self, tag: int, open_ended: bool) -> tuple[Any, int]:
        """One of the rarer values, and for an array of objects the number of members still to be read into it."""
        if tag in (STRING, LONG_STRING):
            self._handles.append(text := self._text(2 if tag == STRING else 8))
            return text, 0
        if tag == ARRAY:
            return self._array()
        if tag == ENUM:
            self._class()
            handle = len(self._handles)
            self._keep(None)
            self._handles[handle] = self._string()
            return self._handles[handle], 0
        if tag == CLASS:
            return self._keep(self._class().full_name), 0
        if tag == LONG_BLOCK and open_ended:
            return self._take(self._number(4)), 0
        raise self._unexpected()

    def _array(self) -> tuple[Any, int]:
        code = PRIMITIVES.get(self._class().full_name[1:2])
        length = self._number(4)
        if code is None:
            if length > limits.MEMBERS:
                raise TooLarge(limits.MEMBERS, "entries in one list")
            return self._keep([]), length
        numbers = array(code.replace("?", "b"))
        numbers.frombytes(self._take(length * numbers.itemsize))
        if sys.byteorder == "little":
            numbers.byteswap()
        return self._keep(numbers), 0

    def _class_again(self, written: bytes) -> JavaClass:
        """Reads these bytes once more, as the start of a class that has not been referred to yet."""
        self._source.seek(-len(written), SEEK_CUR)
        java_class = self._class()
        if written[0] == REFERENCE:
            self._by_reference[written] = java_class
        return java_class

    def _class(self) -> JavaClass:
        if self._skip(REFERENCE):
            known = self._handles[self._number(4) - FIRST_HANDLE]
            if type(known) is not JavaClass or known.runs is None:
                raise self._unexpected()
            return known
        # A class is followed by its parent, so a new lineage is read downwards and laid out upwards.
        declared = []
        while self._peek() in (CLASS_DESC, PROXY_DESC):
            declared.append(self._declaration())
        if not declared:
            raise self._unexpected()
        parent = JavaClass("", "", runs=()) if self._skip(NULL) else self._class()
        for java_class, flags, fields in reversed(declared):
            lay_out(java_class, flags, fields, parent)
            parent = java_class
        return parent

    def _declaration(self) -> tuple[JavaClass, int, list[tuple[str, str]]]:
        self._classes += 1
        if self._classes > limits.CLASSES:
            raise TooLarge(limits.CLASSES, "classes")
        fields: list[tuple[str, str]] = []
        if self._number(1) == PROXY_DESC:
            java_class, flags = self._keep(JavaClass("Proxy", "Proxy")), 0
            for _ in range(self._count(4)):
                self._text(2)
        else:
            name = self._text(2)
            java_class = self._keep(JavaClass(name, name.rpartition(".")[2]))
            self._take(8)  # serialVersionUID
            flags = self._number(1)
            fields = [self._field() for _ in range(self._count(2))]
        if not self._skip(END):
            raise self._unexpected()
        return java_class, flags, fields

    def _field(self) -> tuple[str, str]:
        code, name = chr(self._number(1)), self._text(2)
        if code not in PRIMITIVES:
            self._string()  # the declared type
        return code, name

    def _count(self, size: int) -> int:
        count = self._number(size)
        self._fields_left -= count
        if count > limits.FIELDS:
            raise TooLarge(limits.FIELDS, "fields in one class")
        if self._fields_left < 0:
            raise TooLarge(limits.VALUES, "values")
        return count

    def _string(self) -> str:
        tag = self._number(1)
        if tag == STRING:
            return str(self._keep(self._text(2)))
        if tag == REFERENCE and isinstance(known := self._handles[self._number(4) - FIRST_HANDLE], str):
            return known
        raise self._unexpected()

    def _text(self, size: int) -> str:
        encoded = self._take(int.from_bytes(self._take(size)))
        try:
            return encoded.decode()
        except UnicodeDecodeError:
            pass
        try:  # Java writes NUL in two bytes, and each half of a surrogate pair on its own.
            halves = encoded.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
        except UnicodeDecodeError:
            raise self._unexpected() from None
        return halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

    def _keep(self, value: Any) -> Any:
        self._handles.append(value)
        return value

    def _skip(self, tag: int) -> bool:
        found = self._peek() == tag
        self._source.seek(found, SEEK_CUR)
        return found

    def _peek(self) -> int:
        tag = self._number(1)
        self._source.seek(-1, SEEK_CUR)
        return tag

    def _number(self, size: int) -> int:
        return int.from_bytes(self._take(size))

    def _take(self, size: int) -> bytes:
        if size > limits.STREAM_BYTES or len(taken := self._source.read(size)) < size:
            raise IndexError
        return taken

    def _unexpected(self) -> Damaged:
        return Damaged(f"its contents make no sense near byte {self._source.tell():,}")
