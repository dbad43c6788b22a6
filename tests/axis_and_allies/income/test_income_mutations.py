"""Forges the money in real summaries, and carries each change into the balances below it, as a careful cheat would."""

import os
import random
import re
from functools import cache
from typing import NamedTuple

import pytest

from tests.axis_and_allies.income.reckoning import RULES
from tests.axis_and_allies.income.test_income_of_real_games import GAMES

EACH = int(os.environ.get("FORGERIES", "1"))  # of each kind in each game
FORGED = {"games/v3_1941": 4, "games/global_1940_long": 5, "modern/2.7_global_pbem": 2, "modern/2.5_balanced_mod3": 4}
PAYMENT = re.compile(r" *(.+): (\S+) met a national objective for an additional (\d+) ")
COLLECTION = re.compile(r"( *\S+ collect )(\d+) PUs?(?: \((\d+) lost to blockades\))?(; end with .*)")


class Step(NamedTuple):
    """The last step of a turn, or one with a repair."""

    start: int
    lines: list[str]
    player: str
    objectives: dict[str, int]  # those that the engine pays this power at some time in the game

    def find(self, pattern):
        found = ((index, re.search(pattern, line)) for index, line in enumerate(self.lines))
        return next(((index, match) for index, match in found if match), (None, None))

    def replaced(self, index, texts, gain):
        """With these lines in place of one, and every balance from there on greater by `gain`."""

        def raised(line):
            return re.sub(r"(?:(?<=end with )|(?<=resources: ))\d+", lambda n: str(int(n[0]) + gain), line)

        return [*self.lines[:index], *map(raised, [*texts, *self.lines[index + 1 :]])]

    def adding(self, words, amount):
        """With a line of income after the last one."""
        paid = [index for index, line in enumerate(self.lines) if "; end with " in line]
        if not paid:
            return None
        balance = int(re.search(r"end with (\d+)", self.lines[paid[-1]])[1]) + amount
        return [*self.lines[: paid[-1] + 1], f"{' ' * 12}{words} with {balance} PUs", *self.lines[paid[-1] + 1 :]]

    def paying(self, name, amount):
        words = f"{name}: {self.player} met a national objective for an additional {amount} PUs; end"
        return self.adding(words, amount)

    def losing(self, loss):
        """With another loss to blockades."""
        index, match = self.find(COLLECTION)
        gain = int(match[3]) - loss
        line = f"{match[1]}{int(match[2]) + gain} PUs{f' ({loss} lost to blockades)' * bool(loss)}{match[4]}"
        return [re.sub(r"(?<=Blockades: )\d+", str(loss), each) for each in self.replaced(index, [line], gain)]


def an_invented_objective(step):
    return step.paying(f"Objective {step.player} 9 Free Money", 5)


def an_objective_that_is_not_met(step):
    unpaid = [name for name in step.objectives if f" {name}: " not in "".join(step.lines)]
    return unpaid and step.paying(unpaid[0], step.objectives[unpaid[0]])


def an_objective_paid_twice(step):
    _, match = step.find(PAYMENT)
    return match and step.paying(match[1], int(match[3]))


def an_objective_worth_one_more(step):
    index, match = step.find(PAYMENT)
    return match and step.replaced(index, [match.string.replace(f"al {match[3]} ", f"al {int(match[3]) + 1} ")], 1)


def an_objective_withheld(step):
    index, match = step.find(PAYMENT)
    return match and step.replaced(index, [], -int(match[3]))


def a_convoy_loss_one_lower(step):
    _, match = step.find(r"(\d+) lost to blockades")
    return match and step.losing(int(match[1]) - 1)


def a_convoy_loss_one_higher(step):
    _, match = step.find(r"(\d+) lost to blockades")
    return match and step.losing(int(match[1]) + 1)


def one_convoy_die_fewer(step):
    index, match = step.find(r"(.*Rolls: .*),[456]$")
    return match and step.replaced(index, [match[1]], 0)


def convoy_damage_left_out(step):
    return step.find("lost to blockades")[1] and [line for line in step.losing(0) if "Convoy Blockade" not in line]


def war_bonds_without_the_technology(step):
    return step.adding(f"{step.player} collect 4 PUs from War Bonds; end", 4)


def money_from_units_that_make_none(step):
    return step.adding(f"Units generate 3 PUs; {step.player} end", 3)


def a_repair_one_cheaper(step):
    index, match = step.find(" repair damage of ")
    return match and step.replaced(index, [match.string], 1)


def a_repair_of_more_than_the_damage(step):
    index, match = step.find(r"(.* repair damage of )(\d+)(x .*)")
    return match and step.replaced(index, [f"{match[1]}{int(match[2]) + 21}{match[3]}"], 0)


KINDS = {
    an_invented_objective: ("violation", "aa/objectives"),
    an_objective_that_is_not_met: ("violation", "aa/objectives"),
    an_objective_paid_twice: ("violation", "aa/objectives"),
    an_objective_worth_one_more: ("violation", "aa/objectives"),
    an_objective_withheld: ("notice", "aa/objectives"),
    a_convoy_loss_one_lower: ("violation", "aa/convoy-damage"),
    a_convoy_loss_one_higher: ("violation", "aa/convoy-damage"),
    one_convoy_die_fewer: ("violation", "aa/convoy-damage"),
    convoy_damage_left_out: ("violation", "aa/convoy-damage"),
    war_bonds_without_the_technology: ("violation", "aa/war-bonds"),
    money_from_units_that_make_none: ("violation", "aa/extra-income"),
    a_repair_one_cheaper: ("violation", "aa/money"),
    a_repair_of_more_than_the_damage: ("violation", "aa/repairs"),
}


@cache
def read_game(folder, rounds):
    whole = (folder / "final.game-brief.txt").read_text()
    objectives = {}
    for name, player, amount in PAYMENT.findall(whole):
        objectives.setdefault(player, {}).setdefault(name, int(amount))
    lines, steps = whole.partition(f"    Round: {rounds + 1}\n")[0].splitlines(), []
    for number, line in enumerate(lines):
        heading = re.fullmatch(r" {8}(?:Turn Complete|Purchase Units) - (\S+)", line)
        # A text is read as a whole game, bids and all, only from its fifth turn on.
        if heading and sum(" collect " in each for each in lines[:number]) >= 5:
            end = next((n for n in range(number, len(lines)) if not lines[n].strip()), len(lines))
            steps.append(Step(number + 1, lines[number + 1 : end], heading[1], objectives.get(heading[1], {})))
    return lines, steps


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_forgery_is_caught_once_in_its_own_step(audit, shared, kind):
    tried = 0
    for game, rounds in FORGED.items():
        lines, steps = read_game(shared / "triplea" / game, rounds)
        shuffled = random.Random(f"{game} {kind.__name__}").sample(steps, len(steps))
        for step, forged in [(step, forged) for step in shuffled if (forged := kind(step))][:EACH]:
            text = "\n".join([*lines[: step.start], *forged, ""])
            report = audit(text.encode(), map=shared / "triplea" / GAMES[game])
            found = [f for f in report.findings if f.rule in {*RULES, "aa/money"}]
            if kind is a_repair_of_more_than_the_damage:  # which nobody could pay for
                found = [f for f in found if f.rule != "aa/money"]
            assert [(f.verdict, f.rule, f.line > step.start) for f in found] == [(*KINDS[kind], True)], (game, forged)
            tried += 1
    print(f"\n{kind.__name__}: {tried}")
    assert tried
