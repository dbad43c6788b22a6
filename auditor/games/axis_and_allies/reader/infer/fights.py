"""Battles and raids: their headings, their sides, and what is declared in them before the dice."""

from collections.abc import Sequence

from auditor.games.axis_and_allies.events import AirBattle, Battle, Fight, Lineup, Phase, Raid, Side
from auditor.games.axis_and_allies.reader.infer import flights
from auditor.games.axis_and_allies.reader.infer.log import Log, UnderUnreadHeading
from auditor.games.axis_and_allies.reader.phrases import WholeLineError, fault
from auditor.games.axis_and_allies.reader.statements import Place, Stack, Target, UnitList, Who, forces_of, units_of
from auditor.games.axis_and_allies.reader.turn import Rounds
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Unread


def current(log: Log) -> Fight:
    log.mover()
    if log.turn.fight_heading_unread:
        raise UnderUnreadHeading
    if log.turn.fight is None and log.turn.scene:
        open_fight(log, Battle, log.turn.scene)
    if log.turn.fight is None:
        help = "put `battle PLACE` or `raid PLACE` above it"
        raise WholeLineError("this belongs to a battle, and none has begun", help)
    return log.turn.fight


def open_fight(log: Log, kind: type[Fight], territory: str) -> None:
    turn = log.turn
    heading = turn.unread_scene if turn.scene == territory else None
    log.enter(Phase.COMBAT)
    turn.fight = log.emit(kind, territory=territory, attacker=log.mover())
    if heading:  # It may have held dice or losses, so it stands within the battle too.
        log.add(Unread(text=heading.text.strip(), **log.where(line=heading)))
    turn.rounds, turn.defender, turn.roller = Rounds(), None, None
    turn.scene = turn.unread_scene = turn.wipe_out = None
    turn.fight_heading_unread = turn.fight_has_dice = turn.fight_is_over = False


def recast(log: Log, kind: type[Fight]) -> None:
    """Make the fight in hand one of another kind."""
    draft = current(log)
    log.turn.fight = kind(**draft.where(), territory=draft.territory, attacker=draft.attacker)
    log.complete(draft, log.turn.fight)


def combatant(log: Log, who: Who | None) -> str:
    """The power that a line of a battle names, remembered if it defends."""
    side = _side_named(log, who)
    if who and side == "defender":
        if log.turn.defender is None:
            raise fault(who.words, "who defends is not said yet", "name the power, as in `Russia loses 2 inf`")
        return log.turn.defender
    player = log.actor(None if side == "attacker" else who)
    if log.side_of(player) == "defender":
        log.turn.defender = player
    return player


def party(log: Log, who: Who | None) -> str:
    """Like `combatant`, but `Defender` or `Allies` speaks for every power that defends, by the name of their side."""
    return (_side_named(log, who) == "defender" and defending_side(log)) or combatant(log, who)


def defending_side(log: Log) -> str | None:
    return next((name for name in log.edition.sides if log.side_of(name) == "defender"), None)


def _side_named(log: Log, who: Who | None) -> str | None:
    side = who.side if who else None
    return log.side_of(side) if side in log.edition.sides else side


def battle(log: Log, kind: str, place: Place) -> None:
    """`kind` is raid, or the heading's first word, such as air, land or sea."""
    turn, zones, territory = log.turn, place.afloat, place.one(afloat=kind in ("sea", "naval"))
    if kind in ("air", "raid"):
        open_fight(log, AirBattle if kind == "air" else Raid, territory)
        return
    reached = {move.destination for move in turn.moves}
    if kind != "land" and territory not in reached and len(zones) == 1 and zones <= reached:
        territory = min(zones)  # `battle Hawaii` is at sea if that is where the moves went.
    if isinstance(turn.fight, Battle) and turn.fight.territory == territory and not turn.fight_is_over:
        return  # A second mail may repeat the heading of the battle in hand.
    missions = {move.mission for move in turn.moves if move.destination == territory}
    open_fight(log, Raid if missions and missions <= {"raid", "escort"} else Battle, territory)


def lineup(log: Log, who: Who | None, side: Side, units: UnitList) -> None:
    if who is None and side == "defender":
        raise WholeLineError("who defends is not said", "start the line with the power, as in `Russia defends with`")
    _line_up(log, combatant(log, who), side, units.stacks)


def side_lineup(log: Log, side: Side, units: UnitList) -> None:
    """`Defenders: 3 inf` does not say whose they are, so they are left to the position."""
    if side == "defender":
        log.emit(Declaration, topic="forces", territory=current(log).territory, units=units_of(units.stacks))
    else:
        lineup(log, None, side, units)


def totals(log: Log, attacker: Who, defender: Who, attacking: UnitList, defending: UnitList) -> None:
    """`Total USSR v. Germany --- 3 inf v. 2 inf`, which under an `attack` line only sums up the moves above it."""
    if log.turn.objective and not log.turn.fight:
        for who, units in ((attacker, attacking), (defender, defending)):
            stated = units_of(units.stacks)
            log.emit(Declaration, log.actor(who), topic="forces", territory=log.turn.objective, units=stated)
    else:
        current(log)
        _line_up(log, combatant(log, attacker), "attacker", attacking.stacks)
        _line_up(log, combatant(log, defender), "defender", defending.stacks)


def _line_up(log: Log, player: str, side: Side, stacks: Sequence[Stack]) -> None:
    """Ships off the beach are no part of a line-up, and one that follows dice is only a running count."""
    site = current(log).territory
    if not log.turn.fight_has_dice:
        stacks = [stack for stack in stacks if log.is_water(site) or not log.board.units[stack.unit].sea]
        if side == "attacker":
            flights.stop_over(log, site, units_of(stacks))
        log.emit(Lineup, player, territory=site, side=side, forces=forces_of(stacks, player))


def intercept(log: Log, who: Who | None, units: UnitList) -> None:
    if isinstance(current(log), Battle) or who is None:
        help = "write `Germany intercepts with 2 ftr` under a `raid` line"
        raise WholeLineError("only a raid is intercepted, by a power that the line names", help)
    send_up(log, combatant(log, who), units.stacks)


def send_up(log: Log, player: str, interceptors: Sequence[Stack]) -> None:
    fight = current(log)
    if isinstance(fight, Raid) and log.turn.rounds.fired:
        open_fight(log, AirBattle, fight.territory)
    elif isinstance(fight, Raid):
        # The air battle comes first, as in TripleA. The raid itself opens when the guns or the bombers roll.
        recast(log, AirBattle)
    log.turn.defender = player
    log.emit(Lineup, player, territory=fight.territory, side="defender", forces=forces_of(interceptors, player))


def aim(log: Log, who: Who | None, units: UnitList, target: Target | None, topic: str = "aim") -> None:
    player, site = combatant(log, who), current(log).territory
    strike = {"units": units_of(units.stacks), "target": target and target.name}
    log.emit(Declaration, player, topic=topic, territory=site, combat_round=log.turn.rounds.number, **strike)


def setback(log: Log, amount: int) -> None:
    log.emit(Declaration, topic="setback", territory=current(log).territory, amount=amount)


HANDLERS = (battle, lineup, side_lineup, totals, intercept, aim, setback)
