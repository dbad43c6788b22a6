"""The part of the replay that fights battles, and carries out their results."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from auditor.games.russian_campaign import events, facts, settings
from auditor.games.russian_campaign.calendar import enemy_of
from auditor.games.russian_campaign.replay import atlas, moments
from auditor.games.russian_campaign.replay.forces import Forces
from auditor.games.russian_campaign.replay.moments import Appearance, Battle, Debt
from auditor.games.russian_campaign.replay.results import LOSES_ALL, LOSES_ONE, RETREATS, ROLES
from auditor.games.russian_campaign.replay.units import Unit
from auditor.kit import Event, Record


class Combat(Forces):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._first_results = {each.battle: each for each in reversed(record.events) if isinstance(each, events.Result)}

    def _move(self, move: events.Move) -> Iterator[object]:
        """A retreat is often written as a plain path."""
        unit = self.units.find(move.unit, self.writer)
        is_driven_back = unit and self.owing.get(unit) in self.impulse.battles_of.get(unit, ())
        if (is_driven_back or self._is_in_contact(unit)) and not move.reported:
            return self._retreat(events.Retreat(**move.where(), unit=move.unit, origin=move.origin, steps=move.steps))
        return super()._move(move)

    def _place(self, position: events.Position) -> Iterator[object]:
        unit = self.units.find(position.unit, self.writer)
        if unit and self._is_in_contact(unit) and unit.hex and position.hex not in (None, unit.hex):
            steps = (events.Step(hex=position.hex),)
            return self._retreat(events.Retreat(**position.where(), unit=position.unit, steps=steps))
        return super()._place(position)

    def _is_in_contact(self, unit: Unit | None) -> bool:
        """Whether it has just defended against a C, so that it can leave its hex only by taking a DR."""
        battle = self._battle_of(unit, None)
        return bool(battle and battle.applied == "C" and unit in battle.defenders and self.writer == self.clock.side)

    def _attack(self, attack: events.Attack) -> Iterator[object]:
        side, enemy = self.clock.side, enemy_of(self.clock.side)
        attackers, defenders = (
            list(dict.fromkeys(self._naming.unit(name, attack, whose, strictly=True) for name in names))
            for names, whose in ((attack.attackers, side), (attack.defenders, enemy))
        )
        battle = self._battle_for(Battle(attack, self.clock.turn, attackers, defenders))
        if battle is None:
            return
        in_the_hex = self.units.in_hexes(attack.hexes, enemy) if enemy else []
        surely_there = [unit for unit in in_the_hex if self.units.is_sure(unit)]
        battle.attack, battle.attackers = attack, attackers
        battle.defenders = defenders or (battle.defenders if battle.outcome else surely_there)
        battle.left_out = [unit for unit in (*battle.left_out, *surely_there) if unit not in battle.defenders]
        battle.at_av_odds = battle.reaches(self.terms[settings.AV_ODDS])
        yield battle
        # An HQ that the line leaves out shares the stack's fate.
        self.units.doubt((unit for unit in in_the_hex if unit not in battle.defenders), _shaken_by(battle))
        if attack.support == "barrage" and side != "Axis" and battle not in self.barrages:
            self.barrages.append(battle)
        for unit in battle.units:
            if battle not in self.impulse.battles_of.setdefault(unit, []):
                yield from self._engage(unit, battle)
        if battle.is_av or battle.result:
            self._resolve(battle)

    def _battle_for(self, declared: Battle) -> Battle | None:
        """The reader takes an attack for a new one if it renames its units or repeats its die. None for a mere echo."""
        number, battles = declared.attack.battle, self.impulse.battles
        if number in battles:
            return battles[number]
        last = self.impulse.battles_at.get(declared.places[0], [None])[-1]
        if last and last.places == declared.places and {*declared.units} in ({*last.units}, set()):
            if last.result is None and declared.units:
                return battles.setdefault(number, last)
            if _is_echo(declared, self._first_results.get(number), last):
                battles[number] = last
                return None
        for place in declared.places:
            self.impulse.battles_at.setdefault(place, []).append(declared)
        return battles.setdefault(number, declared)

    def _engage(self, unit: Unit, battle: Battle) -> Iterator[object]:
        attack = battle.attack
        self._turn_up(unit, attack)
        yield Appearance(attack, unit)
        self.impulse.battles_of[unit].append(battle)
        if unit in battle.attackers:
            battle.stations[unit] = [self.units.standing_at(unit)]
        elif len(attack.hexes) == 1:
            self._stand(unit, attack.hexes[0])

    def _settle(self, result: events.Result) -> Iterator[object]:
        battle = self.impulse.battles.get(result.battle)
        if battle is None:
            return
        earlier, battle.result = battle.result, result
        if not battle.won_without_a_die:
            yield from self._end_movement()
        if earlier and earlier.applied:
            if earlier.applied == result.applied:
                return
            battle.losses.clear()
        self._resolve(battle)
        if not battle.attackers and result.applied in ("AE", "A1", "AR", "EX"):
            self.units.doubt(self._possible_attackers(battle.attack.hexes), _shaken_by(battle))

    def _resolve(self, battle: Battle) -> None:
        """Carry out what the result alone tells. Which unit is lost, and where the rest go, is for the log to add."""
        for unit in battle.units:
            now = unit.status, unit.hex, self.ledger.about(unit.position)
            status, place, doubt = battle.before.setdefault(unit, now)
            self.units.put(unit, status, place)
            self._write_off(unit)
            self.ledger.confirm(unit.position.of(battle))
            if doubt:
                self.ledger.doubt(unit.position, doubt)
        if battle.outcome:
            battle.as_resolved = battle.attack
        for role in ROLES:
            self._inflict(battle, role)

    def _inflict(self, battle: Battle, role: events.Role) -> None:
        code, force = battle.outcome, battle.force(role)
        # Defenders that are not named are those known to be in the hex, and the loss may have fallen on another.
        may_be_more = not battle.is_named(role) and self.ledger.about(facts.UNITS_IN_PLAY)
        if code in LOSES_ALL[role] or (code in LOSES_ONE[role] and len(force) == 1 and not may_be_more):
            for unit in force:
                self.units.lose(unit, "surrendered" if code == "DS" else "eliminated")
        elif code in (*LOSES_ONE[role], *RETREATS[role]):
            self.units.doubt(force, _shaken_by(battle), battle)
            if code in RETREATS[role]:
                self.owing |= dict.fromkeys(force, battle)
                for unit in force:
                    self.stays.account_for(unit, this_impulse_too=role == "attacker")
            if code in LOSES_ONE[role] and battle.is_named(role):
                self._debts |= dict.fromkeys(force, Debt(battle, role, set(force)))

    def _end_battles(self) -> None:
        for battle in self.impulse.fought:
            target = battle.attack.target
            if battle.outcome is None:
                reason = f"fought at {target}, with a result that the log does not give"
                self.units.doubt((unit for unit in battle.units if not unit.is_lost), reason)
            afar = (unit for unit in self.too_far_to_attack(battle) if not unit.is_lost)
            self.units.doubt(afar, f"attacked {target}, which is not next to the hex that the log gives it")
            if _may_leave_a_battlegroup(battle):
                self._may_have_remnants.add(enemy_of(self.clock.side))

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
        unit = self._combatant(retreat.unit, retreat, retreat.battle) if retreat.unit else None
        battle = self._battle_of(unit, retreat.battle) or (self.owing.get(unit) if unit else None)
        role = self._who_retreats(retreat, unit, battle)
        force = battle.force(role) if battle else []
        units = [unit] if unit else [member for member in force if not member.is_lost]
        origin = self._start_of(retreat, units, battle if role == "defender" else None)
        withdrawal = moments.Withdrawal(replace(atlas.walk(self, retreat), origin=origin, role=role), units, battle)
        yield withdrawal
        if battle:
            battle.withdrawals.append(withdrawal)
        if unit:
            self._turn_up(unit, retreat)
        for member in units:
            self._stand(member, retreat.destination)
        # One of a stack may still be named as the loss, so a retreat by all of it proves nothing of each.
        if not unit and battle and battle.applied in ("EX", "D1", "A1") and len(units) == len(force):
            self.units.doubt(units, f"may be the unit that was lost at {battle.attack.target}", battle)

    def _who_retreats(self, retreat: events.Retreat, unit: Unit | None, battle: Battle | None) -> events.Role:
        if unit and battle and unit in battle.units:
            return "attacker" if unit in battle.attackers else "defender"
        if unit and unit.side and self.clock.side:
            return "attacker" if unit.side == self.clock.side else "defender"
        return retreat.role or ("attacker" if battle and battle.applied in RETREATS["attacker"] else "defender")

    def _lose(self, loss: events.Loss) -> Iterator[object]:
        unit = self._combatant(loss.unit, loss, loss.battle)
        battle = None if loss.cause == "supply" else self._battle_of(unit, loss.battle)
        if not self._may_lose(unit, loss, battle):
            return
        if battle and not (loss.fate == "removed" and unit.battlegroup):
            battle.losses.setdefault(unit, loss)
        self._write_off(unit)
        if loss.fate == "removed":
            self.impulse.removed.add(unit)
            self._take_off(unit)
        else:
            yield moments.Casualty(loss, unit, battle)
            self.impulse.causes[unit] = loss.cause
            self.units.lose(unit, loss.fate)
        if battle and battle.applied == "EX" and unit in battle.attackers:
            for other in battle.attackers:  # the exchange's loss is named, so they stand where they were
                self.ledger.confirm(other.position.of(battle))

    def _may_lose(self, unit: Unit, loss: events.Loss, battle: Battle | None) -> bool:
        """Losses are restated all the time. One is a claim only where the log shows the unit safe, or gone for good."""
        if self.is_set_up or not self.units.is_sure(unit) or unit.status in (None, loss.fate):
            return True
        if unit.is_lost:
            change = f"changes {unit.name} from {unit.status} to {loss.fate}"
            return "surrendered" not in (unit.status, loss.fate) or self.allows(loss, change, facts.OWN_UNITS)
        is_owners = unit.side == self.writer and (
            loss.cause == "supply" or (loss.fate == "removed" and unit.battlegroup)
        )
        if (battle and unit in battle.units) or is_owners:
            return True
        return self.allows(loss, f"takes {unit.name} off the map, with no battle", facts.OWN_UNITS)

    def _leave_battlegroup(self, remnant: events.Remnant) -> Iterator[object]:
        parent = self._combatant(remnant.unit, remnant, remnant.battle) if remnant.unit else None
        place = remnant.origin or (parent.hex if parent else None)
        fought_there = reversed(self.impulse.battles_at.get(place or "", []))
        battle = self._battle_of(parent, remnant.battle) or next(fought_there, None)
        if parent is None and battle:
            lost = [unit for unit in battle.defenders if unit.is_lost] or battle.defenders
            parent = lost[0] if len(lost) == 1 else None
        side = (parent and parent.side) or enemy_of(self.clock.side)
        group = self._naming.unit(remnant.battlegroup, remnant, side)
        attacked = battle if battle and parent not in battle.attackers else None
        origin = self._start_of(remnant, [parent] if parent else [], attacked)
        remnant = atlas.walk(self, remnant)
        steps = remnant.steps if remnant.origin in (None, origin) else (events.Step(hex=remnant.origin), *remnant.steps)
        yield moments.Survival(replace(remnant, origin=origin, steps=steps), group, parent, battle)
        group.side = group.side or side
        if parent:
            group.nation, group.service = group.nation or parent.nation, group.service or parent.service
            self.units.lose(parent, "surrendered" if parent.status == "surrendered" else "eliminated")
            self._write_off(parent)
            self.parents[parent] = group.name
        if battle:
            battle.remnant_hexes.append(origin)
            if parent:
                battle.losses.setdefault(parent, remnant)
        if attacked:
            self.turn.remnants[origin or attacked] += 1
        self._stand(group, remnant.destination)
        self.foundlings.pop(group, None)
        self.used_up.pop(group, None)

    def _combatant(self, name: str, at: Event, number: int | None) -> Unit:
        """Of two units of one name, a loss or a retreat is the defender's, if that one has fought."""
        enemy = self.units.find(name, enemy_of(self.clock.side), strictly=True)
        battle = self._battle_of(enemy, number)
        if enemy and battle and enemy in battle.defenders:
            return enemy
        return self._naming.unit(name, at, self.writer)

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


def _is_echo(declared: Battle, result: events.Result | None, earlier: Battle) -> bool:
    if not (result and earlier.result and declared.final_odds in (None, earlier.final_odds)):
        return False
    return all(getattr(result, part) == getattr(earlier.result, part) for part in ("die", "rolled", "applied"))


def _may_leave_a_battlegroup(battle: Battle) -> bool:
    """Whether it may have left one that the log does not show."""
    if battle.is_av or battle.remnant_hexes or battle.excuses or battle.applied not in (None, "EX", "D1", "DE"):
        return False
    return not battle.defenders or any(unit.arm in (None, "Guards", "German Army", "SS") for unit in battle.defenders)


def _shaken_by(battle: Battle) -> str:
    return f"may have retreated or been lost in the attack on {battle.attack.target}"
