"""Reads a TripleA game XML. The file may come from an opponent: it gets no entities, no DTD and no unbounded growth."""

import re
from collections.abc import Iterator
from itertools import count, product
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from auditor.games.axis_and_allies.board import Attachment, MapData, MapError, Offer, Options, Step
from auditor.games.axis_and_allies.position import NEUTRAL, Position

MAX_ELEMENTS = 300_000
MAX_NAMES = 5_000
MAX_EXPANSION = 32 << 20
"""The characters that a map's variables and loops may add to it."""

_NAMED = {
    "territories": "map/territory",
    "players": "playerList/player",
    "phases": "gamePlay/sequence/step",
    "unit types": "unitList/unit",
}


def read_map_data(content: bytes) -> MapData:
    """Raises MapError, with the place and the cause, if this is not a game XML."""
    root = _parse(content)
    info = root.find("info")
    if root.tag != "game" or info is None or root.find("map/territory") is None:
        raise MapError("it is XML, but not a TripleA game: it lacks <game>, <info> or territories")
    for things, path in _NAMED.items():
        if len(root.findall(path)) > MAX_NAMES:
            raise MapError(f"it has more than {MAX_NAMES:,} {things}, which no map does")
    dice = root.find("diceSides")
    return MapData(
        name=_text(info, "name"),
        version=info.get("version", ""),
        dice_sides=6 if dice is None else _number(dice, "value"),
        territories={_text(e, "name"): e.get("water", "").lower() == "true" for e in root.iterfind("map/territory")},
        borders=[(_text(e, "t1"), _text(e, "t2")) for e in root.iterfind("map/connection")],
        players=[_text(e, "name") for e in root.iterfind("playerList/player")],
        alliances=[(_text(e, "player"), _text(e, "alliance")) for e in root.iterfind("playerList/alliance")],
        steps=_steps(root),
        attachments=list(_attachments(root)),
        price_lists=_offers(root, "productionRule", "productionFrontier"),
        repair_lists=_offers(root, "repairRule", "repairFrontier"),
        options=Options((_text(e, "name"), e.get("value", "")) for e in root.iterfind("propertyList/property")),
        editable=frozenset(_text(e, "name").lower() for e in root.iterfind("propertyList/property[@editable='true']")),
        setup=_setup(root),
    )


def _parse(content: bytes) -> Element:
    def refuse(*_: object) -> None:
        raise MapError(f"line {parser.CurrentLineNumber} declares an XML entity, which a map has no use for")

    def start(tag: str, attributes: dict[str, str]) -> None:
        if next(elements) >= MAX_ELEMENTS:
            raise MapError(f"it holds more than {MAX_ELEMENTS:,} elements, which no map does")
        builder.start(tag, attributes)

    builder, elements = TreeBuilder(), count()
    parser = expat.ParserCreate()
    parser.specified_attributes = True  # or one default in a DTD would be copied into every element
    parser.StartElementHandler = start
    parser.EndElementHandler = builder.end
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise MapError(f"line {error.lineno} is not well-formed XML ({expat.ErrorString(error.code)})") from None
    except MapError:
        raise
    except (LookupError, ValueError):
        raise MapError("its first line names an encoding that cannot be read") from None
    return builder.close()


def _text(element: Element, attribute: str) -> str:
    value = element.get(attribute)
    if value is None:
        raise MapError(f"a <{element.tag}> has no {attribute}")
    return value


def _number(element: Element, attribute: str) -> int:
    return Options({attribute: _text(element, attribute)}).number(attribute)


def _steps(root: Element) -> list[Step]:
    delegates = {e.get("name"): e for e in root.iterfind("gamePlay/delegate")}
    steps = []
    for step in root.iterfind("gamePlay/sequence/step"):
        delegate = delegates.get(step.get("delegate"), step)
        display = step.get("display") or delegate.get("display", "")
        steps.append(Step(_text(step, "name"), step.get("player"), _simple_name(delegate), display))
    return steps


def _simple_name(element: Element) -> str:
    return element.get("javaClass", "").rpartition(".")[2]


def _offers(root: Element, rule_tag: str, list_tag: str) -> dict[str, list[Offer]]:
    rules = {
        rule.get("name"): Offer(
            {_text(cost, "resource"): _number(cost, "quantity") for cost in rule.iterfind("cost")},
            {_text(result, "resourceOrUnit"): _number(result, "quantity") for result in rule.iterfind("result")},
        )
        for rule in root.iterfind(f"production/{rule_tag}")
    }
    lists = {_text(e, "name"): [row.get("name") for row in e] for e in root.iterfind(f"production/{list_tag}")}
    optional = root.find("propertyList/property[@name='Use Destroyers and Artillery'][@value='true']")
    for suffix in ("", "IndustrialTechnology") if optional is not None else ():
        listed = lists.get(f"production{suffix}", [])
        listed += {f"buyArtillery{suffix}", f"buyDestroyer{suffix}"} - set(listed)
    return {name: [rules[rule] for rule in listed if rule in rules] for name, listed in lists.items()}


def _setup(root: Element) -> Position:
    setup = Position()
    for e in root.iterfind("initialize/ownerInitialize/territoryOwner"):
        setup.owners[_text(e, "territory")] = _text(e, "owner")
    for e in root.iterfind("initialize/unitInitialize/unitPlacement"):
        territory, owner, unit = _text(e, "territory"), e.get("owner") or NEUTRAL, _text(e, "unitType")
        setup.add(territory, owner, {unit: _number(e, "quantity")})
    for e in root.iterfind("initialize/unitInitialize/heldUnits"):
        setup.unplaced[_text(e, "player")][_text(e, "unitType")] += _number(e, "quantity")
    for e in root.iterfind("initialize/resourceInitialize/resourceGiven[@resource='PUs']"):
        player = _text(e, "player")
        setup.money[player] = setup.money.get(player, 0) + _number(e, "quantity")
    for e in root.iterfind("initialize/relationshipInitialize/relationship"):
        setup.relationships[frozenset((_text(e, "player1"), _text(e, "player2")))] = _text(e, "type")
    for e in root.iterfind("production/playerProduction"):
        setup.price_lists[_text(e, "player")] = _text(e, "frontier")
    return setup


def _attachments(root: Element) -> Iterator[Attachment]:
    variables = _Variables(root)
    # Maps for old engines spell it "attatchment".
    for element in (*root.iterfind("attachmentList/*"), *root.iterfind("attatchmentList/*")):
        target = element.get("attachTo") or _text(element, "attatchTo")
        for loop in variables.loops(element.get("foreach", "")):
            values = [(e.get("name", ""), e.get("count"), e.get("value", "")) for e in element.iterfind("option")]
            yield Attachment(
                kind=_simple_name(element).removesuffix("Attachment"),
                name=variables.expand(_text(element, "name"), loop).replace("ttatchment", "ttachment"),
                to=variables.expand(target, loop),
                options=Options(
                    (name, variables.expand(f"{number}:{value}" if number else value, loop))
                    for name, number, value in values
                ),
            )


class _Variables:
    """A map's named lists: `$name$` stands for a whole list, and `@name@` for one member in a `foreach`."""

    def __init__(self, root: Element) -> None:
        self._lists: dict[str, list[str]] = {}
        self._allowance = MAX_EXPANSION
        for variable in root.iterfind("variableList/variable"):
            members = [self.expand(_text(element, "name"), {}) for element in variable]
            self._lists[_text(variable, "name")] = [name for member in members for name in member.split(":")]

    def loops(self, foreach: str) -> Iterator[dict[str, str]]:
        """The members for each turn of a loop. Lists joined by `:` run in step, and those joined by `^` are nested."""
        levels = []
        for level in filter(None, foreach.split("^")):
            names = [name.strip("$") for name in level.split(":")]
            if missing := set(names) - self._lists.keys():
                raise MapError(f'a foreach names the variable "{min(missing)}", which the map does not define')
            self._spend(100 * len(names) * len(self._lists[names[0]]))
            rows = zip(*(self._lists[name] for name in names), strict=False)
            levels.append([dict(zip(names, row, strict=True)) for row in rows])
        for combination in product(*levels):
            self._spend(100 + 20 * sum(map(len, combination)))
            yield {name: member for row in combination for name, member in row.items()}

    def expand(self, text: str, loop: dict[str, str]) -> str:
        if not self._lists:
            return text

        def value(match: re.Match[str]) -> str:
            if match[2] in loop:
                return self._spent(loop[match[2]])
            return self._spent(":".join(self._lists.get(match[1], [match[0]])))

        return re.sub(r"\$([^$:]+)\$|@([^@:]+)@", value, self._spent(text))

    def _spent(self, text: str) -> str:
        self._spend(len(text) + 20)
        return text

    def _spend(self, characters: int) -> None:
        self._allowance -= characters
        if self._allowance < 0:
            raise MapError("its variables expand to more than any map holds")
