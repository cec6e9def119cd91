"""Usage: nightly.py REPOSITORY...
Measures the CPU time of a night with 1% new commits against the first night's. It does not change the repositories.
"""
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("SKILLMILL_BIN", ROOT / "bin"))
# Notes the CPU time of a program and of the programs that it starts.
TIMED = '#!/bin/bash\nTIMEFORMAT="%U %S"\n{{ time "{program}" "$@" 2>&3; }} 3>&2 2>>"{log}"\n'


def git(folder, *arguments):
    return subprocess.check_output(["git", "-C", folder, *arguments], text=True).strip()


def pipeline(out, *arguments, **options):
    """Returns its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_call([ROOT / "pipeline.sh", "-o", out, "--as-of", "2026-01-01", *arguments], **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


class Copy:
    """A repository with the objects of another, and branches that can be set back."""

    def __init__(self, source, path):
        self.path, self.source = path, source
        git(path.parent, "init", "-q", "--bare", path)
        original = Path(git(source, "rev-parse", "--absolute-git-dir"))
        (path / "objects").rename(path / "unused")
        for name in ("objects", "shallow"):
            if (original / name).exists():
                (path / name).symlink_to(original / name)
        (path / "HEAD").write_bytes((original / "HEAD").read_bytes())
        self.branches = dict(line.split() for line in git(
            source, "for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes").splitlines())

    def set_branches(self, branches):
        """Returns how many commits they hold."""
        lines = [f"{tip} {name}\n" for name, tip in sorted(branches.items()) if tip]
        (self.path / "packed-refs").write_text("".join(lines))
        return int(git(self.path, "rev-list", "--count", "--all"))

    def set_back(self):
        """To the time when its newest commit in a hundred was yet to come."""
        self.set_branches(self.branches)
        times = sorted(map(int, git(self.path, "log", "--all", "--format=%ct").split()))
        last = times[-len(times) // 100 - 1]
        return self.set_branches({name: git(self.path, "rev-list", "-1", "--first-parent", f"--min-age={last}", tip)
                                  for name, tip in self.branches.items()})


def timed_programs(folder, log):
    folder.mkdir()
    for program in BIN.iterdir():
        (folder / program.name).symlink_to(program)
    (folder / "extract").unlink()
    (folder / "extract").write_text(TIMED.format(program=BIN / "extract", log=log))
    (folder / "extract").chmod(0o755)
    return {**os.environ, "SKILLMILL_BIN": str(folder)}


def without_ids(profile):
    return {**profile, "id": None, "works_with": [{**other, "id": None} for other in profile.get("works_with", [])]}


def profiles_without_ids(out):
    with (out / "latest/profiles.ndjson").open() as lines:
        return sorted(hash(json.dumps(without_ids(json.loads(line)))) for line in lines)


def nights(work, sources):
    (work / "inputs").mkdir()
    copies = [Copy(source, work / "inputs" / Path(source.removesuffix("/repo")).name) for source in sources]
    log = work / "times"
    environment = timed_programs(work / "bin", log)
    costs = []
    for name, prepare in (("first night", Copy.set_back),
                          ("second night", lambda copy: copy.set_branches(copy.branches))):
        commits = sum(map(prepare, copies))
        log.write_text("")
        whole = pipeline(work / "out", "--state", work / "state", work / "inputs", env=environment)
        costs.append((sum(map(float, log.read_text().split())), whole))
        print(f"{name}: {len(copies)} repositories, {commits} commits; CPU: extract {costs[-1][0]:.1f} s, whole run "
              f"{whole:.1f} s; load {os.getloadavg()[0]:.1f}", flush=True)
    print(f"ratios: extract {costs[1][0] / costs[0][0]:.3f}, whole run {costs[1][1] / costs[0][1]:.3f}")
    print(f"state: {sum(path.stat().st_size for path in (work / 'state/cache').glob('*/*')) / 1e6:.0f} MB", flush=True)
    pipeline(work / "rebuilt", work / "inputs")
    equal = profiles_without_ids(work / "out") == profiles_without_ids(work / "rebuilt")
    print(f"equal to a rebuild, ids aside: {equal}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        nights(Path(temporary), sys.argv[1:])
