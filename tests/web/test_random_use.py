"""Whatever a player does, the page's verdict is the command line's for that game, and nothing is lost."""

import random
import zipfile
from dataclasses import dataclass, field
from io import BytesIO

import pytest

from tests.defaults.inputs import SAVES, turn

STEPS = 22
# For each game, its files by name: the turn that each tells, and its bytes. Two of one turn are two tries at it.
FILES = {
    "Two Rivers": {f"{name}.tsvg": (int(name[0]), data) for name, data in SAVES.items()},
    "War in Russia": {
        "a1.turn": (1, turn(1, orders="A: interdict B x2").encode()),
        "s1.turn": (2, turn(1, "Soviet", "C: interdict D x4").encode()),
        "s1-mended.turn": (2, turn(1, "Soviet", "C: interdict D x3").encode()),
        "a2.turn": (3, turn(2, orders="A: interdict B x3").encode()),
    },
}


@dataclass
class Game:
    """What the page should hold."""

    title: str
    record: list = field(default_factory=list)
    incoming: list = field(default_factory=list)
    given: set = field(default_factory=set)
    pack: tuple = ()

    def age(self, name):
        return FILES[self.title][name][0]

    def files(self):
        names = [*self.record, *self.incoming]
        names = sorted(names, key=self.age) if self.title == "War in Russia" else names
        return [(name, FILES[self.title][name][1]) for name in names]


class Session:
    def __init__(self, player, dice):
        self.player, self.dice = player, dice
        self.games = {title: Game(title) for title in FILES}
        self.game = None

    def drop(self):
        game = self.game = self.dice.choice(list(self.games.values()))
        # Another telling of an accepted typed turn starts a game of its own, which another test covers.
        taken = {game.age(name) for name in game.record} if game.title == "War in Russia" else ()
        names = [name for name in FILES[game.title] if name not in game.record and game.age(name) not in taken]
        if game.given:
            self.player.games().select_option(label=game.title)
        if names:
            name = self.dice.choice(sorted(names))
            self.player.give((name, FILES[game.title][name][1]))
            is_save = name.endswith(".tsvg")
            has_rival = any(game.age(old) == game.age(name) and old != name for old in game.incoming)
            stays = (old for old in game.incoming if game.age(old) != game.age(name))
            stays = (old for old in stays if not (is_save and has_rival and game.age(old) > game.age(name)))
            game.incoming = sorted([*stays, name], key=game.age)
            game.given.add(name)

    def drop_junk(self):
        self.player.give(("notes.zip", b"PK\x03\x04 cut short"))

    def remove(self):
        if self.game.incoming:
            name = self.dice.choice(self.game.incoming)
            self.player.button(f"Remove {name}").click()
            self.game.incoming.remove(name)

    def accept(self):
        game, button = self.game, self.player.page.get_by_role("button", name="Accept ")
        if button.count():
            button.click()
            self.player.page.get_by_text("✓ Accepted").wait_for()
            game.record = game.incoming[-1:] if game.title == "Two Rivers" else game.record + game.incoming
            game.incoming = []

    def reload(self):
        self.player.reload()

    def edit_pack(self):
        if self.game.title == "War in Russia":
            self.player.go("House rules")
            self.player.page.locator('[name="wir/missions-per-hq.limit"]').fill(str(self.dice.choice([1, 2, 4])))
            self.player.button("Use these rules").click()
            self.player.page.get_by_text("is now checked under").wait_for()
            self.player.page.get_by_text("No changes").wait_for()
            self.game.pack = self.player.fetch("Download pack")
            self.player.button("Dismiss").click()
            self.player.go("Check a turn")


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use(player, command, seed):
    session = Session(player, random.Random(seed))
    acts = [session.drop, session.drop_junk, session.remove, session.accept, session.reload, session.edit_pack]
    story = []
    for act in [session.drop, *session.dice.choices(acts, [9, 1, 2, 4, 1, 3], k=STEPS)]:
        act()
        game = session.game
        story.append((act.__name__, game.title, [*game.record], [*game.incoming]))
        if game.incoming:
            pack = [game.pack] if game.pack else []
            expected = command(*game.files(), options=[f"--rules={name}" for name, _ in pack], beside=pack)
            assert player.report() == expected, story
            assert not player.is_green() or not any(
                expected["summary"]["counts"][each] for each in ("violation", "error")
            )
        else:
            player.expect(player.verdict()).to_have_count(0)
        exported = zipfile.ZipFile(BytesIO(player.fetch("Export")[1]))
        kept = {exported.read(name) for name in exported.namelist()}
        assert [name for name in game.given if FILES[game.title][name][1] not in kept] == [], story
