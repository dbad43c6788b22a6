"""Axis & Allies, in every edition."""

from auditor.core.record import Game, Record, Replay


def _replay(record: Record) -> Replay:
    from auditor.games.axis_and_allies.replay import Table

    return Table(record)


GAME = Game(id="axis-and-allies", title="Axis & Allies", replay=_replay, always=("axis-and-allies", "dice"))
