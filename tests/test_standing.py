"""Standing, rank, owner files and colleagues."""
import json
import random

import pytest

from harness import chain, named, profiles, records, run, sqlite_rows
from pipeline_helpers import Mill, files_holding
from teams import GUESTS, JUNO, OREN, PRIYA, TILDA, Team, busy_team


def work_of(people, person, repo="acme/app"):
    return next(work for work in named(people, person.split(" <")[0])["contributions"] if work["repo"] == repo)


def standings(people, *team):
    return [work_of(people, person).get("standing") for person in team]


def colleagues(profile):
    return [colleague["name"] for colleague in profile.get("works_with", [])]


def test_merging_the_work_of_others_makes_a_maintainer(tmp_path):
    people = profiles(busy_team(tmp_path).path)
    tilda = work_of(people, TILDA)
    assert standings(people, TILDA, OREN) == ["maintainer", "occasional"]
    assert tilda["standing_reason"] == "inferred: merged 9 pull requests by 3 other people from Apr 2024 to Jan 2025"
    assert [work_of(people, person)["rank"] for person in (TILDA, OREN, PRIYA, JUNO)] == [1, 2, 2, 2]
    assert tilda["repo_authors"] == 4
    assert "Maintainer of acme/app (inferred" in named(people, "Tilda Varga")["summary"]
    assert "aintainer" not in named(people, "Oren Halvik")["summary"]


@pytest.mark.parametrize("as_of, standing", [("2024-01-01", None), ("2024-06-01", "occasional"),
                                             ("2025-12-01", "maintainer"), ("2026-06-01", "former maintainer"),
                                             ("2035-01-01", "former maintainer")])
def test_standing_is_judged_as_of_the_day(tmp_path, as_of, standing):
    people = profiles(busy_team(tmp_path).path, score=("--as-of", as_of))
    assert standings(people, TILDA) == [standing]
    assert ("Former maintainer of" in named(people, "Tilda Varga")["summary"]) == (standing == "former maintainer")


def test_committing_patches_counts_but_backporting_or_carrying_them_does_not(tmp_path):
    team = Team(tmp_path).patch(TILDA, 800).patch(OREN, 801).patch(PRIYA, 802)
    for month, guest in enumerate(GUESTS[:4]):
        team.patch(guest, 900 + 31 * month, committer=TILDA)
        team.pull(guest, 901 + 31 * month, merger=JUNO, committer=PRIYA)
    team.pull(PRIYA, 1030, merger=JUNO)
    fixes = [(guest, 1000 + 31 * month, team.change(), "Fix a part") for month, guest in enumerate(GUESTS[4:8])]
    team.git("branch", "before")
    team.commits(fixes)
    team.git("branch", "-m", "main", "next")
    team.git("branch", "-m", "before", "main")
    team.commits([(*fix, OREN) for fix in fixes])
    assert standings(profiles(team.path), TILDA, PRIYA, OREN) == ["maintainer", "occasional", "occasional"]


def test_where_pull_requests_are_squashed_coauthors_and_senior_authors_show(tmp_path):
    team = Team(tmp_path).squash(OREN, 0).squash(TILDA, 1)
    for month, guest in enumerate(GUESTS):
        team.squash(guest, 500 + 31 * month, trailer=f"Co-authored-by: {TILDA}")
        team.squash(OREN, 501 + 31 * month).squash(PRIYA, 502 + 31 * month)
    people = profiles(team.path)
    assert standings(people, TILDA, OREN, PRIYA) == ["maintainer", "maintainer", "core"]
    assert "a leading author since 2022" in work_of(people, OREN)["standing_reason"]


def test_a_maintainer_stays_one_when_the_project_begins_to_squash(tmp_path):
    team = busy_team(tmp_path, first_day=20)
    for month in range(7):
        team.squash(TILDA, 900 + 31 * month).pull(OREN, 901 + 31 * month, merger=PRIYA)
    assert standings(profiles(team.path), TILDA, OREN) == ["maintainer", "core"]


def test_nobody_maintains_a_repository_alone_or_with_bots_and_trailers(tmp_path):
    team = Team(tmp_path).say(TILDA, "MAINTAINERS", f"{TILDA}\n", day=0)
    for month, guest in enumerate(GUESTS):
        team.pull(TILDA, 500 + 31 * month).squash(TILDA, 501 + 31 * month, trailer=f"Co-authored-by: {guest}")
        team.pull(f"helper{month}[bot] <{month}+helper{month}[bot]@users.noreply.github.com>", 502 + 31 * month)
    people = profiles(team.path)
    assert work_of(people, TILDA)["standing_reason"].endswith("the only author")
    assert not any("aintainer of" in person.get("summary", "") or colleagues(person) for person in people)


def test_a_shallow_clone_gives_no_rank(tmp_path):
    team = busy_team(tmp_path)
    team.git("clone", "-q", "--bare", "--depth", "3", f"file://{team.path}", tmp_path / "part", inside=False)
    assert "rank" not in work_of(profiles(tmp_path / "part"), TILDA)


@pytest.mark.parametrize("path, text, present, former", [
    ("MAINTAINERS", f"Core\nM: {PRIYA}\nF: src/\n# {JUNO}\n", [PRIYA], []),
    ("MAINTAINERS.md",
     "# Team\n* **Priya Nandakumar**\n## Emeriti\n### Core\n* Juno Castellan\n## Docs\n* @zephyr-nine\n",
     [OREN, PRIYA], [JUNO]),
    ("MAINTAINERS.rst", f"Alumni\n------\n{JUNO}\n\nNow\n---\n{OREN} - emeritus\n{PRIYA}\n", [PRIYA], [OREN, JUNO]),
    ("docs/MAINTAINERS.md", "We thank Juno Castellan.\n| Priya Nandakumar | Initech |\n", [PRIYA], []),
    (".github/CODEOWNERS", "* @acme/core @Zephyr-Nine # juno@castellan.example\r\n/a priya@nandakumar.example\r\n",
     [OREN, PRIYA], []),
    ("src/OWNERS", "approvers:\n  - zephyr-nine\nemeritus_approvers: [juno@castellan.example]\n", [OREN], [JUNO]),
    ("OWNERS", "set noparent\nper-file *.py=priya@nandakumar.example\nlabels:\n- zephyr-nine\n", [PRIYA], []),
    ("vendor/lib/OWNERS", "priya@nandakumar.example\n", [], []),
    ("pkg/testdata/OWNERS", "priya@nandakumar.example\n", [], []),
])
def test_owner_files_are_read_in_their_usual_forms(tmp_path, path, text, present, former):
    people = profiles(busy_team(tmp_path).say(TILDA, path, text, day=1110).path)
    for key, expected in (("listed_in", present), ("listed_as_former_in", former)):
        found = {person: work_of(people, person).get(key) for person in (TILDA, OREN, PRIYA, JUNO)}
        assert {person: paths for person, paths in found.items() if paths} == {person: [path] for person in expected}


def test_an_owner_file_changes_nothing_but_the_listing(tmp_path):
    text = f"{OREN}\nPriya Renamed <priya@nandakumar.example> juno@castellan.example\nNever Seen <never@seen.example>\n"
    extracted = records(run("extract", busy_team(tmp_path).say(TILDA, "MAINTAINERS", text, day=1110).path).stdout)
    listed = records(chain(extracted))
    assert work_of(listed, OREN)["listed_in"] == ["MAINTAINERS"]
    for person in listed:
        person["contributions"][0].pop("listed_in", None)
    del extracted[0]["owners"]
    assert listed == records(chain(extracted))


def test_an_owner_file_speaks_only_for_its_own_repository(tmp_path):
    team = busy_team(tmp_path)
    fork = Team(tmp_path, "anouk/app", fork_of=team).say(GUESTS[0], "MAINTAINERS", f"{OREN}\n{GUESTS[0]}\n", day=1110)
    other = Team(tmp_path, "bastian/tool").say(GUESTS[1], "MAINTAINERS", f"{PRIYA} @not-priya\n", day=1110)
    people = profiles(team.path, fork.path, other.path)
    assert [(person["name"], work["repo"]) for person in people for work in person["contributions"]
            if "listed_in" in work] == [("Anouk Ravenel", "anouk/app")]
    assert "not-priya" not in json.dumps(people)


def test_the_summary_does_not_gainsay_the_projects_own_list(tmp_path):
    people = profiles(busy_team(tmp_path, first_day=20).say(OREN, "MAINTAINERS", f"{TILDA}\n", day=1110).path)
    assert standings(people, TILDA) == ["former maintainer"]
    assert "aintainer of" not in named(people, "Tilda Varga")["summary"]


def test_the_closest_five_colleagues_are_named(tmp_path):
    team = Team(tmp_path).patch(TILDA, 0)
    for place, guest in enumerate(GUESTS[:7]):
        for day in range(2 + place):
            team.patch(guest, 10 * place + day + 1, trailer=f"Reviewed-by: {TILDA}")
    people = profiles(team.path)
    tilda = named(people, "Tilda Varga")
    assert colleagues(tilda) == [guest.split(" <")[0] for guest in GUESTS[6:1:-1]]
    assert tilda["works_with"][0]["reason"] == "reviewed 8 of this colleague's changes"
    assert named(people, "Gaspar Lodestar")["works_with"][0]["id"] == tilda["id"]
    assert colleagues(named(people, "Anouk Ravenel")) == []


@pytest.mark.parametrize("address, traces", [
    ("oren@halvik.example", ["Halvik", "zephyr-nine"]), ("priya@nandakumar.example", ["Nandakumar", "kestrel42"])])
def test_a_forgotten_person_leaves_owner_lists_and_other_peoples_colleagues(tmp_path, address, traces):
    team = busy_team(tmp_path).say(TILDA, "MAINTAINERS", f"{OREN}\n{PRIYA} (@kestrel42)\n{JUNO}\n", day=1110)
    team.say(TILDA, "CODEOWNERS", "* @zephyr-nine @kestrel42\n", day=1111)
    mill = Mill(tmp_path)
    mill.run(team.path)
    assert files_holding(mill.out, "@halvik.example", "@nandakumar.example") == []
    forgotten = mill.skillmill("forget", address).stdout.decode().split()[1].rstrip(".")
    for _ in range(2):
        people = mill.lines("profiles.ndjson")
        assert len(colleagues(named(people, "Tilda Varga"))) == 2
        assert forgotten not in mill.read().decode()
        assert files_holding(mill.out, *traces) + files_holding(mill.state, *traces) == []
        assert work_of(people, JUNO)["listed_in"] == ["MAINTAINERS"]
        mill.run(team.patch(TILDA, 1112).path)


def test_the_facts_reach_the_card_the_tables_and_the_queries(tmp_path):
    team = busy_team(tmp_path).say(TILDA, "MAINTAINERS", f"{TILDA}\n{JUNO}\n", day=1110)
    old = Team(tmp_path, "acme/old").patch(OREN, 0)
    for month, guest in enumerate(GUESTS[:3]):
        old.pull(guest, 10 + 31 * month, merger=OREN)
    mill = Mill(tmp_path, stateful=False)
    mill.run(team.path, old.path)
    for query, expected in {"standing:maintainer": ["Tilda"], 'standing:"former maintainer"': ["Oren"],
                            "standing:former": ["Oren"], "maintains:acme/app": ["Tilda"], "maintains:app": ["Tilda"],
                            "maintains:acme/old": [], "listed:acme/app": ["Juno", "Tilda"], "rank:1": ["Oren", "Tilda"],
                            "with:varga": ["Juno", "Oren", "Priya"]}.items():
        for file in ("profiles.db", "profiles.ndjson"):
            found = records(run("search", query, mill.latest / file).stdout)
            assert sorted(person["name"].split()[0] for person in found) == expected, query
    assert "expected maintainer, former" in run("search", "standing:boss", stdin=mill.read(), expect=2).message
    card = run("search", "--format", "card", "standing:maintainer", stdin=mill.read()).stdout.decode()
    assert "Maintainer · no. 1 of 4 authors by commits · listed in MAINTAINERS\n    inferred: merged 9" in card
    assert "Works most with (inferred)\n  Juno Castellan · acme/app" in card
    assert sqlite_rows(mill.latest / "profiles.db", "SELECT repo, rank, listed_in FROM contributions "
                       "WHERE standing = 'maintainer'") == [{"repo": "acme/app", "rank": 1, "listed_in": "MAINTAINERS"}]


def test_any_order_and_a_fold_of_one_person_give_the_same_bytes(tmp_path):
    team = busy_team(tmp_path).say(TILDA, "MAINTAINERS", f"{PRIYA} @kestrel42\n", day=1110)
    team.patch(JUNO, 1111, committer="Only Commits <only@commits.example>")
    lines = chain(run("extract", team.path, busy_team(tmp_path, "acme/lib").path).stdout, "normalize").splitlines(True)
    whole = run("dedupe", stdin=b"".join(lines)).stdout
    random.Random(1).shuffle(lines)
    things = run("dedupe", "--step", "things", stdin=b"".join(lines)).stdout
    links = run("dedupe", "--step", "link", stdin=run("dedupe", "--step", "aliases", stdin=things).stdout).stdout
    (tmp_path / "links").write_bytes(b"".join(reversed(links.splitlines(True))))
    (tmp_path / "repos").write_text("".join(json.dumps(repo) + "\n" for repo in records(things, "repo")))
    fold = ("dedupe", "--step", "fold", "--links", tmp_path / "links")
    parts = {}
    for line in run(*fold, "--keys", stdin=things + links).stdout.splitlines(True):
        key, record = line.split(b"\t", 1)
        parts[key] = record + parts.get(key, b"")
    folded = [run(*fold, "--repos", tmp_path / "repos", stdin=parts[key]).stdout for key in sorted(parts)]
    assert b"".join(folded) == whole
