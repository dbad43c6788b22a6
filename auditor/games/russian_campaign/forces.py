"""The part of the replay that moves, fights, loses and replaces units."""

from collections.abc import Iterable, Iterator

from auditor.games.russian_campaign import events, settings
from auditor.games.russian_campaign.battles import Battle
from auditor.games.russian_campaign.calendar import Side, enemy_of
from auditor.games.russian_campaign.moments import (
    Appearance,
    Casualty,
    Entry,
    Merger,
    Movement,
    MovementEnd,
    Survival,
    Withdrawal,
)
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.state import State
from auditor.games.russian_campaign.units import Unit, nation_in
from auditor.kit import name_key


class Forces(State):
    _just_described: tuple[events.Description, Unit] | None = None

    def _apply(self, event: events.TurnEvent) -> Iterable[object]:
        method = getattr(self, f"_on_{event.kind}", None)
        return method(event) if method else ()

    def _on_unit(self, description: events.Description) -> Iterator[object]:
        nation = nation_in(description)
        side: Side | None = description.side if nation is None else "Soviet" if nation == "Soviet" else "Axis"
        unit = self.units.enlist(description.unit, side or self.clock.side, strictly=side is not None)
        unit.describe(description)
        self._just_described = (description, unit)
        yield Appearance(description, unit)

    def _on_position(self, position: events.Position) -> Iterator[object]:
        unit = self._subject(position)
        unit.place(position.hex or unit.hex)
        unit.in_doubt = position.expected
        if not position.expected:
            self._arrive(unit, position)
            yield Appearance(position, unit)

    def _on_move(self, move: events.Move) -> Iterator[object]:
        unit = self.units.enlist(move.unit, self.clock.side)
        if not move.reported:
            unit.side = unit.side or self.clock.side
        movement = Movement(move, unit, move.origin or (None if unit.in_doubt or unit.is_lost else unit.hex))
        yield movement
        self.impulse.moves.setdefault(unit, []).append(movement)
        unit.place(move.destination)
        self._arrive(unit, move)
        yield Appearance(move, unit)

    def _on_combat(self, _: events.CombatPhase) -> Iterator[object]:
        return self._end_movement()

    def _end_movement(self) -> Iterator[object]:
        if not self.impulse.in_combat:
            yield MovementEnd()
            self.impulse.in_combat = True

    def _on_attack(self, attack: events.Attack) -> Iterator[object]:
        battle = self.impulse.battles.setdefault(attack.battle, Battle(attack, self.clock))
        battle.attack = attack
        side, enemy = self.clock.side, enemy_of(self.clock.side)
        battle.attackers = [self.units.enlist(name, side, strictly=True) for name in attack.attackers]
        battle.defenders = [self.units.enlist(name, enemy, strictly=True) for name in attack.defenders]
        in_the_hex = self.units.in_hexes(attack.hexes, enemy) if enemy else []
        if not attack.defenders:
            battle.defenders = [unit for unit in in_the_hex if not unit.in_doubt]
        odds = battle.final_odds
        battle.at_av_odds = odds is not None and odds >= Odds(self.terms[settings.AV_ODDS] - 1)
        yield battle
        for unit in in_the_hex:
            unit.in_doubt |= unit not in battle.defenders  # an HQ that the line leaves out shares the stack's fate
        if attack.support == "barrage" and side != "Axis" and battle not in self.barrages:
            self.barrages.append(battle)
        for unit in (*battle.attackers, *battle.defenders):
            if battle not in self.impulse.battles_of.setdefault(unit, []):
                self.impulse.battles_of[unit].append(battle)
                if unit in battle.defenders and len(attack.hexes) == 1:
                    unit.place(attack.hexes[0])
            yield Appearance(attack, unit)
        if battle.is_av or battle.result:
            battle.resolve()

    def _on_result(self, result: events.Result) -> Iterator[object]:
        battle = self.impulse.battles.get(result.battle)
        if battle is None:
            return
        battle.result = result
        if not battle.won_without_a_die:
            yield from self._end_movement()
        battle.resolve()
        if not battle.attackers and result.applied in ("AE", "A1", "AR", "EX"):
            self._doubt_neighbours(battle.attack.hexes)

    def _doubt_neighbours(self, targets: tuple[str, ...]) -> None:
        """Attackers that are not named may be any that stand next to the hexes attacked."""
        units, side = self.units, self.clock.side
        for unit in units.around(targets, side) + units.in_hexes([None], side) if targets else units.on_map(side):
            near = [self.map.distance(unit.hex, target).least for target in targets if unit.hex]
            unit.in_doubt |= min(near, default=1) <= 1

    def _on_excuse(self, excuse: events.Excuse) -> Iterable[object]:
        if battle := self.impulse.battles.get(excuse.battle):
            battle.excuses.add(excuse.reason)
        return ()

    def _on_retreat(self, retreat: events.Retreat) -> Iterator[object]:
        unit = self._combatant(retreat.unit, retreat.battle) if retreat.unit else None
        battle = self._battle_of(unit, retreat.battle)
        falls_back = retreat.role or ("attacker" if battle and battle.applied in ("AR", "A1") else "defender")
        force = [] if battle is None else battle.attackers if falls_back == "attacker" else battle.defenders
        units = [unit] if unit else [member for member in force if not member.is_lost]
        yield Withdrawal(
            retreat, units, self._start_of(retreat, units, battle if falls_back == "defender" else None), battle
        )
        # One of a stack may still be named as the loss, so a retreat by all of it proves nothing of each.
        loss_unnamed = not unit and battle and battle.applied in ("EX", "D1", "A1") and len(units) == len(force)
        for member in units:
            member.place(retreat.destination)
            member.in_doubt = bool(loss_unnamed)

    def _on_loss(self, loss: events.Loss) -> Iterator[object]:
        unit = self._combatant(loss.unit, loss.battle)
        battle = None if loss.cause == "supply" else self._battle_of(unit, loss.battle)
        casualty = Casualty(loss, unit, battle, loss.cause)
        if loss.fate == "removed":
            self.impulse.removed.add(unit)
            self._take_off(unit)
        else:
            yield casualty
            self.impulse.casualties[unit] = casualty
            unit.lose(loss.fate)
        if battle:
            battle.note_loss(unit)

    def _on_battlegroup(self, remnant: events.Remnant) -> Iterator[object]:
        parent = self._combatant(remnant.unit, remnant.battle) if remnant.unit else None
        battle = self._battle_of(parent, remnant.battle) or self._battle_at(
            remnant.origin or (parent.hex if parent else None)
        )
        if parent is None and battle:
            lost = [unit for unit in battle.defenders if unit.is_lost] or battle.defenders
            parent = lost[0] if len(lost) == 1 else None
        group = self.units.enlist(remnant.battlegroup, (parent and parent.side) or enemy_of(self.clock.side))
        attacked = battle if battle and parent not in battle.attackers else None
        origin = self._start_of(remnant, [parent] if parent else [], attacked)
        yield Survival(remnant, group, parent, origin, battle)
        group.side = group.side or (parent and parent.side) or enemy_of(self.clock.side)
        if parent:
            group.nation, group.service = group.nation or parent.nation, group.service or parent.service
            parent.lose("surrendered" if parent.status == "surrendered" else "eliminated")
        if battle:
            battle.remnant_hexes.append(origin)
        group.place(remnant.destination)
        self.used_up.pop(group, None)

    def _on_replacement(self, replacement: events.Replacement) -> Iterator[object]:
        unit = self.units.enlist(replacement.unit, self.clock.side)
        unit.side = unit.side or self.clock.side
        place = replacement.hex or self.map.cities.get(name_key(replacement.city or ""))
        if replacement.battlegroup:
            hosts = [self.units.enlist(replacement.battlegroup, unit.side)]
        else:
            hosts = [other for other in self._battlegroups_at(place) if other.side == unit.side and other is not unit]
        entry = Entry(replacement, unit, place or (hosts[0].hex if hosts and not hosts[0].in_doubt else None), hosts)
        yield entry
        self.entries.append(entry)
        self.impulse.entries.append(entry)
        if replacement.battlegroup and hosts[0].battlegroup is not False and hosts[0] is not unit:
            self._take_off(hosts[0])
            self.used_up.setdefault(hosts[0], entry)
        unit.place(entry.hex)
        self._arrive(unit, replacement)
        yield Appearance(replacement, unit)

    def _on_combination(self, combination: events.Combination) -> Iterator[object]:
        groups = list(dict.fromkeys(self.units.enlist(name, "Axis") for name in combination.battlegroups))
        merger = Merger(combination, groups, self.units.enlist(combination.unit, "Axis"))
        yield merger
        self.impulse.mergers.append(merger)
        place = combination.hex or next((group.hex for group in groups if group.hex and not group.in_doubt), None)
        for group in groups:
            group.lose("removed")
        merger.corps.side = merger.corps.side or "Axis"
        merger.corps.place(place)

    def _subject(self, position: events.Position) -> Unit:
        """`4A: Soviet infantry; at B2` places the unit that its own line describes, whoever is moving."""
        if self._just_described:
            line, unit = self._just_described
            if (line.file, line.line, line.event, line.unit) == (
                position.file,
                position.line,
                position.event,
                position.unit,
            ):
                return unit
        return self.units.enlist(position.unit, self.clock.side)

    def _arrive(self, unit: Unit, event: events.TurnEvent) -> None:
        if unit.hex:
            self.impulse.arrivals[unit.hex] = event

    def _battlegroups_at(self, place: str | None) -> list[Unit]:
        """Those in the hex, with any that this impulse has already taken from it."""
        here = [*self.units.in_hexes([place], None), *self.impulse.taken_from.get(place, ())] if place else []
        return [unit for unit in dict.fromkeys(here) if unit.battlegroup and unit.hex == place]

    def _take_off(self, unit: Unit) -> None:
        self.impulse.taken_from.setdefault(unit.hex, []).append(unit)
        unit.lose("removed")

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

    def _battle_at(self, place: str | None) -> Battle | None:
        return next(
            (battle for battle in reversed(self.impulse.battles.values()) if place in battle.attack.hexes), None
        )

    def _start_of(self, journey: events.Journey, units: list[Unit], attacked: Battle | None) -> str | None:
        """Where a retreat begins. A path may leave that hex out, so the battle's own outranks the path's first."""
        hexes = attacked.attack.hexes if attacked else ()
        if len(hexes) == 1:
            return hexes[0]
        stood = {unit.hex for unit in units}
        known = stood.pop() if len(stood) == 1 else None
        return known if known in hexes and journey.origin not in hexes else journey.origin
