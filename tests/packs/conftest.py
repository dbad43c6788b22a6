from inspect import cleandoc

import pytest

from auditor import Source


@pytest.fixture
def under(audit):
    """Audit logs under a pack given as text."""
    return lambda pack, *logs, **options: audit(*logs, rules=[Source("club.toml", cleandoc(pack).encode())], **options)


@pytest.fixture
def missions():
    """A War in Russia log in which one HQ interdicts `count` targets in each of the turns."""

    def write(count, *turns):
        orders = "".join(f"Luftflotte 2: interdict Army {number}\n" for number in range(count))
        return ("game War in Russia\n" + "".join(f"turn {turn}\n{orders}combat\nsave\n" for turn in turns)).encode()

    return write
