"""Made-up inputs of any length, the same on every run."""

import datetime
from collections.abc import Iterator
from itertools import count, islice
from random import Random

_SIDES = {"Axis": "German", "Soviet": "Soviet"}
_CORPS, _HQS = 60, 10


def war_in_russia(lines: int) -> str:
    return "\n".join(islice(_campaign(Random(1)), lines)) + "\n"


def _campaign(chance: Random) -> Iterator[str]:
    yield from ("game War in Russia", "east edge 75", "river 30,0..30,60 45,0..45,60", "swamp 35,20..38,25")
    yield from ("elsewhere clear", "Axis holds 0,0..29,60", "Soviet holds 30,0..75,60")
    yield from ("region Finland 36,0..48,5", "region South of Svir 43,7..60,20")
    for side, nation in _SIDES.items():
        for number in range(_CORPS):
            at = _home(side[0], number)
            yield f"{side[0]}{number} Corps: {nation} armoured corps; at {at}; has 2 panzer, 1 motorized"
        for number in range(_HQS):
            column = 2 if side == "Axis" else 68
            yield f"{side[0]}{number} HQ: {nation} hq; at {column},{number * 5}; air groups 3 active"
    for turn in count(1):
        weather = chance.choice(("clear", "clear", "mud", "snow"))
        for us, them in (("Axis", "Soviet"), ("Soviet", "Axis")):
            yield f"turn {turn}, {us}, {weather}"
            yield from _orders(chance, us[0], them[0])


def _orders(chance: Random, us: str, them: str) -> Iterator[str]:
    for number in chance.sample(range(_CORPS), 20):
        corps = f"{us}{number} Corps"
        yield f"{corps}: at {_home(us, number)}"
        if number % 2:
            yield f"{corps}: change hq to {us}{chance.randrange(_HQS)} HQ; special supply"
        plot = "0" + "".join(chance.choices("6666931", k=chance.randrange(1, 5)))
        yield f"{corps}: plot {plot}" if number % 5 else f"{corps}: march to {_home(us, number, back=2)}"
    for number in range(15):
        mission = chance.choice(
            (f"interdict {them}{chance.randrange(_CORPS)} Corps", f"bomb City {chance.randrange(40)}")
        )
        yield f"{us}{number % _HQS} HQ: {mission}"
    yield from (f"factories {chance.randrange(6, 12)} medium, 3 heavy", "combat", "save")


def _home(side: str, number: int, back: int = 0) -> str:
    """A corps's hex on its own side's ground. One that was put anywhere at all would need a ruling each time."""
    depth = number % 6 + back
    return f"{29 - depth if side == 'A' else 50 + depth},{12 + number * 43 // _CORPS}"


def classic(rounds: int) -> str:
    """Every power buys, marches to and fro, places and collects."""
    powers = {
        "Russia": ("Russia", "Karelia", 24),
        "Germany": ("Germany", "West Europe", 32),
        "UK": ("United Kingdom", None, 30),
        "Japan": ("Japan", None, 25),
        "USA": ("East US", "West US", 36),
    }
    lines = ["game Axis & Allies Classic"]
    for number in range(1, rounds + 1):
        for power, (capital, front, income) in powers.items():
            lines += [f"round {number}, {power}", "buy 7 inf", "noncombat move"]
            lines += [f"1 inf {capital} > {front}", f"1 inf {front} > {capital}"] if front else []
            lines += [f"place 7 inf in {capital}", f"collect {income}"]
    return "\n".join(lines) + "\n"


def long_turn(moves: int) -> str:
    """One turn of Classic, in which infantry set out one at a time."""
    lines = ["game Axis & Allies Classic", "setup", f"Germany: Germany, {moves // 2} inf, 1 ic"]
    lines += [f"South Europe: Germany, {moves // 2} inf", "round 1, Germany", "noncombat move"]
    lines += ["1 inf Germany > East Europe", "1 inf South Europe > West Europe"] * (moves // 2)
    return "\n".join([*lines, "collect 32"]) + "\n"


def russian_campaign(attacks: int) -> str:
    """One turn, in which fresh units make each attack."""
    lines = ["game The Russian Campaign II", "grid odd rows east", "Jul/Aug 1943, clear, German impulse 1"]
    places = [(chr(ord("A") + number % 26), 4 * (number // 26) + 1) for number in range(attacks)]
    for number, (row, column) in enumerate(places):
        lines += [f"{number}Pz: German armor 8-7; at {row}{column}; move {row}{column}-{row}{column + 1}"]
        lines += [f"{number}A: Soviet infantry army 4-3; at {row}{column + 2}"]
    lines += ["combat", *(f"{row}{at + 2}: {n}Pz v {n}A, 8-4 = 2-1, die 3, C" for n, (row, at) in enumerate(places))]
    return "\n".join(lines) + "\n"


def ledger(lines: int) -> str:
    """A beancount ledger of transactions with two or three postings."""
    chance = Random(1)
    expenses = [f"Expenses:Kind{number}" for number in range(40)]
    text = [f"2000-01-01 open {account}" for account in ("Assets:Bank", *expenses)]
    while len(text) < lines:
        day = datetime.date(2000, 1, 2) + datetime.timedelta(len(text) // 40)
        text.append(f'{day} * "Shop {chance.randrange(500)}" "Purchase {len(text)}"')
        text += [
            f"  {account}  {chance.uniform(1, 300):.2f} USD"
            for account in chance.sample(expenses, chance.randint(1, 2))
        ]
        text.append("  Assets:Bank")
    return "\n".join(text) + "\n"


def twenty_rules(game: str) -> str:
    forms = {
        "war-in-russia": (
            'forbid air_mission where mission = "bomb" and target = "City {n}0"',
            'limit air_mission where mission = "interdict" to {n}0 per turn, hq',
            'forbid plot where moves > {n} and nation(unit) = "Finnish"',
            "limit sum(moves) of plot to {n}00 per turn",
        ),
        "axis-and-allies": (
            'forbid battle where attacker = "Russians" and round = {n}00',
            'forbid move where destination in ["Spain", "Turkey"] and count(units) > {n}0',
            'limit sum(units) of placement where phase = "bid" to {n} per game, territory',
            'forbid purchase where count(units, "bomber") > {n}0',
        ),
    }
    checks = [form.format(n=number) for number in range(5, 10) for form in forms[game]]
    return f'extends = ["{game}"]\n' + "".join(f"[rules.'club/r{n}']\ncheck = '{c}'\n" for n, c in enumerate(checks))
