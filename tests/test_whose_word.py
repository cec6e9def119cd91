"""One owner's repository or fork never renames, merges or lowers someone on the strength of their work elsewhere."""
import random

import pytest

from harness import as_bytes, chain, named, profiles, records, run, skills_of
from histories import MILO, OTTO, VERA, History

MILO_AT_VERAS = "Milo Crane <vera@lindqvist.example>"
VERA_AT_MILOS = "Vera Lindqvist <milo@crane.example>"
VERA_BEFORE = "Vera Berg <vberg@college.example>"
VERA_ON_GITHUB = "vlindq <77+vlindq@users.noreply.github.com>"


def engine(folder):
    """Vera has three aliases, and Otto has built on her work."""
    repo = History(folder, "acme/engine").work(VERA_BEFORE, 3).work(VERA, 30, day=20).work(VERA_ON_GITHUB, 2, day=200)
    repo.say(VERA, ".mailmap", f"{VERA} {VERA_BEFORE}\n{VERA} {VERA_ON_GITHUB}\n", day=210)
    return repo.work(OTTO, 4, day=220)


def mailmap(line):
    return lambda repo: repo.say(MILO, ".mailmap", line + "\n")


def forged(author, count=1):
    return lambda repo: repo.work(author, count, day=900)


def trailer(line):
    return lambda repo: repo.work(MILO, 1, day=950, trailer=line)


def ignore_revisions(repo):
    repo.say(MILO, ".git-blame-ignore-revs", repo.git("rev-list", "main").decode())


TRICKS = {
    "maps himself to her address": mailmap(f"{MILO_AT_VERAS} <milo@crane.example>"),
    "maps himself to her": mailmap(f"{VERA} <milo@crane.example>"),
    "maps her to himself": mailmap(f"{MILO} <vera@lindqvist.example>"),
    "maps her name": mailmap("Vera Fraud <vera@lindqvist.example>"),
    "maps her handle": mailmap(f"{MILO} <77+vlindq@users.noreply.github.com>"),
    "maps her to a colleague": mailmap(f"{OTTO} <vera@lindqvist.example>"),
    "commits as her": forged(VERA),
    "commits as her often": forged(VERA, 50),
    "commits as her handle": forged(VERA_ON_GITHUB),
    "commits with her address": forged(MILO_AT_VERAS, 2),
    "commits with her name": forged(VERA_AT_MILOS, 8),
    "commits with another surname": forged("Vera Fraud <vera@lindqvist.example>", 60),
    "commits with a longer name": forged("Vera Fraud Lindqvist <vera@lindqvist.example>", 3),
    "commits with her account": forged("Milo Crane <77+vlindq@users.noreply.github.com>"),
    "commits with her login": forged("Milo Crane <88+vlindq@users.noreply.github.com>"),
    "crowds her address": lambda repo: repo.work("Ana Ruiz <vera@lindqvist.example>").work(
        "Bo Wick <vera@lindqvist.example>").work("Cy Dorn <vera@lindqvist.example>"),
    "names her as co-author": trailer(f"Co-authored-by: {VERA}"),
    "names her address as co-author": trailer(f"Co-authored-by: {MILO_AT_VERAS}"),
    "names her address under a handle": trailer("Co-authored-by: MiloCrane <vera@lindqvist.example>"),
    "names her as reviewer": trailer(f"Reviewed-by: {VERA_AT_MILOS}"),
    "signs off with her address": trailer(f"Signed-off-by: {MILO_AT_VERAS}"),
    "commits for her": lambda repo: repo.work(VERA, 1, day=960, committer=MILO_AT_VERAS),
    "calls everything vendored": lambda repo: repo.say(MILO, ".gitattributes", "* linguist-vendored\n"),
    "ignores every revision": ignore_revisions,
    "links to itself": lambda repo: repo.say(MILO, "README.md", f"See https://github.com/{repo.name} for more.\n"),
    "shadows her library": lambda repo: repo.say(MILO, "torch/torch.py", "size = 1\n"),
    "runs far ahead": lambda repo: repo.work(MILO, 80, day=300),
}


def holder_of(people, alias):
    name, address = alias.rstrip(">").split(" <")
    return next(person for person in people
                if any((one["name"], one["email"]) == (name, address) for one in person["aliases"]))


def assert_unharmed(before, after):
    for person in before:
        holders = [holder_of(after, f"{alias['name']} <{alias['email']}>") for alias in person["aliases"]]
        now = holders[0]
        assert [holder["name"] for holder in holders] == [person["name"]] * len(holders)
        assert len({holder["id"] for holder in holders}) == 1
        assert now is not holder_of(after, MILO)
        for skill in person["skills"]:
            assert skills_of(now)[skill["id"]]["strength"] >= skill["strength"], skill["id"]
    assert len({holder_of(after, alias)["id"] for alias in (VERA, OTTO, MILO)}) == 3


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    repo = engine(tmp_path_factory.mktemp("engine"))
    extracted = run("extract", repo.path).stdout
    people = records(chain(extracted))
    assert len(named(people, "Vera Lindqvist")["aliases"]) == 3
    return repo, extracted, people


def beside(alone, other):
    return records(chain(alone[1] + run("extract", other.path).stdout))


@pytest.mark.parametrize("is_fork", [False, True], ids=["own", "fork"])
@pytest.mark.parametrize("trick", TRICKS)
def test_one_trick(alone, tmp_path, trick, is_fork):
    other = History(tmp_path, "milo/engine", alone[0] if is_fork else None).work(MILO, 3, day=800)
    TRICKS[trick](other)
    people = beside(alone, other)
    assert_unharmed(alone[2], people)
    assert "acme/engine" in [one["repo"] for one in holder_of(people, VERA)["contributions"]]


@pytest.mark.parametrize("seed", range(30))
def test_any_tricks_together(alone, tmp_path, seed):
    chance = random.Random(seed)
    name = f"{chance.choice(['milo', 'aaa', 'zenith'])}/{chance.choice(['engine', 'tools'])}"
    other = History(tmp_path, name, chance.choice([None, alone[0]])).work(MILO, chance.randint(1, 9), day=800)
    for trick in chance.sample(sorted(TRICKS), chance.randint(2, 6)):
        TRICKS[trick](other)
    assert_unharmed(alone[2], beside(alone, other))


def repos_of(people, name="Vera Lindqvist"):
    return {one["repo"]: one["commits"] for one in named(people, name)["contributions"]}


def test_a_fork_that_is_behind_is_not_the_upstream_either(tmp_path):
    upstream = History(tmp_path, "zenith/engine").work(VERA, 5)
    stale = History(tmp_path, "aaa/engine", upstream)
    upstream.work(VERA, 2, day=50).work(OTTO, 1, day=70)
    assert profiles(upstream.path, stale.path)[0]["contributions"] == profiles(upstream.path)[0]["contributions"]
    assert repos_of(profiles(upstream.path, stale.path)) == {"zenith/engine": 7}


def test_a_fork_cannot_give_credit_that_the_upstream_denies(tmp_path):
    upstream = History(tmp_path, "acme/engine").work(VERA, 5).say(VERA, ".gitattributes", "src/* linguist-generated\n")
    fork = History(tmp_path, "aaa/engine", upstream).say(MILO, ".gitattributes", "\n")
    assert "pytorch" not in skills_of(named(profiles(upstream.path, fork.path), "Vera Lindqvist"))


def test_what_a_forge_says_beats_what_a_fork_holds(tmp_path):
    upstream = History(tmp_path, "zenith/engine").work(VERA, 5)
    fork = History(tmp_path, "aaa/engine", upstream).work(VERA, 3, day=50)
    assert repos_of(profiles(upstream.path, fork.path)) == {"aaa/engine": 8}
    said = as_bytes([{"type": "repo", "source": "github", "repo": "aaa/engine", "parent": "zenith/engine"}])
    extracted = run("extract", upstream.path, fork.path).stdout
    assert repos_of(records(chain(said + extracted))) == {"zenith/engine": 5, "aaa/engine": 3}


def test_a_repository_that_holds_two_projects_does_not_join_their_namesakes(tmp_path):
    first = History(tmp_path, "acme/engine").work("Pat Smith <pat@a.example>", 3)
    second = History(tmp_path, "zenith/tools").work("Pat Smith <smith@b.example>", 3)
    both = History(tmp_path, "milo/both", first).work(MILO, 1, day=50)
    both.git("fetch", "-q", second.path, "main:other")
    assert len(profiles(first.path, second.path, both.path)) == 3


def test_a_mailmap_still_joins_its_own_aliases_to_someone_at_home_elsewhere(tmp_path):
    home = History(tmp_path, "acme/engine").work(VERA, 20)
    other = History(tmp_path, "zenith/tools").work(VERA, 1).work("zorblat <z@laptop.example>", 2, day=10)
    other.say(OTTO, ".mailmap", f"{VERA} <z@laptop.example>\n")
    assert repos_of(profiles(home.path, other.path)) == {"acme/engine": 20, "zenith/tools": 3}


def test_one_owners_repositories_and_vouched_ones_speak_for_each_other(tmp_path):
    home = History(tmp_path, "acme/engine").work(VERA, 20)
    for name, vouch, expected in (("acme/tools", [], 1), ("zenith/tools", [], 2), ("lab/tools", ["--vouch", "*"], 1)):
        other = History(tmp_path, name).work("Zora Blat <z@laptop.example>", 2)
        other.say("Zora Blat <z@laptop.example>", ".mailmap", f"{VERA} <z@laptop.example>\n")
        assert len(profiles(home.path, other.path, normalize=vouch)) == expected, name


@pytest.mark.parametrize("link, lineage", [("Acme/Engine/issues", "fork"), ("acme/engine-docs", "likely fork")])
def test_a_fork_that_links_to_the_upstream_is_sure(tmp_path, link, lineage):
    upstream = History(tmp_path, "acme/engine").work(VERA, 5)
    fork = History(tmp_path, "zenith/engine", upstream).say(MILO, "README.md", f"From https://github.com/{link}.\n")
    upstream.work(VERA, 2, day=50)
    normalized = run("normalize", stdin=run("extract", upstream.path, fork.path).stdout).stdout
    assert records(run("dedupe", "--step", "repos", stdin=normalized).stdout)[1]["lineage"] == lineage


def test_work_in_a_fork_does_not_part_an_alias_that_the_upstream_only_mentions(tmp_path):
    at_work = "Vera Lindqvist <vl@firm.example>"
    upstream = History(tmp_path, "acme/engine").work(VERA, 5).work(OTTO, day=30, trailer=f"Co-authored-by: {at_work}")
    fork = History(tmp_path, "firm/engine", upstream).work(at_work, 2, day=50)
    said = as_bytes([{"type": "repo", "source": "github", "repo": "firm/engine", "parent": "acme/engine"}])
    people = records(chain(said + run("extract", upstream.path, fork.path).stdout))
    assert holder_of(people, at_work) is holder_of(people, VERA)
