"""All that is to be said of one fight. It is worked out once, for the rules and for the dice statistics."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from auditor.games.axis_and_allies.battle import totals
from auditor.games.axis_and_allies.battle.battlefield import Battlefield, log_of
from auditor.games.axis_and_allies.battle.faults import cannot_check, in_doubt, is_certain
from auditor.games.axis_and_allies.battle.fire import Fire
from auditor.games.axis_and_allies.battle.firing import Group, strengths
from auditor.games.axis_and_allies.battle.log import SIDES, FightLog, Round
from auditor.games.axis_and_allies.battle.observed import ObservedOptions
from auditor.games.axis_and_allies.battle.rounds import Review, follow
from auditor.games.axis_and_allies.battle.scoring import most_hits
from auditor.games.axis_and_allies.battle.standard import beyond_the_model, tables_for
from auditor.games.axis_and_allies.battle.tables import Tables
from auditor.games.axis_and_allies.battle.unmapped import Unmapped
from auditor.games.axis_and_allies.events import Battle, Loss, Move, Step, Volley
from auditor.games.axis_and_allies.replay import Engagement, State, Table
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.rules.base.battles import ARITHMETIC, BATTLE, BOMBS, HITS
from auditor.games.axis_and_allies.usual_units import STOCK_GAMES, USUAL
from auditor.kit import Breach, Doubt, Missing, Remark, Remarks, Rule

MOST_UNITS = 2000


class _Reviews:
    def __init__(self) -> None:
        self.observed: ObservedOptions | None = None
        self.of: dict[Engagement, Review] = {}


def observed_options(game: State) -> ObservedOptions:
    reviews = game.notes(_Reviews)
    reviews.observed = reviews.observed or ObservedOptions(game.record.events)
    return reviews.observed


def review(fight: Engagement, game: State) -> Review:
    """Ask while the fight is the current moment, as the position is then still untouched."""
    reviews = game.notes(_Reviews)
    if fight not in reviews.of:
        reviews.of = {fight: Review()}  # so that a crash is not met twice
        reviews.of[fight] = _review(log_of(fight, game), game) if fight.events else Review()
    return reviews.of[fight]


class TableWithHitNumbers(Table):
    """The game's replay. It works out what each die needed, where the record does not say, whatever rules are on."""

    def play(self) -> Iterator[object]:
        for moment in super().play():
            yield moment
            if isinstance(moment, Engagement) and any(volley.strengths is None for volley in moment.of(Volley)):
                self.hit_numbers.update(review(moment, self).hit_numbers.items())


def _review(log: FightLog, game: State) -> Review:
    if reason := _obscured(log, game):
        return Review([cannot_check("fight", log.opening, reason, rule=ARITHMETIC if game.log.enforced else BATTLE)])
    if not game.log.enforced:
        return _on_the_map(log, game) or Review()
    observed, usual_dice = observed_options(game), game.board is None and game.setup.name in STOCK_GAMES
    if fault := next(totals.line_by_line(log, observed, usual_dice=usual_dice), None):
        return _contradicts_itself(log, fault)
    found = _on_the_map(log, game) if log.all(Volley) else None
    # What fails with only the usual units' values fails on any map, and shows that the record was altered.
    is_clean = found and not found.faults and all(each.all(Volley) or not each.harm for each in log.rounds)
    if not is_clean and isinstance(log.opening, Battle) and len(log.lineups) == len(SIDES):
        field = Unmapped(log, game, observed)
        if faults := follow(field, Tables(field.profile)).faults:
            return _contradicts_itself(log, faults[0])
    found = found or Review()
    faults = tuple(fault for fault in found.faults if fault.rule is not ARITHMETIC)
    return Review(faults, found.hit_numbers, [*_blind_spots(log, game), *found.not_checked])


def _contradicts_itself(log: FightLog, first: Remark) -> Review:
    """Whatever follows the first contradiction would only echo it."""
    if not isinstance(first, Breach):
        return Review([first])
    fault = first if first.rule is ARITHMETIC else totals.contradiction(first.at, first.message)
    return Review([totals.misspelling(log) or fault])


def _obscured(log: FightLog, game: State) -> str | None:
    # TripleA lists paratroops among a gun's victims, without saying that they were aboard.
    shot_down = (loss.units.keys() for loss in log.all(Loss) if loss.cause == "aa")
    if not game.log.declares_house_actions and any({"bomber", "infantry"} <= units for units in shot_down):
        return "paratroops seem to have been shot down with their bombers"
    if any(volley.purpose == "aa" for volley in log.dice) and _is_drop_zone(log.territory, game):
        return "the log does not say which of its troops came by air, under the guns' fire"
    numbers = [log.round_of(volley) for volley in log.dice] if game.log.owes_dice else []
    return log.obscured or ("its rounds are numbered out of order" if numbers != sorted(numbers) else None)


def _is_drop_zone(territory: str, game: State) -> bool:
    """Whether troops were sent there in Global's Airborne Attack Move."""
    airborne = False
    for event in game.turn.events:
        if isinstance(event, Step):
            airborne = "airborne" in event.name.lower()
        elif airborne and isinstance(event, Move) and event.destination == territory:
            return True
    return False


def _blind_spots(log: FightLog, game: State) -> Iterator[tuple[Rule, str]]:
    """What a TripleA record cannot show."""
    if isinstance(log.opening, Battle):
        bare = (volley.dice for volley in log.dice if not volley.faces and volley.expected_hits is None)
        if game.log_at(log.opening).drops_lines and log.summary and log.is_brief and not log.all(Loss):
            left_out = "the hits and each round's losses" if log.dice else "the dice"
            yield BATTLE, f"a brief summary leaves out {left_out}; post it with the battle details"
        elif game.board and any(bare):
            reason = "this summary gives neither the faces nor the strength of its dice"
            yield HITS, f"{reason}; add the save that goes with the post"
        if not game.board and (unusual := {name for volley in log.dice for name in volley.units or ()} - USUAL.keys()):
            yield ARITHMETIC, f"with no map, hits by or on {min(unusual)} cannot be matched to losses"
    if game.board is None:
        yield BATTLE, NO_MAP


def _on_the_map(log: FightLog, game: State) -> Review | None:
    if game.board is None:
        return None
    field = Battlefield(log, game, game.board, observed_options(game))
    beyond, listed = beyond_the_model(field), field.traits.full_lineups
    if not beyond and field.unknown and listed and not field.is_battle:
        return Review(not_checked=[(BOMBS, field.unknown)])
    if reason := beyond or field.unknown:
        if listed:
            return Review([replace(cannot_check("dice", log.opening, reason), once=reason)])
        missing = cannot_check(
            "dice", log.opening, reason, "list both sides with `attacks with` and `defends with` lines"
        )
        return Review([missing, *_by_the_dice_alone(field)])
    if listed and field.is_battle and len(log.lineups) < len(SIDES):
        return None
    return _whatever_the_numbering(field.renumbered(_rounds_before(field)))


def _is_vast(field: Battlefield) -> bool:
    return max(army.total() for army in field.armies.values()) > MOST_UNITS


def _follow(field: Battlefield) -> Review:
    if _is_vast(field):
        return Review([cannot_check("fight", field.log.opening, f"it has more than {MOST_UNITS} units on a side")])
    return follow(field, tables_for(field))


def _rounds_before(field: Battlefield) -> int:
    """A battle that is taken up again under a new heading does not have a second first round."""
    before = [each for each in field.earlier_rounds if each.all(Volley)]
    now = [each for each in field.log.rounds if each.all(Volley)]
    one_round = field.game.edition.contested_land and not field.at_sea
    if field.traits.enforced or one_round or not (field.is_battle and before and now):
        return 0

    def is_whole(fought: Round) -> bool:
        return {volley.side for volley in fought.all(Volley) if volley.purpose == "combat"} == set(SIDES)

    return max(0, before[-1].number + 1 - now[0].number) if is_whole(before[-1]) and is_whole(now[0]) else 0


def _whatever_the_numbering(field: Battlefield) -> Review:
    """A fight that opens at `round 2` either lacks its first round, or is misnumbered."""
    labelled, gap = _follow(field), field.gap
    if gap is None:
        return labelled
    reason, help = f"round {gap.number - 1} is not given", "give every round, and number them from 1"
    missing = Missing(gap.events[0], f"{reason} in {field.territory}, so it cannot be checked", help)
    if field.earlier_rounds or any(0 < each.number < gap.number for each in field.log.rounds):
        return labelled._replace(faults=(missing, *labelled.faults))
    renumbered = _follow(field.renumbered(1 - gap.number))
    ours, theirs = ([f for f in each.faults if is_certain(f)] for each in (labelled, renumbered))
    if ours and theirs:
        faults = [fault for fault in ours if fault.rule in {other.rule for other in theirs}] or ours
    else:
        doubt = Doubt(f"the dice open at round {gap.number}, which may or may not be the first", help)
        faults = [in_doubt(fault, doubt) for fault in ours or theirs]
    others = (fault for fault in labelled.faults if not is_certain(fault))
    numbers = {volley: n for volley, n in labelled.hit_numbers.items() if renumbered.hit_numbers.get(volley) == n}
    return Review((*faults, missing, *others), numbers)


def _by_the_dice_alone(field: Battlefield) -> Remarks:
    """Where it is not known who stood there: the wrong number of dice, and more hits than the faces can give."""
    if not (field.is_battle and field.game.edition.classic_rules) or _is_vast(field):
        return
    tables = tables_for(field)
    for current, side in product(() if tables.void else field.log.rounds, SIDES):
        fire = Fire(field, tables, current, side, field.armies)
        for fault in filter(is_certain, fire.faults):
            groups = [group for group in fire.groups if group.volley is fault.at]
            if groups and all(map(_is_ordinary, groups)):
                too_many = (groups[0].volley.hits or 0) > sum(map(_best_score, groups))
                if too_many or not all(group.sound for group in groups):
                    yield fault


def _is_ordinary(group: Group) -> bool:
    """Other fire depends on targets and landings that may be unknown too."""
    volley = group.volley
    return volley.purpose == "combat" and not volley.target and bool(volley.units) and bool(group.best[0].dice)


def _best_score(group: Group) -> int:
    needed = strengths(group.best)
    faces = group.faces or group.volley.faces
    return most_hits(faces, needed) if faces else len(needed)
