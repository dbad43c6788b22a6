import pytest

from tests.triplea.saves.engine import Game


@pytest.fixture
def game():
    """A game on engine 2.0 in which North has played and South has loaded the save."""
    game = Game()
    game.turn("North")
    game.sent = game.save("sent.tsvg")
    game.event("Game Loaded")
    return game


@pytest.fixture(scope="session")
def integrity(audit):
    """The findings of an audit that are about the files themselves."""

    def run(*files, **options):
        return [found for found in audit(*files, **options).findings if found.rule.startswith(("triplea/", "input/"))]

    return run


@pytest.fixture(scope="session")
def corpus(shared):
    return shared / "triplea"
