"""What the speed measurements share: running commands, and what they cost."""
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("SKILLMILL_BIN", ROOT / "bin"))
TOOLS = Path(os.environ.get("SKILLMILL_TOOLS", ROOT / "build/tools"))
POPULATION = TOOLS / "population"
AS_OF = "2025-01-31"
LATER_STAGES = [[BIN / "normalize"], [BIN / "dedupe"], [BIN / "enrich"], [BIN / "score", "--as-of", AS_OF],
                [BIN / "emit"]]


@dataclass
class Cost:
    """Of one command with its children: user and system seconds, and the peak of the largest process."""
    seconds: float
    megabytes: float


def run_pipe(commands, output=os.devnull):
    """Runs the commands, each piped into the next. Returns their costs and the wall time."""
    start, processes, source = time.perf_counter(), [], subprocess.DEVNULL
    with open(output, "wb") as sink:
        for place, command in enumerate(commands, 1):
            processes.append(subprocess.Popen(command, stdin=source,
                                              stdout=sink if place == len(commands) else subprocess.PIPE))
            if place > 1:
                source.close()
            source = processes[-1].stdout
    costs = []
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{process.args[0]} ended with status {process.returncode}")
        costs.append(Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return costs, time.perf_counter() - start


def cpu_seconds(commands):
    return sum(cost.seconds for cost in run_pipe(commands)[0])


def wall_seconds(commands):
    return run_pipe(commands)[1]


def verdict(holds):
    return "met" if holds else "MISSED"
