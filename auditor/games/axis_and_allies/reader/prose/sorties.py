"""Finds in a clause about moves which units go together, from where, and by which way."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.prose.context import Context
from auditor.games.axis_and_allies.reader.prose.parts import (
    PAUSES,
    Ambiguous,
    Clause,
    Part,
    Spot,
    Stray,
    classes,
    first_of,
    has,
    kinds_in,
    names_site,
    spots,
)

# The signs whose object is where the units go.
_GOING = classes("attack enter unload land raid take versus bombard there contest for dash to hit")
_SIGNS = _GOING | classes("move carry rail sea with by home each empty defend in from via kamikaze escort")
_SIGNS |= classes("me they plus all both gain drop roll safe off spaces left other retreat") | set(PAUSES)
_JOINING = r"join|help|support|assist|follow|accompan|cover"
_MASS_NOUNS = classes("infantry men armour armor artillery")
_PLURAL_VERBS = classes("move go march advance attack enter walk invade")
_LISTING = classes("pause and plus")


class Mover(NamedTuple):
    stack: Part
    origins: list[Part]


@dataclass
class Sortie:
    """Units that go the same way."""

    movers: list[Mover] = field(default_factory=list)
    cargo: list[Mover] = field(default_factory=list)
    ways: list[Part] = field(default_factory=list)  # the places after `via`, while no destination is named
    stops: list[Part] = field(default_factory=list)
    landing: Part | None = None
    enemies: list[Part] = field(default_factory=list)
    target: Part | None = None  # a kamikaze's
    is_led: bool = False  # its destination is named before its units
    signs: set[str] = field(default_factory=set)  # its verbs and the like; `deck` if it ends on a carrier

    @property
    def stacks(self) -> list[Part]:
        return [mover.stack for mover in self.movers]

    @property
    def origins(self) -> list[Part]:
        return [origin for mover in self.movers for origin in mover.origins]


def sorties(context: Context, clause: Clause) -> list[Sortie]:
    reading = _Reading(context)
    for spot in spots(clause.parts):
        reading.add(spot)
    return reading.finished()


def _is_hearsay(spot: Spot) -> bool:
    """`They moved 3 inf` tells of the enemy, and `they land in Karelia` of the units last named."""
    is_subject = spot.part.text == "they" and spot.after.kind in ("move", "attack")
    return is_subject and has(spot.rest, "stack") and not has(spot.earlier, "stack")


class _Reading:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._sorties = [Sortie()]
        self._since: set[str] = set()  # the signs since the last stack or place
        self._last = ""  # the role of that stack or place
        self._lead: Part | None = None  # a place before the units
        self._goal: list[Part] = []  # a destination before the units, which all that follow it share
        self._unit: str | None = None

    @property
    def _sortie(self) -> Sortie:
        return self._sorties[-1]

    def add(self, spot: Spot) -> None:
        part = self._completed(spot)
        if part.kind == "stack" or part.name:
            self._last = self._stack(part, spot.before) if part.kind == "stack" else self._site(part, spot.rest)
            self._sortie.signs |= self._since
            self._since = set()
        elif part.kind in _SIGNS and not _is_hearsay(spot):
            self._since.add(part.kind)
        else:
            raise Stray(part)

    def finished(self) -> list[Sortie]:
        self._sortie.signs |= self._since
        first, lead = self._sorties[0], self._lead
        if lead and (lead.kind == "from" or self._goal or first.stops):
            self._give_lead()
        if lead and not any(lead in sortie.origins for sortie in self._sorties):
            if first.stops or self._goal or lead.kind == "from":
                self._check_repeats(lead, [*first.stops, *first.origins])
            else:
                self._goal = [lead]  # `Ukraine: 3 inf from Karelia`
        for sortie in self._sorties:
            if sortie.ways and not (sortie.stops or self._goal or sortie.landing):  # `came in by way of the Caucasus`
                raise Ambiguous(sortie.ways[-1].word, "on the way, or where the move ends", "name the destination")
            sortie.stops = [*sortie.ways, *(sortie.stops or self._goal)]
            for before, mover in pairwise(sortie.movers):  # `Libya inf + tank`
                if not (mover.origins or mover.stack.traits):
                    mover.origins.extend(o for o in before.origins[:1] if o.word.column <= before.stack.word.column)
        return self._sorties

    def _check_repeats(self, label: Part, ends: Iterable[Part]) -> None:
        place = self._context.place(label)
        if not any((place.ashore | place.afloat) & self._context.place(end).ashore for end in ends):
            raise Stray(label)

    def _completed(self, spot: Spot) -> Part:
        """What stands for a stack or a place: `the others`, `all from Karelia`, `two from Manchuria`, `> 21`."""
        context, part, before = self._context, spot.part, spot.before.kind
        if part.kind == "other" and spot.after.kind != "number" and self._unit:
            others = context.repeated(part, self._unit).with_trait("all")
            return others._replace(number=1) if part.text == "other" else others
        if part.kind in ("all", "both") and names_site([spot.after], "from", "in") and self._last != "mover":
            return part._replace(kind="stack", traits=(part,))
        if part.kind == "stack" and part.number is None and part.text in _MASS_NOUNS:
            verb = first_of(each for each in spot.rest if each.kind in ("move", "attack", "enter"))
            return part.with_trait("all") if verb.text in _PLURAL_VERBS else part  # `infantry in Russia march`
        if part.kind != "number":
            return part
        zone = part.with_name(f"sz {part.number}")
        if before in ("to", "dash", "via", "from", "in") and context.is_place(zone):
            return zone._replace(kind=before.replace("dash", "to"))
        note = kinds_in(takewhile(lambda each: each.kind not in PAUSES, spot.rest)) - {"number"}
        if (
            self._sortie.stops
            and note
            and note <= classes("spaces move left to land")
            and not any(p.name for p in spot.rest[:2])
        ):
            return part._replace(kind="spaces")  # `(2 of 4 moves)`: the audit counts them itself.
        following = first_of(each for each in spot.rest if each.kind not in ("move", "other", "there"))
        if following.kind not in ("from", "in", "to", "name") or not following.name:
            raise Stray(part)
        last = None if self._unit else context.memory.last_move()
        return context.repeated(part, min(last.units) if last and len(last.units) == 1 else self._unit)

    # Units. Each method gives the role that they have.

    def _stack(self, stack: Part, before: Part) -> str:
        context, sortie, since = self._context, self._sortie, self._since
        homes, signs = [trait for trait in stack.traits if self._is_home(trait)], since | sortie.signs
        if "kamikaze" in signs and context.are([stack], "sea") and sortie.movers and not sortie.target:
            sortie.target = stack
            return "goal"
        if self._is_enemy(stack, homes) or ("raid" in signs and context.are([stack], "factory")):
            return self._enemy(stack)
        is_flight = bool(sortie.movers) and context.are(sortie.stacks, "air")
        if is_flight and since & {"in", "to", "carry"} and context.are([stack], "carrier_capacity"):
            sortie.signs |= {"deck", "land"}
            sortie.stops += [home.with_name(f"{(home.name or home).text} sz") for home in homes]
            return "goal"
        self._unit = context.types(stack)[0].name if stack.name else None
        is_joined = before.kind == "there" and re.search(_JOINING, before.text)
        if sortie.movers and not homes and (is_joined or (self._last == "host" and since <= {"and", "plus"})):
            return "host"  # `to join the battleship` names units that are there already.
        mover = Mover(stack._replace(traits=tuple(trait for trait in stack.traits if trait not in homes)), homes)
        if not self._is_cargo(stack):
            return self._mover(mover)
        if not (since & {"unload", "land"} and sortie.cargo):
            sortie.cargo.append(mover)
        return "cargo"

    def _mover(self, mover: Mover) -> str:
        sortie, since = self._sortie, self._since
        is_ride = bool(since & {"in", "carry"}) and self._context.are([mover.stack], "sea")
        is_added = is_ride or bool(since & {"with", "by", "via"})
        is_under_way = sortie.movers and (sortie.stops or sortie.ways or "deck" in sortie.signs)
        if is_under_way and not (is_added or sortie.is_led or self._last == "added"):
            self._sorties.append(Sortie())
        self._sortie.movers.append(mover)
        return "added" if is_added and is_under_way else "mover"

    def _enemy(self, stack: Part) -> str:
        context, sortie = self._context, self._sortie
        sites = (
            t for t in stack.traits if context.is_place(t) and (context.are([stack], "factory") or not context.power(t))
        )
        sortie.enemies.append(stack)
        sortie.stops += () if sortie.stops else sites
        return "enemy"

    def _is_enemy(self, stack: Part, homes: Sequence[Part]) -> bool:
        since = self._since
        if self._context.side(stack) == "defender" and not homes:
            if not (since & {"attack", "versus", "hit", "defend", "in"} or self._last == "enemy"):
                raise Stray(stack)
            return True
        is_object = "attack" in since and bool(self._sortie.movers) and since.isdisjoint(("with", "pause", "and"))
        return is_object or bool(since & {"versus", "defend"}) or (self._last == "enemy" and since <= _LISTING)

    def _is_home(self, trait: Part) -> bool:
        """`Germany ftr` is from Germany, and `German ftr` is Germany's."""
        context = self._context
        is_own_land = context.is_mover(trait) and context.names.places.is_spelt(trait.text)
        return context.is_place(trait) and (is_own_land or not context.power(trait))

    def _is_cargo(self, stack: Part) -> bool:
        context, sortie, since = self._context, self._sortie, self._since
        is_loaded = bool(since & classes("carry with take unload land"))
        goes_on = ("move" in since or self._last in ("cargo", "port")) and not (
            sortie.stops and since & {"pause", "and"}
        )
        if not (stack.name and (is_loaded or goes_on)):
            return False
        load, carriers = context.types(stack)[0], [context.types(each)[0] for each in sortie.stacks if each.name]
        if load.land or load.freight:
            return any(each.transport_capacity or (each.air and "carry" in since) for each in carriers)
        return bool(load.carrier_cost) and any(each.carrier_capacity for each in carriers) and "move" not in since

    # Places

    def _site(self, site: Part, rest: Sequence[Part]) -> str:
        context = self._context
        following = first_of(each for each in rest if each.kind not in ("colon", "dash")).kind
        is_subject = following in classes("move attack enter land raid rail carry take") or not context.is_place(site)
        if context.is_mover(site) and is_subject and not self._sortie.movers:
            return self._last
        role = self._role(site, following)
        if role == "lead":
            self._give_lead()
            self._sorties += [Sortie()] if self._sortie.movers else []
            self._lead = site
        else:
            {"origin": self._origin, "via": self._via, "stop": self._stop}[role](site)
        return "port" if role == "origin" and self._last in ("cargo", "port") else role

    def _role(self, site: Part, following: str) -> str:
        sortie, since, last = self._sortie, self._since, self._last
        lacks_origin = any(not mover.origins for mover in (*sortie.movers, *sortie.cargo))
        if site.kind in ("to", "via"):
            return "stop" if site.kind == "to" else "via"
        if site.kind == "from":
            if last == "origin" and not (lacks_origin or since & _LISTING):
                raise Stray(site)
            is_next = following == "stack" and bool(since & {"pause", "and"})
            return "origin" if (lacks_origin or last == "origin") and not is_next else "lead"
        if since & _GOING - ({"dash"} if last in ("mover", "cargo", "") else set()) or last in (
            "enemy",
            "goal",
            "host",
        ):
            return "stop"
        is_landing = any("land" in each.signs for each in self._sorties[-2:])
        if is_landing and last == "mover" and not sortie.stops and following in ("", *PAUSES):
            sortie.signs.add("land")  # `2 ftr land in Karelia, 1 bmb Russia`
            return "stop"
        return self._plain_role(site, following, lacks_origin=lacks_origin)

    def _plain_role(self, site: Part, following: str, *, lacks_origin: bool) -> str:
        """That of a place with no preposition or verb to tell it."""
        sortie, since, last = self._sortie, self._since, self._last
        if last == "via" and following != "stack":
            return "via"
        if last in ("mover", "cargo", "added") and lacks_origin and not ("move" in since and site.kind == "in"):
            return "origin"
        if following == "stack" or not (sortie.movers or self._lead):
            return "lead"
        if (last == "origin" and since & _LISTING and site.kind == "name") or ("carry" in since and sortie.cargo):
            return "origin"
        if "move" in since:
            return "stop"
        raise Stray(site)

    def _origin(self, site: Part) -> None:
        context, sortie = self._context, self._sortie
        group = sortie.cargo if self._last in ("cargo", "port") else sortie.movers
        lacking = [m for m in group if not m.origins] or [m for m in (*sortie.movers, *sortie.cargo) if not m.origins]
        if all(map(context.log.is_water, context.place(site).ashore)):
            lacking = sortie.movers if group is sortie.cargo and not sortie.origins else lacking
            if any(context.are([mover.stack], "sea") for mover in lacking):  # Troops that board are not at sea yet.
                lacking = [mover for mover in lacking if not context.are([mover.stack], "land")]
        for mover in lacking or group[-1:]:
            mover.origins.append(site)

    def _via(self, site: Part) -> None:
        """In `3 inf from Karelia and 2 tanks from Russia via Caucasus to Ukraine`, only the tanks go that way."""
        sortie = self._sortie
        if sortie.stops:
            sortie.stops.insert(-1, site)
        else:
            sortie.ways.append(site)
            if others := [mover for mover in sortie.movers if mover.origins != sortie.movers[-1].origins]:
                sortie.movers = [mover for mover in sortie.movers if mover not in others]
                self._sorties.insert(-1, Sortie(others, stops=sortie.stops, signs=set(sortie.signs)))
        sortie.signs.add("via")

    def _stop(self, site: Part) -> None:
        context, sortie, has_units = self._context, self._sortie, bool(self._sortie.movers or self._sortie.cargo)
        self._give_lead()
        if sortie.stops and context.place(site).ashore == context.place(sortie.stops[-1]).ashore:
            return
        if sortie.stops and self._since == {"and"} and site.text.startswith("to "):
            raise Ambiguous(site.word, "the next step of the route, or where others go", "give each move its own line")
        if sortie.landing or (sortie.is_led and has_units):
            raise Stray(site)
        follows = "there" in self._since and self._since & _LISTING  # `1 ftr goes too, landing in Karelia`
        has_goal = sortie.stops or (follows and not context.log.past(Phase.COMBAT_MOVE))
        if has_goal and self._since & {"land", "home"} and has_units and context.are(sortie.stacks, "air"):
            sortie.landing = site
        elif sortie.stops and site.kind == "name" and not self._since & _GOING:
            raise Stray(site)
        elif has_units or self._lead:
            sortie.stops.append(site)
            sortie.is_led = not has_units
        else:
            self._goal = [*self._goal, site] if self._last == "stop" else [site]

    def _give_lead(self) -> None:
        """A place before the units is the origin of those that name none."""
        for mover in self._sortie.movers:
            if self._lead and not mover.origins:
                mover.origins.append(self._lead)
