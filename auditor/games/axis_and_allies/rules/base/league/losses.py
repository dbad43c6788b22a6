"""The order in which a defender loses units. Cheapest first is the custom where the defender has given no other."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Battle, Casualties, Edit, Forces, Lineup, Loss, Retreat, Volley
from auditor.games.axis_and_allies.facts import MAP, UNITS
from auditor.games.axis_and_allies.replay import Engagement, Table
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, domain, only, type_key, types_of
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.usual_units import USUAL
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Check, Event, Query, Remarks, Setting, Unread, listed, unread

AGREED = Setting[tuple[str, ...]]("order", (), "Unit types in the order in which a defender gives them up.")
ORDER = BASE_RULES.rule(
    "aa/order-of-loss",
    source="league practice",
    summary=(
        "a defender's losses are taken {order:in the order #, and otherwise |}cheapest first,"
        " unless the defender chooses otherwise"
    ),
    explanation="""
        By mail the attacker picks the losses of both sides. Any order is legal, so a departure is a ruling, once for a
        battle, with the cheaper choice. Only a unit that could certainly have taken the hit counts as that: no ship
        with two hits, no transport where those go last, no aircraft against submarines, and no submarine against
        aircraft that cannot hit it. Losing an AA gun first is no departure. With no map, only land battles are judged.

        A pack can state the agreed `order`, whole or in part: `["bomber", "fighter"]` swaps only those two.
    """,
    settings=[AGREED],
)
_USUAL_RANK = {
    "infantry": 1,
    "artillery": 2,
    "mech_infantry": 2,
    "armour": 3,
    "fighter": 4,
    "tactical_bomber": 5,
    "bomber": 6,
}


@ORDER.on(Engagement, when=lambda game: not game.edition.contested_land)
def lose_the_cheapest(fight: Engagement, game: Table, check: Check) -> Remarks:
    site = fight.opening.territory
    if not isinstance(fight.opening, Battle) or not check.knows(*map(unread, fight.of(Unread))):
        return
    if fight.of(Edit):
        check.not_checked("a battle has edits, which may account for its losses")
        return
    if (not game.edition.known or at_sea(game, site)) and not check.knows(MAP):
        return
    if game.board and "battle" in game.board.unmodelled:
        check.not_checked(game.board.unmodelled["battle"])
        return
    defenders, attackers = _sides(fight, game)
    if unknown := [name for name in check[AGREED] if type_key(name) not in _known_types(game)]:
        check.not_checked(f"the agreed order of loss names {listed(unknown)}, which is no unit here", "mend the pack")
        return
    standing, prices = _merged(defenders), _ranks(_prices(game, defenders), check[AGREED])
    if len(standing) < 2 or _has_aimed_hits(fight, game):
        return
    for at, combat_round, lost, gone in _losses(fight, defenders):
        standing -= lost
        choices = Counter({name: n for name, n in standing.items() if _could_be_hit(name, attackers, site, game)})
        standing -= gone
        dear, cheap = _exchanges(lost, choices - gone, prices, game)
        if dear:
            when = f"in round {combat_round} of the battle" if combat_round else "in the battle"
            message = f"{when} in {site} the defender loses {units_text(dear)}, and keeps {units_text(cheap)}"
            usual = "the agreed order" if check[AGREED] else "cheapest first"
            help = f"{usual} would lose the {units_text(cheap)}; check that this was the defender's own choice"
            yield Query(at, message, help, territory=site)
            return


def _known_types(game: Table) -> set[str]:
    return set(map(type_key, [*USUAL, *(game.board.units if game.board else ())]))


def _has_aimed_hits(fight: Engagement, game: Table) -> bool:
    """Under house rules a kamikaze or a gun may pick its victim, and the defender then has no choice."""
    return (
        any(move.mission == "kamikaze" for move in game.turn.moves_into(fight.opening.territory))
        or any(declared.topic == "kamikaze" for declared in fight.of(Declaration))
        or any(volley.target and volley.side == "attacker" for volley in fight.of(Volley))
    )


def _sides(fight: Engagement, game: Table) -> tuple[Forces, Counter[str]]:
    """The defenders by owner, and the attackers. A typed log may leave them to the position."""
    site, attacker = fight.opening.territory, fight.opening.attacker
    lineups = {lineup.side: lineup.forces for lineup in fight.of(Lineup)}
    owners = [owner for owner, _ in game.now.stack(site) if game.at_war(attacker, owner)]
    present = {owner: dict(game.now.units_of(site, owner)) for owner in owners if not game.now.doubt(UNITS.of(site))}
    attackers = _merged(lineups["attacker"]) if "attacker" in lineups else game.now.units_of(site, attacker)
    return lineups.get("defender", present), attackers


def _merged(forces: Forces) -> Counter[str]:
    return sum(map(Counter, forces.values()), Counter())


def _losses(fight: Engagement, defenders: Forces) -> Iterator[tuple[Event, int | None, Counter[str], Counter[str]]]:
    """Each round's first line and number, the defenders lost in it, and those that got away."""

    def share(event: Loss | Retreat | Casualties) -> Counter[str]:
        forces = getattr(event, "forces", None) or {event.player or "": event.units or {}}
        return _merged({owner: units for owner, units in forces.items() if owner in defenders})

    itemised = [loss for loss in fight.of(Loss) if loss.cause == "combat" and share(loss)]
    lines: list[Loss | Casualties] = [*itemised] or [line for line in fight.of(Casualties) if share(line)]
    rounds: dict[int | None, list[Loss | Casualties]] = {}
    for line in lines:
        rounds.setdefault(line.combat_round if isinstance(line, Loss) else None, []).append(line)
    # It is not always told when submarines dived, so they are taken to have done so at once.
    gone = sum(map(share, fight.of(Retreat)), Counter[str]())
    for number, lost in rounds.items():
        yield lost[0], number, sum(map(share, lost), Counter()), gone
        gone = Counter()


def _prices(game: Table, defenders: Forces) -> Mapping[str, int]:
    if game.board is None:
        return _USUAL_RANK
    usual = game.board.price_lists.get("production", {})
    return usual or game.board.prices(game.now, next(iter(defenders), ""))


def _ranks(prices: Mapping[str, int], agreed: Sequence[str]) -> dict[str, float]:
    """The lowest is lost first. The unit types of the agreed order share out their own prices in that order."""
    by_key = {type_key(name): name for name in prices}
    named = list(dict.fromkeys(filter(None, (by_key.get(type_key(name)) for name in agreed))))
    places = enumerate(sorted(prices[name] for name in named))
    return {**prices, **{name: price + index / len(named) for name, (index, price) in zip(named, places, strict=True)}}


def _could_be_hit(name: str, attackers: Counter[str], site: str, game: Table) -> bool:
    unit = game.unit(name)
    if unit is None or game.board is None:
        return name in _USUAL_RANK
    if not unit.defense or unit.infrastructure or unit.hit_points > 1 or (unit.land and game.at_sea(site)):
        return False
    if unit.submarine:
        return not (game.board.options.flag("Air Attack Sub Restricted") and only(game, attackers, "air"))
    return not (unit.air and any(other.submarine for other in types_of(game, attackers)))


def _exchanges(
    lost: Counter[str], kept: Counter[str], prices: Mapping[str, float], game: Table
) -> tuple[Counter[str], Counter[str]]:
    """The dearer units that were lost, and the cheaper ones that could have been lost in their place."""

    def was_chosen(name: str) -> bool:
        unit = game.unit(name)
        cargo = domain(game, name) == "land" and bool(only(game, lost, "sea"))
        return name in prices and not cargo and (unit is None or unit.defense > 0)

    dear, cheap = Counter[str](), Counter[str]()
    losses = sorted(filter(was_chosen, lost), key=prices.__getitem__, reverse=True)
    spares = sorted(kept.keys() & prices.keys(), key=lambda name: (prices[name], name))
    for name in losses:
        for spare in (spare for spare in spares if prices[spare] < prices[name]):
            swapped = min(lost[name] - dear[name], kept[spare] - cheap[spare])
            dear[name] += swapped
            cheap[spare] += swapped
    return +dear, +cheap
