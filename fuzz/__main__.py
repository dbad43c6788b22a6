"""Fuzz the readers with atheris. Each distinct failure is kept in build/fuzz/, and the run goes on."""

import argparse
import multiprocessing
import pkgutil
import sys
import traceback
from importlib import import_module
from pathlib import Path
from random import Random
from zlib import crc32

import atheris

from fuzz.caps import Hang, capped

WORK = Path("build/fuzz")

with atheris.instrument_imports(include=["auditor"]):
    import auditor

    for module in pkgutil.walk_packages(auditor.__path__, "auditor."):
        if module.name != "auditor.__main__":
            import_module(module.name)
    from fuzz.targets import TARGETS, exercise


def fuzz(name, seconds):
    target, seen = TARGETS[name](), set()
    corpus = WORK / name
    corpus.mkdir(parents=True, exist_ok=True)
    # An input's first two bytes say which seed's audit it belongs to.
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(number.to_bytes(2) + seed.data)

    def run(data):
        number = int.from_bytes(data[:2]) % len(target.seeds)
        try:
            with capped():
                exercise(target.seeds[number], data[2:])
        except (Exception, Hang) as failure:
            frames = [frame for frame in traceback.extract_tb(failure.__traceback__) if "auditor" in frame.filename]
            cause = f"{type(failure).__name__} at {frames[-1].filename}:{frames[-1].lineno}" if frames else str(failure)
            if cause not in seen:
                seen.add(cause)
                kept = WORK / f"{name}.{number}.{crc32(cause.encode()):08x}"
                kept.write_bytes(data[2:])
                print(f"FAILED {kept}: {cause}", flush=True)

    def mutate(data, most, entropy):
        return (data[:2] + target.mutate(data[2:], Random(entropy)))[:most]

    def cross(first, _second, most, entropy):
        return mutate(first, most, entropy)

    flags = [f"-max_total_time={seconds}", "-max_len=100000", "-verbosity=0", "-print_final_stats=1", "-mutate_depth=2"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run, custom_mutator=mutate, custom_crossover=cross)
    atheris.Fuzz()


parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)}; by default all")
parser.add_argument("--seconds", type=int, default=300, help="for each target")
arguments = parser.parse_args()
if unknown := set(arguments.targets) - set(TARGETS):
    parser.error(f"there is no target {min(unknown)}")
for name in arguments.targets or TARGETS:
    print(name, flush=True)
    # atheris ends the process that it runs in, and instrumenting the code again would be slow.
    child = multiprocessing.get_context("fork").Process(target=fuzz, args=(name, arguments.seconds))
    child.start()
    child.join()
