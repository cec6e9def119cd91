"""Measures our JSON reader against Jansson, and dedupe with our sorter against dedupe with GNU sort.

CLONES   a folder with clones of the repositories that peers.py names
SAMPLES  a folder with hours of GH Archive; the largest is read
RUNS     how often to run each side (default 3)
SIZE     developers in the generated input, whose sorts spill to disk (default 30000)
ROWS     which of json and sort to measure (default both)
"""
import filecmp
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from measure import BIN, POPULATION, TOOLS, run_pipe
from peers import RUNS, archive_hours, clones, extract

SIZE = int(os.environ.get("SIZE") or 30_000)
# The sorter starts GNU sort with 200 MiB. This stand-in gives it the 64 MiB that our own sort has.
SMALLER_SORT = """#!/bin/bash
exec {sort} "${{@/#--buffer-size=*/--buffer-size=64M}}"
"""


def compare(work, sides, scratch, unchecked=()):
    """Prints each side's best and worst time. The sides take turns, and must write the same bytes as the first."""
    costs, first = {name: [] for name in sides}, next(iter(sides))
    for _ in range(RUNS):
        for name, command in sides.items():
            costs[name] += run_pipe([command], scratch / name)[0]
    for name in sides.keys() - unchecked:
        if not filecmp.cmp(scratch / first, scratch / name, shallow=False):
            sys.exit(f"{work}: the outputs of '{first}' and '{name}' differ")
    print(work)
    own = min(cost.seconds for cost in costs[first])
    for name, runs in costs.items():
        times = [cost.seconds for cost in runs]
        print(f"  {name:20} {min(times):7.3f} s (worst {max(times):7.3f} s) {min(times) / own:6.2f}x "
              f"{max(cost.megabytes for cost in runs):5.0f} MB", flush=True)


def describe(name, path):
    return f"{name}, {path.stat().st_size / 1e6:.1f} MB"


def compare_readers(name, path, scratch, stage):
    """`stage` reads this file in a real run. Its whole time shows how much the reader matters."""
    sides = {reader: [TOOLS / "json_readers", reader, path] for reader in ("own", "jansson", "none")}
    sides[f"all of {stage}"] = [BIN / stage, path]
    compare(describe(name, path), sides, scratch, unchecked={"none", f"all of {stage}"})
    print(f"  {(scratch / 'own').read_text()}", end="")


def measure_json(scratch):
    records = scratch / "records.ndjson"
    for name, clone in clones().items():
        run_pipe([extract(clone)], records)
        compare_readers(f"extract's records of {name}", records, scratch, "normalize")
    if hour := max(archive_hours(), key=lambda path: path.stat().st_size, default=None):
        compare_readers(f"GH Archive {hour.name}", hour, scratch, "extract")
    else:
        print("GH Archive: no hours in SAMPLES, left out")


def sort_inputs():
    inputs = {name: [extract(clone)] for name, clone in clones().items()}
    if hours := archive_hours():
        inputs[f"{len(hours)} hours of GH Archive"] = [[BIN / "extract", *hours]]
    inputs[f"{SIZE} generated developers"] = [[POPULATION, str(SIZE)], [BIN / "extract", "-"]]
    return inputs


def measure_sort(scratch):
    """SKILLMILL_PORTABLE also turns off the pack reader and the fast inflater. dedupe reads no packs, and its input
    here is not gzipped, so only the sort changes."""
    (scratch / "bin").mkdir()
    (scratch / "bin/sort").write_text(SMALLER_SORT.format(sort=shlex.quote(shutil.which("sort"))))
    (scratch / "bin/sort").chmod(0o755)
    records = scratch / "records.ndjson"
    settings = {"own": ["SKILLMILL_PORTABLE=0"],
                "GNU sort, 200 MiB": ["SKILLMILL_PORTABLE=1"],
                "GNU sort, 64 MiB": ["SKILLMILL_PORTABLE=1", f"PATH={scratch / 'bin'}:{os.environ['PATH']}"]}
    sides = {name: ["env", *variables, BIN / "dedupe", records] for name, variables in settings.items()}
    for name, commands in sort_inputs().items():
        run_pipe([*commands, [BIN / "normalize"]], records)
        compare(describe(f"dedupe, {name}", records), sides, scratch)


ROWS = {"json": measure_json, "sort": measure_sort}

if __name__ == "__main__":
    print(f"{RUNS} runs, in CPU seconds of all processes, and the memory of the largest; "
          f"load average {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        for row in os.environ.get("ROWS", "").split() or ROWS:
            ROWS[row](Path(folder))
