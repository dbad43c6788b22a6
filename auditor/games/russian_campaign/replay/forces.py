"""The part of the replay that moves, fights, loses and replaces units."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any

from auditor.games.russian_campaign import events, facts, settings
from auditor.games.russian_campaign.calendar import enemy_of
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.replay import state
from auditor.games.russian_campaign.replay.state import Appearance, Battle, State
from auditor.games.russian_campaign.replay.units import Unit

_LINE_AND_NAME = attrgetter("file", "line", "event", "unit")


class Forces(State):
    _just_described: tuple[events.Description, Unit] | None = None

    def _carry_out(self, event: events.TurnEvent) -> Iterable[object]:
        action = _ACTIONS.get(type(event))
        return action(self, event) if action else ()

    def _describe(self, description: events.Description) -> Iterator[object]:
        unit = self.units.describe(description, self.clock.side)
        self._just_described = (description, unit)
        yield Appearance(description, unit)

    def _place(self, position: events.Position) -> Iterator[object]:
        unit = self._subject(position)
        doubt = self.ledger.about(unit.position)
        if position.expected:
            self.units.place(unit, position.hex or unit.hex)
            self.units.doubt([unit], "is only expected to be there")
        else:
            yield from self._arrive(unit, position.hex or unit.hex, position)
        if doubt and doubt.line and not position.hex:
            self.ledger.doubt(unit.position, doubt)  # it stays wherever the unread line has put it

    def _move(self, move: events.Move) -> Iterator[object]:
        unit = self.units.enlist(move.unit, self.clock.side)
        if not move.reported:
            unit.side = unit.side or self.clock.side
        movement = state.Movement(move, unit, move.origin or (None if unit.is_lost else self.units.sure_hex(unit)))
        yield movement
        self.impulse.moves.setdefault(unit, []).append(movement)
        yield from self._arrive(unit, move.destination, move)

    def _end_movement(self) -> Iterator[object]:
        if not self.impulse.in_combat:
            yield state.MovementEnd()
            self.impulse.in_combat = True

    def _attack(self, attack: events.Attack) -> Iterator[object]:
        battle = self.impulse.battles.setdefault(attack.battle, Battle(attack, self.clock.turn))
        battle.attack = attack
        side, enemy = self.clock.side, enemy_of(self.clock.side)
        battle.attackers = [self.units.enlist(name, side, strictly=True) for name in attack.attackers]
        battle.defenders = [self.units.enlist(name, enemy, strictly=True) for name in attack.defenders]
        in_the_hex = self.units.in_hexes(attack.hexes, enemy) if enemy else []
        if not attack.defenders:
            battle.defenders = [unit for unit in in_the_hex if self.units.is_sure(unit)]
        odds = battle.final_odds
        battle.at_av_odds = odds is not None and odds >= Odds(self.terms[settings.AV_ODDS] - 1)
        yield battle
        # An HQ that the line leaves out shares the stack's fate.
        self.units.doubt((unit for unit in in_the_hex if unit not in battle.defenders), _shaken_by(battle))
        if attack.support == "barrage" and side != "Axis" and battle not in self.barrages:
            self.barrages.append(battle)
        for unit in battle.units:
            yield Appearance(attack, unit)
            if battle not in self.impulse.battles_of.setdefault(unit, []):
                self.impulse.battles_of[unit].append(battle)
                if unit in battle.defenders and len(attack.hexes) == 1:
                    self.units.place(unit, attack.hexes[0])
        if battle.is_av or battle.result:
            self._resolve(battle)

    def _settle(self, result: events.Result) -> Iterator[object]:
        battle = self.impulse.battles.get(result.battle)
        if battle is None:
            return
        battle.result = result
        if not battle.won_without_a_die:
            yield from self._end_movement()
        self._resolve(battle)
        if not battle.attackers and result.applied in ("AE", "A1", "AR", "EX"):
            self.units.doubt(self._possible_attackers(battle.attack.hexes), _shaken_by(battle))

    def _resolve(self, battle: Battle) -> None:
        """Carry out what the result alone tells. Which unit is lost, and where the rest go, is for the log to add."""
        for unit in battle.units:
            now = unit.status, unit.hex, self.ledger.about(unit.position)
            status, place, doubt = battle.before.setdefault(unit, now)
            self.units.put(unit, status, place)
            self.ledger.confirm(unit.position.of(battle))
            if doubt:
                self.ledger.doubt(unit.position, doubt)
        code = battle.applied or ("DE" if battle.won_without_a_die else None)
        # Defenders that are not named are those known to be in the hex, and the loss may have fallen on another.
        may_be_more = not battle.attack.defenders and self.ledger.about(facts.UNITS_IN_PLAY)
        if code in ("DE", "DS") or (code in ("EX", "D1") and len(battle.defenders) == 1 and not may_be_more):
            for unit in battle.defenders:
                self.units.lose(unit, "surrendered" if code == "DS" else "eliminated")
        elif code in ("EX", "D1", "DR"):
            self.units.doubt(battle.defenders, _shaken_by(battle), battle)
        if code == "AE" or (code in ("EX", "A1") and len(battle.attackers) == 1):
            for unit in battle.attackers:
                self.units.lose(unit, "eliminated")
        elif code in ("EX", "A1", "AR"):
            self.units.doubt(battle.attackers, _shaken_by(battle), battle)

    def _possible_attackers(self, targets: tuple[str, ...]) -> Iterator[Unit]:
        """Attackers that are not named may be any that stand next to the hexes attacked."""
        units, side = self.units, self.clock.side
        for unit in units.around(targets, side) + units.in_hexes([None], side) if targets else units.on_map(side):
            if min((self.map.distance(unit.hex, target).least for target in targets if unit.hex), default=1) <= 1:
                yield unit

    def _excuse(self, excuse: events.Excuse) -> Iterable[object]:
        if battle := self.impulse.battles.get(excuse.battle):
            battle.excuses.add(excuse.reason)
        return ()

    def _retreat(self, retreat: events.Retreat) -> Iterator[object]:
        unit = self._combatant(retreat.unit, retreat.battle) if retreat.unit else None
        battle = self._battle_of(unit, retreat.battle)
        falls_back = retreat.role or ("attacker" if battle and battle.applied in ("AR", "A1") else "defender")
        force = [] if battle is None else battle.attackers if falls_back == "attacker" else battle.defenders
        units = [unit] if unit else [member for member in force if not member.is_lost]
        origin = self._start_of(retreat, units, battle if falls_back == "defender" else None)
        yield state.Withdrawal(replace(retreat, origin=origin), units, battle)
        for member in units:
            self.units.place(member, retreat.destination)
        # One of a stack may still be named as the loss, so a retreat by all of it proves nothing of each.
        if not unit and battle and battle.applied in ("EX", "D1", "A1") and len(units) == len(force):
            self.units.doubt(units, f"may be the unit that was lost at {battle.attack.target}", battle)

    def _lose(self, loss: events.Loss) -> Iterator[object]:
        unit = self._combatant(loss.unit, loss.battle)
        battle = None if loss.cause == "supply" else self._battle_of(unit, loss.battle)
        if loss.fate == "removed":
            self.impulse.removed.add(unit)
            self._take_off(unit)
        else:
            yield state.Casualty(loss, unit, battle)
            self.impulse.causes[unit] = loss.cause
            self.units.lose(unit, loss.fate)
        if battle and battle.applied == "EX" and unit in battle.attackers:
            for other in battle.attackers:  # the exchange's loss is named, so they stand where they were
                self.ledger.confirm(other.position.of(battle))

    def _leave_battlegroup(self, remnant: events.Remnant) -> Iterator[object]:
        parent = self._combatant(remnant.unit, remnant.battle) if remnant.unit else None
        place = remnant.origin or (parent.hex if parent else None)
        fought_there = (battle for battle in reversed(self.impulse.battles.values()) if place in battle.attack.hexes)
        battle = self._battle_of(parent, remnant.battle) or next(fought_there, None)
        if parent is None and battle:
            lost = [unit for unit in battle.defenders if unit.is_lost] or battle.defenders
            parent = lost[0] if len(lost) == 1 else None
        side = (parent and parent.side) or enemy_of(self.clock.side)
        group = self.units.enlist(remnant.battlegroup, side)
        attacked = battle if battle and parent not in battle.attackers else None
        origin = self._start_of(remnant, [parent] if parent else [], attacked)
        steps = remnant.steps if remnant.origin in (None, origin) else (events.Step(hex=remnant.origin), *remnant.steps)
        yield state.Survival(replace(remnant, origin=origin, steps=steps), group, parent, battle)
        group.side = group.side or side
        if parent:
            group.nation, group.service = group.nation or parent.nation, group.service or parent.service
            self.units.lose(parent, "surrendered" if parent.status == "surrendered" else "eliminated")
        if battle:
            battle.remnant_hexes.append(origin)
        if attacked:
            self.turn.remnants[origin or attacked] += 1
        self.units.place(group, remnant.destination)
        self.used_up.pop(group, None)

    def _replace(self, replacement: events.Replacement) -> Iterator[object]:
        unit = self.units.enlist(replacement.unit, self.clock.side)
        unit.side = unit.side or self.clock.side
        place = replacement.hex or self.map.city(replacement.city)
        if replacement.battlegroup:
            hosts = [self.units.enlist(replacement.battlegroup, unit.side)]
        else:
            hosts = [other for other in self._battlegroups_at(place) if other.side == unit.side and other is not unit]
        entry = state.Entry(replacement, unit, place or (self.units.sure_hex(hosts[0]) if hosts else None), hosts)
        yield entry
        if self.clock.turn:
            self.replaced_in.setdefault(unit, []).append(self.clock.turn)
        self.turn.entries.append(entry)
        self.impulse.entries.append(entry)
        if replacement.battlegroup and hosts[0].battlegroup is not False and hosts[0] is not unit:
            self._take_off(hosts[0])
            self.used_up.setdefault(hosts[0], entry)
        yield from self._arrive(unit, entry.hex, replacement)

    def _combine(self, combination: events.Combination) -> Iterator[object]:
        groups = list(dict.fromkeys(self.units.enlist(name, "Axis") for name in combination.battlegroups))
        merger = state.Merger(combination, groups, self.units.enlist(combination.unit, "Axis"))
        yield merger
        self.impulse.mergers.append(merger)
        place = combination.hex or next(filter(None, map(self.units.sure_hex, groups)), None)
        for group in groups:
            self.units.lose(group, "removed")
        merger.corps.side = merger.corps.side or "Axis"
        self.units.place(merger.corps, place)

    def _subject(self, position: events.Position) -> Unit:
        """`4A: Soviet infantry; at B2` places the unit that its own line describes, whoever is moving."""
        if self._just_described:
            line, unit = self._just_described
            if _LINE_AND_NAME(line) == _LINE_AND_NAME(position):
                return unit
        return self.units.enlist(position.unit, self.clock.side)

    def _arrive(self, unit: Unit, place: str | None, event: events.TurnEvent) -> Iterator[object]:
        yield Appearance(event, unit)
        self.units.place(unit, place)
        if place:
            self.impulse.arrivals[place] = event

    def _battlegroups_at(self, place: str | None) -> list[Unit]:
        """Those in the hex, with any that this impulse has already taken from it."""
        here = [*self.units.in_hexes([place], None), *self.impulse.taken_from.get(place, ())] if place else []
        return [unit for unit in dict.fromkeys(here) if unit.battlegroup and unit.hex == place]

    def _take_off(self, unit: Unit) -> None:
        self.impulse.taken_from.setdefault(unit.hex, []).append(unit)
        self.units.lose(unit, "removed")

    def _combatant(self, name: str, number: int | None) -> Unit:
        """Of two units of one name, a loss or a retreat is the defender's, if that one has fought."""
        enemy = self.units.find(name, enemy_of(self.clock.side), strictly=True)
        battle = self._battle_of(enemy, number)
        if enemy and battle and enemy in battle.defenders:
            return enemy
        return self.units.enlist(name, self.clock.side)

    def _battle_of(self, unit: Unit | None, number: int | None) -> Battle | None:
        if number is not None:
            return self.impulse.battles.get(number)
        fought = self.impulse.battles_of.get(unit) if unit else None
        return fought[-1] if fought else None

    def _start_of(self, journey: events.Journey, units: list[Unit], attacked: Battle | None) -> str | None:
        """Where a retreat begins. A path may leave that hex out, so the battle's own outranks the path's first."""
        hexes = attacked.attack.hexes if attacked else ()
        if len(hexes) == 1:
            return hexes[0]
        stood = {unit.hex for unit in units}
        known = stood.pop() if len(stood) == 1 else None
        return known if known in hexes and journey.origin not in hexes else journey.origin


_ACTIONS: dict[type, Callable[[Forces, Any], Iterable[object]]] = {
    events.Description: Forces._describe,
    events.Position: Forces._place,
    events.Move: Forces._move,
    events.CombatPhase: lambda forces, _: forces._end_movement(),
    events.Attack: Forces._attack,
    events.Result: Forces._settle,
    events.Excuse: Forces._excuse,
    events.Retreat: Forces._retreat,
    events.Loss: Forces._lose,
    events.Remnant: Forces._leave_battlegroup,
    events.Replacement: Forces._replace,
    events.Combination: Forces._combine,
}


def _shaken_by(battle: Battle) -> str:
    return f"may have retreated or been lost in the attack on {battle.attack.target}"
