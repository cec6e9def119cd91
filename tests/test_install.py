"""The installed product, and the commands that the tour gives."""
import os
import re
import shutil
from pathlib import Path

import pytest

from harness import FIXTURES, ROOT, run

BASH = Path(shutil.which("bash"))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pre fix")
    run(ROOT / "packaging/install.sh", "install", folder)
    return folder


def shell(prefix, script, cwd):
    """Runs a script with only the installed command to go by."""
    env = {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "SKILLMILL_BIN": ""}
    return run(BASH, "-euo", "pipefail", "-c", script, env=env, cwd=cwd).stdout.decode()


def test_every_command_of_the_tour_works_when_installed(prefix, tmp_path):
    run(FIXTURES / "make-repository.sh", tmp_path / "widgets")
    commands = re.findall(r"^    \$ (.*(?:\n      .*)*)((?:\n    [^$ ].*)*)", (ROOT / "docs/tour.md").read_text(), re.M)
    assert len(commands) >= 8
    for command, expected in commands:
        output = shell(prefix, command, tmp_path)
        assert [line for line in expected.split("\n    ") if line not in output] == [], command


def test_one_command_on_path_with_manual_pages_and_completion(prefix, tmp_path):
    assert [path.name for path in (prefix / "bin").iterdir()] == ["skillmill"]
    assert "\\-\\-keep\\-bots" in (prefix / "share/man/man1/skillmill-dedupe.1").read_text()
    completions = shell(
        prefix,
        f"""source '{prefix}/share/bash-completion/completions/skillmill'
        COMP_WORDS=(skillmill ded) COMP_CWORD=1; _skillmill skillmill; echo "${{COMPREPLY[@]}}"
        COMP_WORDS=(skillmill search to) COMP_CWORD=2; _skillmill skillmill; echo "${{COMPREPLY[@]}}"
        COMP_WORDS=(skillmill run --em) COMP_CWORD=2; _skillmill skillmill; echo "${{COMPREPLY[@]}}" """,
        tmp_path,
    )
    assert completions.split() == ["dedupe", "topic:", "--emails"]


@pytest.mark.parametrize("command", ["run", "collect", "nightly", "forget", "search", "extract", "emit"])
def test_help_and_wrong_usage_name_the_command_that_is_on_path(prefix, tmp_path, command):
    assert shell(prefix, f"skillmill {command} --help", tmp_path).startswith(f"Usage: skillmill {command} ")
    message = shell(prefix, f"skillmill {command} --nope=1 2>&1 || echo $?", tmp_path)
    assert "unknown option '--nope" in message and message.endswith(f": try 'skillmill {command} --help'\n2\n")


def test_uninstall_leaves_no_file(tmp_path):
    run(ROOT / "packaging/install.sh", "install", tmp_path)
    run(ROOT / "packaging/install.sh", "uninstall", tmp_path)
    assert [path for path in tmp_path.rglob("*") if not path.is_dir()] == []
