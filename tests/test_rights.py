"""skillmill forget and skillmill show."""
import hashlib
import json
import shutil

import pytest

from harness import FIXTURES, Repository, named, records, run
from pipeline_helpers import ADA, IVO, MARA, SKILLMILL, files_holding, files_in, with_stage

ZOE = "Zoë Brändli <zoe@braendli.example>"
TRACES = ["Zoë Brändli", "Zoe Brandli", "zoe-brandli", "Brändli, Zoë", "Br\\u00e4ndli", "braendli.example",
          "zb@work.example", "zbr@old.example", "zbraend", hashlib.sha256(b"zoe@braendli.example").hexdigest()]


@pytest.fixture
def inputs(tmp_path):
    """Zoë under five aliases, and wherever else a name or an address can stand."""
    repo = Repository(tmp_path / "inputs/acme+widgets")
    repo.commit({"README.md": "Widgets is a small shop for widgets, first written by Zoë Brändli in Bern.\n",
                 ".mailmap": f"{ZOE} <zbr@old.example>\n"}, author=ZOE)
    repo.commit({"gpu.cu": "#include <cuda.h>\nint a;\n"}, f"Add a kernel\n\nCo-authored-by: {MARA}", ZOE)
    for alias in ("Zoe Brandli <zb@work.example>", "zbr <zbr@old.example>", "Zoë Brändli <root@localhost>",
                  "Zoë Brändli <77+zbraend@users.noreply.github.com>"):
        repo.commit(author=alias)
    repo.commit({"people/zoe-brandli.py": "import numpy\n"},
                f"Fix the sum that ZOË BRÄNDLI (@zbraend, zoe@braendli.example) found\n\nReviewed-by: {ZOE}\n"
                "Signed-off-by: Zoë Brändli <signs@braendli.example>", IVO)
    repo.commit(author=ADA)
    repo.git("commit", "-q", "--amend", "--no-edit",
             env={"GIT_COMMITTER_NAME": "Zoë Brändli", "GIT_COMMITTER_EMAIL": "zb@work.example"})
    (tmp_path / "inputs/Zoë Brändli.csv").write_text(
        'name,email,bio\n"Brändli, Zoë",zoe@braendli.example,Kernels\n'
        'Ada Okafor,ada@okafor.example,Works with Zoë Brändli\n')
    (tmp_path / "inputs/records").write_text(
        json.dumps({"type": "person", "source": "csv", "actor": {"login": "kenji"}}) + "\n"
        + json.dumps({"type": "person", "actor": {"name": "Zoë Brändli"}}) + "\n")
    repo.folder = tmp_path / "inputs"
    return repo


def test_nothing_is_left_of_a_forgotten_person(inputs, mill):
    options = ("--emails", "--activities", inputs.folder)
    for _ in range(2):
        mill.run(*options)
    zoe, before, untouched = mill.ids()["Zoë Brändli"], records(mill.read()), files_in(inputs.folder)
    assert len(named(before, "Zoë Brändli")["aliases"]) >= 5 and files_holding(mill.state, *TRACES)
    said = run(SKILLMILL, "forget", "--state", mill.state, "ZB@work.example").stdout.decode()
    assert zoe in said and "inputs are untouched" in said and files_in(inputs.folder) == untouched
    gone = {"type": "change", "change": "gone", "id": zoe, "reason": "forgotten", "as_of": "2025-01-31"}
    assert gone in mill.changes() and len(mill.runs()) == 2
    assert files_holding(mill.out.parent, *TRACES) == []
    run(SKILLMILL, "verify", *mill.runs())
    assert b"Add a kernel" in mill.read("tables/activities.csv")

    mill.run(*options)
    assert gone in mill.changes() and set(mill.inputs("records_read").values()) == {0}
    assert files_holding(mill.out.parent, *TRACES) == []
    after = records(mill.read())
    assert {person["id"] for person in after} == {person["id"] for person in before} - {zoe}
    assert [(skill["id"], skill["strength"]) for skill in named(after, "Mara Quillon")["skills"]] \
        == [(skill["id"], skill["strength"]) for skill in named(before, "Mara Quillon")["skills"]] != []
    assert "Fix the sum that [removed] (@[removed], [removed]) found" in json.dumps(named(after, "Ivo Tarn"))

    kept = mill.read()
    shutil.rmtree(mill.state / "cache")
    mill.run(*options)
    assert mill.read() == kept and files_holding(mill.out.parent, *TRACES) == []


def test_a_damaged_manifest_holds_an_erasure_up_until_it_is_mended(inputs, mill):
    mill.run(inputs.folder)
    text = mill.read("manifest.json")
    (mill.latest / "manifest.json").write_bytes(text[:200])
    message = mill.skillmill("forget", "zbraend", expect=1).message
    assert "manifest.json:" in message and "the file is damaged" in message and "not finished" in message
    (mill.latest / "manifest.json").write_bytes(text)
    mill.skillmill("forget", "zbraend")
    assert files_holding(mill.out.parent, *TRACES) == [] and mill.manifest()["forgotten"] == 1
    run(SKILLMILL, "verify", mill.out)


def test_later_work_stays_out_and_a_namesake_stays_in(inputs, mill, tmp_path):
    mill.run(inputs.path)
    mill.skillmill("forget", "zbraend")
    inputs.commit(author="Z. B. <zb@new.example>")
    inputs.commit({".mailmap": f"{ZOE} <zb@new.example>\n"}, author="Another Name <Zoe+git@braendli.example>")
    elsewhere = Repository(tmp_path / "other+project")
    elsewhere.commit(author="Zoë Brändli <namesake@elsewhere.example>")
    mill.run("--emails", inputs.path, elsewhere.path)
    assert sorted(mill.ids()) == ["Ada Okafor", "Ivo Tarn", "Mara Quillon", "Zoë Brändli"]
    namesake = named(records(mill.read()), "Zoë Brändli")
    assert [alias["email"] for alias in namesake["aliases"]] == ["namesake@elsewhere.example"]
    assert files_holding(mill.out.parent, "braendli.example", "zb@new.example", "Another Name") == []
    mill.skillmill("forget", mill.ids()["Ada Okafor"])
    assert named(records(mill.read()), "Zoë Brändli") == namesake


def test_every_source_forgets(mill):
    inputs = [FIXTURES / name for name in ("pages", "gharchive", "github", "linkedin", "stackexchange", "resume.json",
                                           "candidates.csv")]
    mill.run("--keep=1", *inputs)
    everyone = records(mill.read())
    for person in everyone[1:]:
        mill.skillmill("forget", person["id"])
    shutil.rmtree(mill.state / "cache")
    mill.run(*inputs)
    assert [person["id"] for person in records(mill.read())] == [everyone[0]["id"]]
    names = [alias["name"] for person in everyone[1:] for alias in person["aliases"] if " " in alias.get("name", "")]
    assert names and files_holding(mill.out.parent, *names) == []


def test_an_interrupted_erasure_is_finished_by_the_next_run(team, mill, tmp_path):
    mill.run(team.path)
    broken = with_stage(tmp_path / "bin", "emit", "kill -9 $$")
    assert "not finished" in mill.skillmill("forget", "ivo@tarn.example", env=broken, expect=1).message
    mill.assert_whole()
    mill.run(team.path)
    assert files_holding(mill.out.parent, "Ivo Tarn", "ivo@tarn.example") == []
    assert "has been forgotten" in mill.skillmill("show", "ivo@tarn.example", expect=1).message
    assert b"already" in mill.skillmill("forget", "ivo@tarn.example").stdout


def test_an_unknown_person_or_a_name_changes_nothing(team, mill):
    mill.run(team.path)
    before = files_in(mill.out.parent)
    for who in ("nobody@nowhere.example", "Ada Okafor"):
        assert "nobody in the kept runs" in mill.skillmill("forget", who, expect=1).message
    mill.skillmill("forget", expect=2)
    assert files_in(mill.out.parent) == before


def test_show_prints_all_that_is_held(inputs, mill):
    mill.run("--as-of=2025-01-05", inputs.folder)
    mill.run(inputs.folder)
    summary, profile, *rest = map(json.loads, mill.skillmill("show", "@zbraend").stdout.splitlines())
    assert summary["first_collected"] == "2025-01-05" and summary["sources"] == ["csv", "git:acme/widgets"]
    assert profile in mill.lines("profiles.ndjson") and profile["name"] == "Zoë Brändli" and len(summary["runs"]) == 2
    assert sorted(record.get("role", "claim") for record in rest if "actor" in record) \
        == ["author"] * 6 + ["claim", "review"]
    assert sorted(record["in"] for record in rest if record["type"] == "mention") \
        == ["activity", "activity", "person", "reject", "repo"]
    assert "tarn.example" not in json.dumps(rest)
