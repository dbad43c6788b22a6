"""One side's fire in one round: which units rolled, and how many dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from auditor.games.axis_and_allies.battle.armies import Armies, Role, Unit, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.faults import between, named
from auditor.games.axis_and_allies.battle.firing import Firing, Group, Hits, Shooter, aim_of, strengths, units_in
from auditor.games.axis_and_allies.battle.log import Round
from auditor.games.axis_and_allies.battle.nameless import hits_by_strength, is_nameless
from auditor.games.axis_and_allies.battle.scoring import Scoring
from auditor.games.axis_and_allies.battle.tables import AIRCRAFT, EVERY_TARGET, Profile, Tables
from auditor.games.axis_and_allies.events import Side, Volley
from auditor.games.axis_and_allies.rules.base.battles import BATTLE, HITS
from auditor.games.axis_and_allies.usual_units import SHIPS, USUAL
from auditor.kit import Doubt, Missing, counted

_NAME_THE_UNITS = "name the units, as in `Germany rolls 3 inf: 1 4 6`"


class Fire(Firing):
    def __init__(self, field: Battlefield, tables: Tables, current: Round, side: Side, armies: Armies) -> None:
        super().__init__(field, tables, current, side, armies)
        self.hits: list[Hits] = []
        self.groups: list[Group] = []
        self.fired: Counter[str] = Counter()
        self.nameless: list[int] = []  # the strengths of dice that are given as `3@1`, and that fit no units
        self.volleys = field.log.volleys(current, side)
        for volley in self.volleys:
            if not field.values_known:
                self._take_at_its_word(volley)
            elif is_nameless(volley) and not field.traits.enforced:
                self._judge_by_strength(volley)
            else:
                self._judge(volley)

    def _take_at_its_word(self, volley: Volley) -> None:
        """With no map the hits are as stated, and only the number of units that fire can be wrong."""
        for name, count in (volley.units or {}).items():
            self.fired[name] += count
            present = types_of(self.army)[name]
            offshore = name in SHIPS and not self.field.at_sea and (self.side, self.round.number) == ("attacker", 1)
            if self.fired[name] > present and name in USUAL and not offshore:
                message = f"dice are rolled for {named({name: self.fired[name]})} in round {self.round.number}"
                self.fault(BATTLE, volley, f"{message}, when {self.name} have {present}")
        aim = AIRCRAFT if volley.purpose == "aa" else ""
        profiles = [self.profile(Unit("", name), aim) for name in volley.units or [""]]
        least, most = (0, EVERY_TARGET) if volley.hits is None else (volley.hits, volley.hits)
        self.hits.append(self.pooled_hits(profiles, least, most, volley))

    def _judge_by_strength(self, volley: Volley) -> None:
        """Dice that could not be given to units, because they are too strong, too weak or miscounted."""
        self.nameless += volley.strengths or ()
        shooters = self.ranks(volley).everyone()
        guns = (shooter for shooter in shooters if shooter.profile.per_target and shooter.dice)
        at_each = [gun.strength for gun in guns for unit in self.reach(gun.profile) for _ in range(self.enemy[unit])]
        due = sorted([*strengths(s for s in shooters if not s.profile.per_target), *at_each], reverse=True)
        rolled, hits = sorted(self.nameless, reverse=True), hits_by_strength(volley)
        message = f"{self.name} roll {_at(rolled)} in round {self.round.number}, where their units give {_at(due)}"
        if len(rolled) > len(due) or any(mine > best for mine, best in zip(rolled, due, strict=False)):
            unlisted = self.field.is_raid and any(self.field.stats(unit).air for unit in self.army)
            doubt = Doubt("the dice name no units, and may be interceptors'", _NAME_THE_UNITS) if unlisted else None
            self.fault(BATTLE, volley, message, types_of(self.army), doubt)
        elif rolled != due and volley.hits in (None, hits):
            self.faults.append(Missing(volley, f"{message}, so it cannot be told which of them fire", _NAME_THE_UNITS))
        elif volley.hits in (None, hits) and any(each.dice and each.unit.role == Role.BYSTANDER for each in shooters):
            message = f"{self.name} roll {_at(rolled)} in round {self.round.number}, which may count aircraft of a raid"
            self.faults.append(Missing(volley, message, _NAME_THE_UNITS))
        if volley.hits not in (None, hits):
            message = f"{counted(volley.hits or 0, 'hit is', 'hits are')} counted, where the dice give {hits}"
            self.fault(HITS, volley, message)
        hits = hits if volley.hits is None else volley.hits
        armed = [shooter.profile for shooter in shooters if shooter.dice]
        self.hits.append(self.pooled_hits(armed, hits, hits, volley))

    def _judge(self, volley: Volley) -> None:
        groups = [self._group(volley, *part) for part in self._parts(volley)]
        self.groups += groups
        if groups:
            scoring = Scoring(self, volley, groups)
            if all(group.sound for group in groups) and not scoring.by_low_luck:
                self._count_dice(volley, groups)
            self.hits += scoring.hits()
        elif volley.dice or volley.hits:
            self.fault(BATTLE, volley, f"{self.name} have no unit here that could roll these dice")
            self.hits.append(self.hits_of(Profile(), 0, volley.hits or volley.dice or 0, volley))

    def _parts(self, volley: Volley) -> Iterator[tuple[str, int, tuple[int, ...] | None]]:
        """Each unit type in a volley, how many of it fire, and their faces if those are told apart."""
        units = volley.units or self._implied(volley)
        for name, count in units.items():
            if volley.purpose == "combat" and self.field.traits.enforced and self.field.board.units[name].aa_in_battle:
                continue  # TripleA lists the guns again with the others, though they roll nothing then
            rolled = [faces for unit, _, faces in volley.groups or () if unit == name]
            faces = sum(rolled, ()) if rolled and all(rolled) else volley.faces if len(units) == 1 else None
            yield name, self._units_meant(name, count, faces), faces or None

    def _units_meant(self, name: str, count: int, faces: tuple[int, ...] | None) -> int:
        """Players write `3 aa: 1 4 6` or `bmb: 1 4 6`, and count the dice of one gun or one heavy bomber."""
        if self.field.traits.enforced or count != len(faces or ()) or count <= (there := types_of(self.army)[name]):
            return count
        profile = next((self.profile(unit) for unit in self.army if unit.type == name), Profile())
        return there if profile.per_target else ceil(count / max(1, profile.dice))

    def _implied(self, volley: Volley) -> Counter[str]:
        """TripleA does not name the units that fire at aircraft, or in an air battle."""
        if volley.purpose == "aa":
            return types_of({unit: count for unit, count in self.army.items() if self.profile(unit).per_target})
        profiles = {unit: self.profile(unit) for unit in self.army}
        return types_of({unit: self.army[unit] for unit, p in profiles.items() if p.fires and not p.per_target})

    def _group(self, volley: Volley, name: str, count: int, faces: tuple[int, ...] | None) -> Group:
        ranks = self.ranks(volley)
        best = ranks.of_type(name, favoured=True)
        may_be_worse = ranks.supported(name) and (self.fallen or ranks.rivals(name))
        worst = ranks.of_type(name, favoured=False, fallen=self.fallen) if may_be_worse else best
        if not best:
            absent = Unit(volley.player or "", name)
            best = [Shooter.of(absent, self.profile(absent, aim_of(volley)), 0, None)]
            message = f"dice are rolled for {named({name: count})}, but {self.name} have none in this fight"
            clause = None if best[0].profile.dice else best[0].profile.clause("dice")
            self.fault(clause or BATTLE, volley, message)
            return Group(volley, name, count, faces, best, best, sound=False)
        able = [shooter for shooter in worst if shooter.dice]
        group = Group(volley, name, count, faces, best[: count or 1], (able if len(able) >= count else worst)[-count:])
        self._count_units(group, len(best))
        return group

    def _count_units(self, group: Group, present: int) -> None:
        name, profile = group.type, group.profile
        # The engine rolls the guns once for each target of a raid.
        before = 0 if profile.per_target and self.field.traits.enforced else self.fired[name]
        self.fired[name] = before + group.count
        if group.count > present:
            reason, clause = f"{self.name} have {present}", None
        elif self.fired[name] > present:
            reason, clause = f"{before} of {present} had fired in it already", profile.clause("volleys")
        elif profile.limit is not None and self.fired[name] > profile.limit:
            reason, clause = f"only {profile.limit} may fire in this way", profile.clause("limit")
        else:
            return
        group.sound = False
        message = f"dice are rolled for {named({name: group.count})} in round {self.round.number}, when {reason}"
        self.fault(clause or BATTLE, group.volley, message)

    def _count_dice(self, volley: Volley, groups: list[Group]) -> None:
        apart = all(group.faces is not None for group in groups)
        for batch in [[group] for group in groups] if apart else [groups]:
            rolled = len(batch[0].faces or ()) if apart else volley.dice
            least, most = self.dice_due(batch)
            if rolled is None:
                wrong = not most and bool(volley.hits)
            else:
                # How many dice a heavy bomber rolls is an option, which a summary does not show.
                heavy = () if self.field.traits.shows_options else (s.dice > 1 for group in batch for s in group.best)
                wrong = not (least <= rolled <= most or abs(rolled - most) <= sum(heavy))
            if wrong:
                self._wrong_dice(batch, rolled, least, most)

    def _wrong_dice(self, groups: list[Group], rolled: int | None, least: int, most: int) -> None:
        shooters = [shooter for group in groups for shooter in group.best]
        silenced = [shooter for shooter in shooters if not shooter.dice and shooter.profile.clause("dice")]
        clause = silenced[0].profile.clause("dice") if silenced else shooters[0].profile.clause("per_target", "dice")
        dice = counted(rolled, "die is", "dice are") if rolled is not None else "dice are"
        due = f"{between(least, most, 'die is', 'dice are')} due" if most else "none is due"
        message = f"{dice} rolled for {named(units_in(groups))} in round {self.round.number}, where {due}"
        if silenced and silenced[0].unit.hits:
            message += f", since a damaged {silenced[0].unit.type} does not fire"
        elif shooters[0].profile.per_target and most:
            message += ", one for each target"
        # On the printed boards, only a bomber has a technology that adds dice.
        kinds, any_map = self.field.board.units, self.field.traits.enforced
        improvable = [name for name in units_in(groups) if not silenced and (any_map or kinds[name].air)]
        if (rolled or 0) > most:
            doubt = self._may_hide_nameless_dice(groups[0].volley)
        else:
            doubt = self.field.unseen_losses(self.round) if shooters[0].profile.per_target else None
        self.fault(clause or BATTLE, groups[0].volley, message, improvable, doubt)
        for group in groups:
            group.sound = False

    def _may_hide_nameless_dice(self, volley: Volley) -> Doubt | None:
        """A line such as `3@1: 1 4 6; 1 arm: 2` is read as four dice, and one unit."""
        if self.field.traits.enforced or volley.groups or volley.purpose != "combat":
            return None
        rolled_for = {name for each in self.volleys for name in each.units or ()}
        if any(self.profile(unit).fires and unit.type not in rolled_for for unit in self.army):
            return Doubt("some of the dice may be for units that the line does not name", _NAME_THE_UNITS)
        return None


def _at(needed: Sequence[int]) -> str:
    """`3@1 2@3`."""
    return " ".join(f"{count}@{strength}" for strength, count in sorted(Counter(needed).items())) or "no dice"
