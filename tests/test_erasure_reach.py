"""An erasure reaches all of one person, handles included, and nothing of anyone else."""
import json
import shutil

import pytest

from harness import Repository, commit_record, as_bytes, named, run
from pipeline_helpers import ADA, IVO, MARA, SKILLMILL, files_holding

VERA = "Vera Lindqvist <vera@lindqvist.example>"
MILO = "Milo Crane <milo@crane.example>"
MAILMAPS = [f"{MILO} <vera@lindqvist.example>", f"{MILO} {VERA}", "<milo@crane.example> <VERA@lindqvist.example>",
            f"{MILO} <hop@crane.example>\n<hop@crane.example> <vera@lindqvist.example>"]


def person(mill, name):
    return named(mill.lines("profiles.ndjson"), name)


def id_of_alias(mill, name):
    [found] = [one["id"] for one in mill.lines("profiles.ndjson")
               if any(alias.get("name") == name for alias in one["aliases"])]
    return found


@pytest.fixture
def engine(tmp_path):
    repo = Repository(tmp_path / "acme+engine")
    for _ in range(3):
        repo.commit(author=VERA)
    repo.commit(message="Thank Vera Lindqvist", author=IVO)
    return repo


@pytest.fixture
def own(tmp_path):
    repo = Repository(tmp_path / "milo+own")
    repo.commit({"own.rs": "fn a() {}\n"}, author=MILO)
    return repo


@pytest.mark.parametrize("mailmap", [*MAILMAPS, f"{VERA} <milo@crane.example>", "Vera Lindqvist <milo@crane.example>"])
def test_a_mailmap_does_not_extend_an_erasure_to_a_stranger(engine, own, mill, mailmap):
    own.commit({".mailmap": mailmap + "\n"}, author=MILO)
    mill.run(engine.path, own.path)
    vera = id_of_alias(mill, "Vera Lindqvist")
    if vera == id_of_alias(mill, "Milo Crane"):
        pytest.skip("dedupe made one profile of them")
    assert b"acme/engine" not in mill.skillmill("show", "milo@crane.example").stdout
    mill.skillmill("forget", "milo@crane.example")
    shutil.rmtree(mill.state / "cache")
    mill.run(engine.path, own.path)
    assert sorted(mill.ids()) == ["Ivo Tarn", "Vera Lindqvist"] and mill.ids()["Vera Lindqvist"] == vera
    assert person(mill, "Vera Lindqvist")["commits"] == 3 and b"Thank Vera Lindqvist" in mill.read()


@pytest.mark.parametrize("is_published", [True, False])
def test_a_later_mailmap_in_a_fork_takes_nothing(engine, own, mill, tmp_path, is_published):
    mill.run(own.path, *[engine.path] * is_published)
    mill.skillmill("forget", "milo@crane.example")
    shutil.copytree(engine.path, tmp_path / "milo+engine")
    fork = Repository(tmp_path / "milo+engine")
    fork.commit({".mailmap": MAILMAPS[0] + "\n"}, author=MILO)
    fork.commit({"more.c": "int more;\n"}, author=VERA)
    mill.run(own.path, engine.path, fork.path)
    assert person(mill, "Vera Lindqvist")["commits"] == 3 + is_published and "Milo Crane" not in mill.ids()


@pytest.mark.parametrize("by", ["mailmap", "trailer"])
def test_a_repositorys_word_does_not_reach_work_that_comes_later(engine, own, mill, by):
    if by == "mailmap":
        own.commit({".mailmap": MAILMAPS[0] + "\n"}, author=VERA, date="1600000000 +0000")
    else:
        own.commit(message="Add\n\nReviewed-by: Milo Crane <vera@lindqvist.example>", author=ADA)
    own.commit(author=ADA)
    mill.run(own.path)
    mill.skillmill("forget", "milo@crane.example")
    assert files_holding(mill.out.parent, "Milo Crane", "lindqvist") == []
    mill.run(own.path, engine.path)
    mill.skillmill("forget", "ada@okafor.example")
    assert person(mill, "Vera Lindqvist")["commits"] == 3 and b"Thank Vera Lindqvist" in mill.read()


@pytest.mark.parametrize("address", ["vera@lindqvist.example", "77+vlindq@users.noreply.github.com"])
@pytest.mark.parametrize("forgotten,other", [("Milo Crane", "Vera Lindqvist"), ("Vera Lindqvist", "Milo Crane")])
def test_two_profiles_with_one_address(mill, tmp_path, address, forgotten, other):
    """Overrides keep the two apart, whatever the rules would do."""
    (tmp_path / "records").write_bytes(as_bytes([
        commit_record(1, f"Vera Lindqvist <{address}>"), commit_record(2, MILO, "milo/own"),
        commit_record(3, f"Milo Crane <{address}>", "milo/own"), commit_record(4, IVO)]))
    (tmp_path / "overrides").write_text(f"different: Vera Lindqvist <{address}> | Milo Crane <{address}>\n"
                                        f"same: {MILO} | Milo Crane <{address}>\n")
    options = ("--activities", "--overrides", tmp_path / "overrides", tmp_path / "records")
    mill.run(*options)
    before = person(mill, other)
    assert "give one of these ids" in mill.skillmill("forget", address, expect=1).message
    assert other.encode() not in mill.skillmill("show", mill.ids()[forgotten]).stdout
    assert "another profile has" in mill.skillmill("forget", mill.ids()[forgotten]).message
    assert person(mill, other) == before
    shutil.rmtree(mill.state / "cache")
    mill.run(*options)
    after = person(mill, other)
    assert (after["id"], after["aliases"], after["commits"]) == (before["id"], before["aliases"], before["commits"])
    assert files_holding(mill.out.parent, forgotten) == []


def merge_from(repo, owner, author):
    repo.git("checkout", "-qb", "topic")
    repo.commit({"topic.py": "import os\n"}, author=author)
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "topic", "-m", f"Merge pull request #9 from {owner}/topic")


@pytest.mark.parametrize("alias,handle", [
    ("Oren Halvik <5+ohalvik42@users.noreply.github.com>", "ohalvik42"), ("zorblat <oren@acme.example>", "zorblat"),
    ("Oren Halvik <o.halvik+git@home.example>", "o.halvik"), ("Oren Halvik <oren@acme.example>", "quuxly"),
    ("Oren Halvik <5+blue-heron@users.noreply.github.com>", "blue-heron")])
def test_a_handle_goes_from_other_peoples_text(mill, tmp_path, alias, handle):
    repo = Repository(tmp_path / "acme+app")
    repo.commit(author="Oren Halvik <oren@acme.example>")
    repo.commit({f"users/{handle}/a.rs": "fn a() {}\n", f"{handle}/b.rs": "fn b() {}\n"},
                f"Thank {handle.upper()}", IVO)
    merge_from(repo, handle.replace(".", "-"), alias)
    mill.run("--activities", repo.path)
    before = [(skill["id"], skill["strength"]) for skill in person(mill, "Ivo Tarn")["skills"]]
    mill.skillmill("forget", "oren@acme.example")
    spellings = {handle, handle.replace(".", "-"), handle.replace("-", " ")}
    assert files_holding(mill.out.parent, *spellings) == []
    repo.commit({"c.txt": "c\n"}, f"Merge branch '{handle}_fix'", MARA)
    mill.run("--activities", repo.path)
    assert files_holding(mill.out.parent, *spellings) == []
    assert [(skill["id"], skill["strength"]) for skill in person(mill, "Ivo Tarn")["skills"]] == before
    run(SKILLMILL, "verify", *mill.runs())


@pytest.mark.parametrize("word", ["cache", "parsers", "docker", "kubernetes", "mark", "tarn"])
def test_a_handle_that_means_something_else_stays(mill, tmp_path, word):
    repo = Repository(tmp_path / "acme+app")
    repo.commit({f"{word}/a.py": "import os\n"}, f"Read from {word} first, with @{word}/core", IVO)
    merge_from(repo, word, f"{word} <5+{word}@users.noreply.github.com>")
    options = ("--activities", repo.path)
    mill.run(*options)
    before = person(mill, "Ivo Tarn")
    if any(alias.get("login") for alias in before["aliases"]):
        pytest.skip("dedupe made one profile of them")
    mill.skillmill("forget", word)
    assert person(mill, "Ivo Tarn") == before
    mill.run(*options)
    assert person(mill, "Ivo Tarn")["skills"] == before["skills"]
    assert files_holding(mill.out.parent, f"from {word}/topic", f'"head_owner":"{word}"') == []


def test_another_persons_longer_handle_stays(mill, tmp_path):
    repo = Repository(tmp_path / "acme+app")
    repo.commit(author="Oren Halvik <5+zorblat@users.noreply.github.com>")
    repo.commit(author="Petra Brisk <6+zorblat-two@users.noreply.github.com>")
    repo.commit(message="Thank zorblat and zorblat-two", author=IVO)
    mill.run(repo.path)
    aliases = person(mill, "Petra Brisk")["aliases"]
    mill.skillmill("forget", "zorblat")
    assert b"Thank [removed] and zorblat-two" in mill.read() and person(mill, "Petra Brisk")["aliases"] == aliases


@pytest.mark.parametrize("noted", [True, False])
def test_a_rewritten_run_keeps_its_vocabulary(engine, mill, tmp_path, noted):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/skills.tsv").write_text(
        "id\tname\tcategory\tparents\taliases\tdetectors\nwidgetry\tWidgetry\tlanguage\t\twdg\t\n")
    mill.run("--vocab", "words", engine.path, cwd=tmp_path)
    vocabulary = mill.read("tables/vocabulary.csv")
    if not noted:
        (mill.state / "current/vocab").unlink()
    assert mill.skillmill("forget", "ivo@tarn.example", cwd="/" if noted else tmp_path).message == ""
    assert b"Widgetry" in vocabulary and mill.read("tables/vocabulary.csv") == vocabulary
    (tmp_path / "words").rename(tmp_path / "moved")
    mill.skillmill("forget", "--vocab", tmp_path / "moved", "vera@lindqvist.example")
    assert mill.read("tables/vocabulary.csv") == vocabulary and json.loads(mill.read("manifest.json"))["forgotten"] == 2
