"""Type-checks a condition and compiles it. Its value is True, False, or None where the input lacks a fact."""

import datetime
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from auditor.core.errors import LineError, did_you_mean
from auditor.core.events import Event
from auditor.core.language.syntax import Call, Expression, Literal, Members, Name
from auditor.core.language.vocabulary import EventContext, Field, Type, Vocabulary, folded, spelled
from auditor.core.maybe import any_of, negate
from auditor.core.wording import counted, listed

Evaluate = Callable[[EventContext], Any]

MAX_DEPTH = 40

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS = {"=": operator.eq, "!=": operator.ne, **_ORDERINGS}
_MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_LITERALS = {bool: Type.TRUTH, int: Type.NUMBER, float: Type.NUMBER, str: Type.TEXT, datetime.date: Type.DATE}
_MEMBERS = {Type.NAMES: Type.TEXT, Type.COUNTS: Type.TEXT, Type.NUMBERS: Type.NUMBER}
_ONLY_GROW = ("round", "turn", "date", "year")


class Typed(NamedTuple):
    field: Field
    evaluate: Evaluate


class AtMost(NamedTuple):
    """A turn number or a date in an earlier turn that the input does not hold."""

    bound: Any

    def compare(self, sign: str, other: Any) -> bool | None:
        return bool(_COMPARISONS[sign](self.bound, other)) if self.bound < other else None


class Compiler:
    """Compiles expressions about one kind of event, and notes the facts and map names that they use."""

    def __init__(self, vocabulary: Vocabulary, events: Sequence[type[Event]] = ()) -> None:
        self.vocabulary = vocabulary
        self.map_names: list[tuple[str, str]] = []  # domain and name
        self.facts: list[tuple[str, Evaluate]] = []
        self._own = vocabulary.fields(events or [Event])
        self._of_turn = vocabulary.turn_facts
        self.fields_named: set[str] = set()
        self._subject = events[0].kind if events else "a turn"
        self._depth = 0

    def condition(self, expression: Expression) -> Evaluate:
        return self.expect(expression, Type.TRUTH).evaluate

    def expect(self, expression: Expression, *types: Type) -> Typed:
        typed = self.compile(expression)
        if typed.field.type not in types:
            wanted = "a condition" if types == (Type.TRUTH,) else listed(types, "or")
            raise LineError(f"expected {wanted} here, but this is {typed.field.type}", expression.column)
        return typed

    def compile(self, expression: Expression) -> Typed:
        if isinstance(expression, Literal):
            value = expression.value
            return Typed(Field(_LITERALS[type(value)]), lambda context: value)
        if isinstance(expression, Members):
            first = self.expect(expression.members[0], Type.TEXT, Type.NUMBER).field.type
            for member in expression.members:
                self.expect(member, first)
            values = tuple(member.value for member in expression.members)
            return Typed(Field(Type.NAMES if first is Type.TEXT else Type.NUMBERS), lambda context: values)
        if isinstance(expression, Name):
            return self._fact(expression.name, self._field(expression))
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise LineError(f"a condition may be nested at most {MAX_DEPTH} deep", expression.column)
        typed = self._call(expression)
        self._depth -= 1
        return typed

    def note_name(self, domain: str | None, text: str, column: int, choices: Sequence[str] = ()) -> None:
        """Refuse text that is never a value of this domain; if that depends on the map, keep it for later."""
        choices = choices or self.vocabulary.choices.get(domain or "", ())
        if choices and not spelled(text, choices):
            help = did_you_mean(text, choices) or f"it can be {listed(choices, 'or')}"
            raise LineError(f"'{text}' is not a possible value here", column, help=help)
        if not choices:
            self.map_names.append((domain or "", text))

    def _fact(self, words: str, typed: Typed) -> Typed:
        self.facts.append((words, typed.evaluate))
        return typed

    def _field(self, node: Name) -> Typed:
        name = "round" if node.name == "turn" else node.name
        self.fields_named.add(name)
        if name in self._own:
            return Typed(self._own[name], _own_reader(name, self.vocabulary.unsaid.get(name)))
        if name in self._of_turn:
            return Typed(self._of_turn[name].field, _reader(name, self._of_turn[name].read))
        calendar = ("year", "month") if "date" in self._of_turn else ()
        if name in calendar:
            read_date = self._of_turn["date"].read
            return Typed(Field(Type.NUMBER), _reader(name, lambda context: getattr(read_date(context), name, None)))
        known = sorted({*self._own, *self._of_turn, *calendar, "turn"} - {"file", "line", "column", "event"})
        help = did_you_mean(name, known) or f"it has {listed(known)}; text goes in quotes"
        if fact := self.vocabulary.facts.get(name):
            help = f"say whose: {name}({', '.join(fact.parameters)})"
        raise LineError(f"{self._subject} has no field '{node.name}'", node.column, help=help)

    def _call(self, call: Call) -> Typed:
        if call.name in _COMPARISONS:
            return self._comparison(call)
        if call.name in ("and", "or", "not"):
            parts = [self.condition(part) for part in call.arguments]
            if call.name == "not":
                return Typed(Field(Type.TRUTH), lambda context: negate(parts[0](context)))
            return Typed(Field(Type.TRUTH), _joined(parts, decisive=call.name == "or"))
        builtin = {"in": self._membership, "count": self._count, "known": self._known, ".": self._part}.get(call.name)
        return builtin(call) if builtin else self._question(call)

    def _part(self, call: Call) -> Typed:
        """`units.bomber` is `count(units, "bomber")`, and `unit.nation` is `nation(unit)`."""
        whole, part = call.arguments
        assert isinstance(part, Name)
        if self.compile(whole).field.type is Type.COUNTS:
            return self._count(Call("count", (whole, Literal(part.name, part.column)), call.column))
        return self._question(Call(part.name, (whole,), part.column))

    def _comparison(self, call: Call) -> Typed:
        types = (Type.NUMBER, Type.DATE) if call.name in _ORDERINGS else (Type.NUMBER, Type.DATE, Type.TEXT, Type.TRUTH)
        first, second = call.arguments
        left = self.expect(first, *types)
        right = self.expect(second, left.field.type)
        self._note_literals(first, right.field)
        self._note_literals(second, left.field)
        if isinstance(second, Literal):
            return Typed(Field(Type.TRUTH), _against(left.evaluate, call.name, second.value))
        compare, is_text = _COMPARISONS[call.name], left.field.type is Type.TEXT

        def evaluate(context: EventContext) -> bool | None:
            a, b = left.evaluate(context), right.evaluate(context)
            if a is None or b is None:
                return None
            if isinstance(a, AtMost):
                return None if isinstance(b, AtMost) else a.compare(call.name, b)
            if isinstance(b, AtMost):
                return b.compare(_MIRRORED[call.name], a)
            return bool(compare(folded(a), folded(b)) if is_text else compare(a, b))

        return Typed(Field(Type.TRUTH), evaluate)

    def _membership(self, call: Call) -> Typed:
        first, second = call.arguments
        among = self.expect(second, *_MEMBERS)
        item = self.expect(first, _MEMBERS[among.field.type])
        self._note_literals(first, among.field)
        self._note_literals(second, item.field)

        def evaluate(context: EventContext) -> bool | None:
            value, values = item.evaluate(context), among.evaluate(context)
            if value is None or values is None:
                return None
            if isinstance(value, AtMost):
                return any_of(value.compare("=", each) for each in values)
            present = (name for name, count in values.items() if count) if isinstance(values, dict) else values
            return folded(value) in map(folded, present)

        return Typed(Field(Type.TRUTH), evaluate)

    def _count(self, call: Call) -> Typed:
        if isinstance(call.arguments[0], Literal) and "units" in self._own:
            call = call._replace(arguments=(Name("units", call.column), *call.arguments))
        whole = self.expect(call.arguments[0], *_MEMBERS)
        kinds = [self.expect(kind, _MEMBERS[whole.field.type]).evaluate for kind in call.arguments[1:]]
        for kind in call.arguments[1:]:
            self._note_literals(kind, whole.field)

        def evaluate(context: EventContext) -> int | None:
            values, wanted = whole.evaluate(context), [kind(context) for kind in kinds]
            if values is None or None in wanted:
                return None
            pairs = values.items() if isinstance(values, dict) else ((value, 1) for value in values)
            return sum(count for name, count in pairs if not wanted or folded(name) in map(folded, wanted))

        return Typed(Field(Type.NUMBER), evaluate)

    def _known(self, call: Call) -> Typed:
        parts = [self.compile(argument).evaluate for argument in call.arguments]
        return Typed(Field(Type.TRUTH), lambda context: all(part(context) is not None for part in parts))

    def _question(self, call: Call) -> Typed:
        fact = self.vocabulary.facts.get(call.name)
        if fact is None:
            known = ["count", "known", *self.vocabulary.facts]
            help = did_you_mean(call.name, known) or f"there are {listed(known)}"
            raise LineError(f"{self.vocabulary.title} has no fact '{call.name}'", call.column, help=help)
        if len(call.arguments) != len(fact.parameters):
            wanted = counted(len(fact.parameters), "name")
            raise LineError(f"{call.name} takes {wanted}: {listed(fact.parameters)}", call.column)
        arguments = [self.expect(argument, Type.TEXT).evaluate for argument in call.arguments]
        for argument, domain in zip(call.arguments, fact.parameters, strict=True):
            self._note_literals(argument, Field(Type.TEXT, domain))

        def evaluate(context: EventContext) -> Any:
            names = [argument(context) for argument in arguments]
            return None if context.earlier or None in names else fact.answer(context.replay, *map(str, names))

        result = fact.result._replace(choices=self.vocabulary.choices.get(fact.result.domain or "", ()))
        return self._fact(fact.help, Typed(result, evaluate))

    def _note_literals(self, expression: Expression, other: Field) -> None:
        for literal in expression.members if isinstance(expression, Members) else [expression]:
            if isinstance(literal, Literal) and isinstance(literal.value, str):
                self.note_name(other.domain, literal.value, literal.column, other.choices)


def _against(read: Evaluate, sign: str, constant: Any) -> Evaluate:
    """The usual comparison, which runs for every rule on every event, with its constant prepared once."""
    compare, is_text = _COMPARISONS[sign], isinstance(constant, str)
    constant = folded(constant) if is_text else constant

    def evaluate(context: EventContext) -> Any:
        value = read(context)
        if value is None:
            return None
        if is_text:
            return compare(folded(value), constant)
        return value.compare(sign, constant) if type(value) is AtMost else compare(value, constant)

    return evaluate


def _joined(parts: Sequence[Evaluate], decisive: bool) -> Evaluate:
    """`or`, which one true part decides, or `and`, which one false part does."""

    def evaluate(context: EventContext) -> bool | None:
        result: bool | None = not decisive
        for part in parts:
            truth = part(context)
            if truth is None:
                result = None
            elif bool(truth) is decisive:
                return decisive
        return result

    return evaluate


def _own_reader(name: str, unsaid: Evaluate | None) -> Evaluate:
    def evaluate(context: EventContext) -> Any:
        value = getattr(context.event, name, None)
        if value is None and unsaid:
            value = unsaid(context)
        return _earlier(name, value) if context.earlier else value

    return evaluate


def _reader(name: str, read: Evaluate) -> Evaluate:
    return lambda context: _earlier(name, read(context)) if context.earlier else read(context)


def _earlier(name: str, value: Any) -> AtMost | None:
    return AtMost(value) if name in _ONLY_GROW and value is not None else None
