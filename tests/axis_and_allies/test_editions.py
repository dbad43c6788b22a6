import pytest

from auditor.games.axis_and_allies.editions import edition_of


@pytest.mark.parametrize(
    ("game", "name", "rule", "has_it"),
    [
        ("World War II Revised", "revised", "strict_transports", False),
        ("World War II Revised LHTR", "revised", "strict_transports", True),
        ("World War II v3 1941", "anniversary", "turn_order", True),
        ("World War II v3 1942", "anniversary", "turn_order", False),
        ("World War II Europe 1940 2nd Edition", "global", "turn_order", False),
        ("World War II Global 1940 2nd Edition", "global", "balanced_rules", False),
        ("World War II Global 1940 Balanced Mod3", "global", "balanced_rules", True),
        ("World War II Global 1942 2nd Edition", "global", "starts_at_peace", False),
        ("WW2 Path to Victory", "global", "balanced_rules", True),
        ("WW2 Path to Victory", "global", "new_carriers_count", False),
        ("World War I 1914", "1914", "as_boxed", True),
        ("World War I 1914 Balanced Mod", "1914", "as_boxed", False),
        ("World War I 1914 Balanced Mod", "1914", "balanced_rules", False),
        ("Napoleonic Empires", "other", "known", False),
    ],
)
def test_a_games_name_gives_its_edition_and_variant(game, name, rule, has_it):
    edition = edition_of(game)
    assert (edition.name, bool(getattr(edition, rule))) == (name, has_it)
