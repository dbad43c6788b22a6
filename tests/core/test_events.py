"""Events are frozen, and hold what their types say."""

import pickle
from dataclasses import FrozenInstanceError, fields, replace

import pytest
from pydantic import TypeAdapter

from auditor.core.events import Roll


@pytest.mark.parametrize("given", [{"file": "log", "colour": "red"}, {"line": 1}])
def test_a_wrong_field_is_refused(given):
    with pytest.raises(TypeError):
        Roll(**given)


def test_an_event_is_frozen_and_can_be_copied():
    roll = Roll(file="log", faces=(1, 6))
    with pytest.raises(FrozenInstanceError):
        roll.faces = (6, 6)
    assert pickle.loads(pickle.dumps(roll)).faces == replace(roll, line=2).faces == (1, 6)


def test_the_readers_give_each_field_the_type_that_it_declares(root, audit):
    samples = [path for path in root.glob("samples/**/*") if path.suffix in (".turn", ".txt", ".tsvg", ".vlog")]
    events = [event for path in samples for event in audit(path).events]
    adapters = {field: TypeAdapter(field.type) for kind in set(map(type, events)) for field in fields(kind)}
    for event in events:
        for field in fields(event):
            adapters[field].validate_python(getattr(event, field.name), strict=True)
    assert len(set(map(type, events))) > 50
