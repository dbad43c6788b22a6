"""Submarines shoot first, defend weakly, and may submerge after a round."""

from auditor.games.axis_and_allies import HOUSE_RULES_1914
from auditor.games.axis_and_allies.battle.battlefield import Battlefield, log_of
from auditor.games.axis_and_allies.battle.log import SIDES, FightLog, Round
from auditor.games.axis_and_allies.battle.tables import Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.events import Lineup, Loss, Retreat, Side, Volley
from auditor.games.axis_and_allies.replay import Engagement, Table
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.ww1 import SUBMARINE
from auditor.kit import Breach, Check, Missing, Query, Remarks, Setting, counted

_clause = clauses(HOUSE_RULES_1914, "1914 house rules, Submarine sneak attack", "submarines")
_SURFACE = ("battleship", "cruiser")


ROUNDS = Setting("rounds", "every", "In which rounds submarines shoot first.", choices=("every", "first-round"))
FIRST_SHOT = _clause(
    "aa/sub-first-shot",
    summary="submarines, attacking or defending, fire before surface ships in {rounds:every round|the first round}",
    explanation="""
        So a submarine that a surface ship sinks has fired already. A dice server rolls all of one side and then all of
        the other, so it is the number of dice that is judged. TripleA's map knows no first shot: there, a round in
        which it could have mattered is a ruling.
    """,
    settings=[ROUNDS],
)
PREEMPTIVE = _clause(
    "aa/sub-hits-preemptive",
    summary="a surface ship that a submarine sinks does not fire back",
    explanation="A battleship that is only damaged does.",
)
DEFENCE = Setting("defence", 1, "The highest face on which a defending submarine hits.")
DEFENCE_ONE = _clause(
    "aa/sub-defence-one",
    summary="a defending submarine hits only on a {defence}",
    explanation="""
        Its attack stays 2. TripleA's map lets it hit on a 2: a save shows where that happened, and a summary with no
        dice faces leaves it unverified.
    """,
    settings=[DEFENCE],
)
MIXED = Setting(
    "mixed-fleets",
    "first-shot",
    "Whether submarines shoot first when the enemy has submarines too.",
    choices=("first-shot", "no-first-shot"),
    answers=("yes", "no"),
)
SIMULTANEOUS = _clause(
    "aa/sub-vs-sub-simultaneous",
    summary="a submarine that is hit by a submarine still fires in that round",
    explanation="""
        In mixed fleets all submarines fire together, their victims are removed, and then the surface ships fire. If a
        side's submarine dice are missing altogether, they may only have been left out of the log, which is unverified.
    """,
    settings=[MIXED],
)
EARLY = Setting("early", False, "Whether a submarine may also submerge instead of firing.")
SUBMERGE = _clause(
    "aa/sub-submerge-after-round",
    summary=(
        "a submarine may submerge after any whole round{early: or instead of firing|}, and then neither fires nor"
        " takes hits"
    ),
    explanation="It may not slip away before the first round, or between its own shot and the reply.",
    settings=[EARLY],
)


@amends_battles(HOUSE_RULES_1914.name, "submarines")
def sneak_attack(tables: Tables, field: Battlefield) -> None:
    if field.traits.enforced or not field.at_sea:
        return
    in_force, boats = field.game.terms.in_force, [SUBMARINE]
    if in_force(DEFENCE_ONE.id):
        tables.set(DEFENCE_ONE, Who(side="defender", types=boats), strength=field[DEFENCE])
    if any(retreat.submerged for retreat in field.log.all(Retreat)):
        tables.set(SUBMERGE, Who(types=boats, no_friend=boats), dice=0)
        if in_force(SUBMERGE.id) and (fault := next(_out_of_the_fight(field), None)):
            tables.set_aside(fault)
    if not in_force(FIRST_SHOT.id):
        return
    first_round = True if field[ROUNDS] == "first-round" else None
    striking = Who(types=boats, first_round=first_round, no_enemy=boats if field[MIXED] == "no-first-shot" else ())
    tables.set(FIRST_SHOT, striking, wave=Wave.SUBMARINES)
    tables.set(PREEMPTIVE, striking, preemptive=in_force(PREEMPTIVE.id))
    tables.set(SIMULTANEOUS, Who(types=boats, no_enemy=_SURFACE, no_friend=_SURFACE), wave=Wave.SUBMARINES)


def _boats(log: FightLog, current: Round, side: Side) -> tuple[int, int, int]:
    """How many of one side's submarines fire in a round, are sunk in it, and submerge after it."""
    fired = sum((volley.units or {}).get(SUBMARINE, 0) for volley in log.volleys(current, side))
    dives = [retreat for retreat in current.all(Retreat) if retreat.submerged]
    return fired, log.by_type(current.all(Loss), side)[SUBMARINE], log.by_type(dives, side)[SUBMARINE]


def _out_of_the_fight(field: Battlefield) -> Remarks:
    """Dice or losses that only submarines which have submerged could account for."""
    log = field.log
    for side in SIDES:
        afloat, below = field.count(side, SUBMARINE), 0
        for current in log.rounds:
            fired, sunk, submerged = _boats(log, current, side)
            for count, deed, lines in ((fired, "fires", Volley), (sunk, "is sunk", Loss)):
                if afloat - below < count <= afloat:
                    at = next(e for e in current.events if isinstance(e, lines) and log.side_of(e.player) == side)
                    message = f"a submarine {deed} in round {current.number}, after it has submerged"
                    yield Breach(at, message, "it has left the battle", rule=SUBMERGE)
            afloat, below = afloat - sunk, below + submerged


@SUBMERGE.on(Engagement)
def finish_the_round(fight: Engagement, game: Table, check: Check) -> Remarks:
    dives = {(r.player, r.combat_round): r for r in reversed(fight.of(Retreat)) if r.submerged}
    if not dives or (log := log_of(fight, game)).obscured:
        return
    dice, place = log.dice, {event: index for index, event in enumerate(fight.events)}
    for dive in dives.values():
        side, volleys = log.side_of(dive.player), [v for v in dice if v.combat_round == dive.combat_round]
        fired, reply = ([v for v in volleys if (place[v] < place[dive]) == before] for before in (True, False))
        shot = any(log.firing_side(volley) == side and SUBMARINE in (volley.units or {}) for volley in fired)
        message = f"the {dive.player} submerge before round {dive.combat_round} is over"
        if others := (dive.units or {}).keys() - {SUBMARINE}:
            yield Breach(dive, f"a {min(others)} cannot submerge", "only submarines do")
        elif check[EARLY] and not shot:
            continue
        elif any(log.firing_side(volley) != side for volley in reply) or (reply and not fired):
            help = f"let both sides fire first; {EARLY.key} lets a submarine submerge instead of firing"
            yield Breach(dive, message, help)
        elif shot and not check[EARLY] and (fault := _short_of_dice(dive, log)):
            yield fault
        elif not dice:
            message = f"the {dive.player} submerge, and the log shows no round before it"
            yield Missing(dive, message, "add the dice of the first round above this line")
        elif not (game.log.enforced or shot or check[EARLY]) and volleys:
            number = dive.combat_round
            message = f"the {dive.player} submerge, and the dice of round {number} name no submarine of theirs"
            yield Missing(dive, message, "add its die above this line, as in `1 sub: 4`")


def _short_of_dice(dive: Retreat, log: FightLog) -> Breach | None:
    """Those that are sunk in a round, and those that submerge after it, have all fired in it."""
    current = next(each for each in log.rounds if dive in each.events)
    fired, sunk, submerged = _boats(log, current, log.side_of(dive.player))
    if not 0 < fired < sunk + submerged:
        return None
    due = counted(sunk + submerged, "submarine")
    message = f"only {fired} of {due} fired in round {current.number}"
    help = "each fires before it is sunk or submerges; add its die"
    return Breach(dive, message, help, rule=FIRST_SHOT if sunk else None)


@FIRST_SHOT.on(Engagement, when=lambda game: game.log.enforced)
def query_the_engines_order(fight: Engagement, game: Table, check: Check) -> Remarks:
    """The engine rolls submarines with the rest, so ships that they sink have fired."""
    for shot in _engine_volleys(fight, check):
        replies = (v for v in fight.of(Volley) if v.combat_round == shot.combat_round and v.player != shot.player)
        surface = any(reply.hits and not (reply.units or {}).keys().isdisjoint(_SURFACE) for reply in replies)
        faces = _faces(shot)
        if surface and shot.hits and (not faces or min(faces) <= 2):
            message = f"in {shot.territory} ships may have fired back after a submarine sank them, as TripleA lets them"
            yield Query(shot, message, "see whether a sunk ship scored a hit, and undo it by edit")
            return


@DEFENCE_ONE.on(Engagement, when=lambda game: game.log.enforced)
def catch_the_engines_twos(fight: Engagement, game: Table, check: Check) -> Remarks:
    for shot in _engine_volleys(fight, check):
        if not shot.hits or log_of(fight, game).firing_side(shot) != "defender":
            continue
        faces, help = _faces(shot), "undo the loss by edit"
        if not faces:
            message = f"defending submarines in {shot.territory} may have hit on a 2, as TripleA lets them"
            yield Missing(shot, message, "add the save, which shows the dice")
            return
        twos = [face for face in faces if check[DEFENCE] < face <= 2]
        if twos and not (shot.strengths and 2 not in shot.strengths):
            mended = any(event.kind == "edit" and event.round == shot.round for event in game.record.events)
            message = f"a defending submarine in {shot.territory} hits on a {twos[0]}"
            yield (Query if mended else Breach)(shot, message, help)
            return


def _engine_volleys(fight: Engagement, check: Check) -> list[Volley]:
    boats = any(SUBMARINE in units for lineup in fight.of(Lineup) for units in lineup.forces.values())
    if boats and not fight.of(Volley):
        check.not_checked("a brief summary leaves out the dice; post it with the battle details")
    return [volley for volley in fight.of(Volley) if SUBMARINE in (volley.units or {})]


def _faces(volley: Volley) -> list[int]:
    """Those of the submarines, where they can be told from the rest."""
    if volley.groups:
        return [face for unit, _, faces in volley.groups if unit == SUBMARINE for face in faces]
    if len(volley.units or {}) == 1:
        return list(volley.faces or ())
    # No other ship hits on a 2 at most.
    return [face for face, needed in zip(volley.faces or (), volley.strengths or (), strict=False) if needed <= 2]
