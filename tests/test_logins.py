"""Logins that are inferred from merge subjects and owner files, and the links of all logins."""
import pytest

from harness import named, profiles, records, run
from pipeline_helpers import Mill
from teams import GUESTS, JUNO, OREN, PRIYA, TILDA, Team, busy_team

KNOWN = "Wren Albescu <7+kestrel42@users.noreply.github.com>"


def inferred(people):
    return {person["name"].split()[0]: person["inferred_login"]["login"]
            for person in people if "inferred_login" in person}


def team_with(folder, pulls, **options):
    team = Team(folder, **options).patch(TILDA, 0)
    for day, (author, fork) in enumerate(pulls, 1):
        team.pull(author, day, fork=fork)
    return team


def test_a_fork_gives_a_login_that_is_labelled_and_found(tmp_path):
    people = profiles(busy_team(tmp_path).path)
    oren = named(people, "Oren Halvik")
    assert inferred(people) == {"Oren": "zephyr-nine"}
    assert oren["inferred_login"]["reason"] == "3 of their pull requests to acme/app came from this account's fork"
    assert oren["links"] == ["https://github.com/zephyr-nine"]
    assert not any("login" in alias for alias in oren["aliases"])
    assert [person["id"] for person in records(run("search", "login:Zephyr-Nine", stdin=people).stdout)] == [oren["id"]]
    card = run("emit", "--format", "card", stdin=[oren]).stdout.decode()
    assert card.count("github.com/zephyr-nine") == 1 and "zephyr-nine (login inferred: 3 of" in card


@pytest.mark.parametrize("pulls, expected", [
    pytest.param([(OREN, "initech")] * 3 + [(PRIYA, "initech")], {}, id="a fork that two share"),
    pytest.param([("Oren Halvik <oren@initech.example>", "initech")] * 3, {}, id="their employer's"),
    pytest.param([(OREN, "globex-labs")] * 3, {}, id="an organisation's"),
    pytest.param([(OREN, "tvarga")] * 3, {}, id="a colleague's that carries only their work"),
    pytest.param([(OREN, "ohalvik")] + [(PRIYA, "ohalvik")] * 2, {"Oren": "ohalvik"}, id="a colleague's"),
    pytest.param([(OREN, "initech")] * 3 + [(OREN, "ohalvik")], {"Oren": "ohalvik"}, id="their own beside another"),
    pytest.param([(OREN, "zephyr-nine"), (OREN, "quasar")], {}, id="two alike"),
    pytest.param([(OREN, "ACME")] * 3, {}, id="the repository's own branch"),
    pytest.param([(OREN, "kestrel42"), (KNOWN, None)], {}, id="someone else's known login"),
    pytest.param([(KNOWN, "quasar")] * 3, {}, id="beside a known login"),
])
def test_a_fork_is_not_always_the_authors_and_never_joins_two_people(tmp_path, pulls, expected):
    people = profiles(team_with(tmp_path, pulls).path)
    assert inferred(people) == expected
    assert len(people) == len({author for author, _ in pulls}) + 1


@pytest.mark.parametrize("text, expected", [
    (f"* {PRIYA} (@kestrel42)\n", {"Priya": "kestrel42"}),
    ("* **Priya Nandakumar** ([@kestrel42](https://github.com/kestrel42))\n", {"Priya": "kestrel42"}),
    ("| @kestrel42 | Priya Nandakumar |\n", {"Priya": "kestrel42"}),
    ("Core: Priya Nandakumar (@kestrel42), Juno Castellan (@quasar)\n", {"Priya": "kestrel42", "Juno": "quasar"}),
    ("Priya Nandakumar (backup: @kestrel42)\nJuno Castellan, @quasar\n", {}),
    (f"{PRIYA} @kestrel42\n{JUNO} @kestrel42\n", {}),
    (f"{PRIYA} @acme/core\n", {}),
])
def test_an_owner_file_gives_the_login_beside_a_person(tmp_path, text, expected):
    team = team_with(tmp_path, [(PRIYA, None), (JUNO, None)]).say(TILDA, "MAINTAINERS.md", text, day=9)
    people = profiles(team.path)
    assert (inferred(people), len(people)) == (expected, 3)


@pytest.mark.parametrize("host, of_fork, of_file", [
    ("github.com", "https://github.com/zephyr-nine", "https://github.com/kestrel42"),
    ("git.acme.example", "https://git.acme.example/zephyr-nine", "https://git.acme.example/kestrel42"),
    ("gitlab.com", None, "https://gitlab.com/kestrel42"),
    ("git.kernel.org", None, None),
    (None, None, None),
])
def test_a_login_links_to_the_host_that_gave_it(tmp_path, host, of_fork, of_file):
    team = team_with(tmp_path, [(OREN, "zephyr-nine"), (PRIYA, None), (JUNO, None)], host=host)
    text = f"{PRIYA} @kestrel42\n[Juno Castellan](https://github.com/quasar)\n"
    people = profiles(team.say(TILDA, "MAINTAINERS.md", text, day=9).path)
    assert [named(people, name).get("links", [None]) for name in ("Oren Halvik", "Priya Nandakumar")] == [
        [of_fork], [of_file]]
    assert named(people, "Juno Castellan")["links"] == ["https://github.com/quasar"]


def test_a_known_login_links_to_github_wherever_it_was_seen(tmp_path):
    people = profiles(team_with(tmp_path, [(KNOWN, None)], host="gitlab.com").path)
    assert named(people, "Wren Albescu")["links"] == ["https://github.com/kestrel42"]


def test_a_strangers_repository_neither_gives_nor_takes_a_login(tmp_path):
    stranger = Team(tmp_path, "anouk/tool").patch(GUESTS[0], 0)
    stranger.pull(PRIYA, 1, GUESTS[0], fork="not-priya").pull(OREN, 2, GUESTS[0], fork="halvik-fake")
    stranger.say(GUESTS[0], "MAINTAINERS", f"{OREN} @not-oren\n", day=3)
    assert inferred(profiles(busy_team(tmp_path).path, stranger.path)) == {"Oren": "zephyr-nine"}


def test_nobody_is_erased_on_a_guess(tmp_path):
    mill = Mill(tmp_path)
    mill.run(busy_team(tmp_path).path)
    assert "nobody in the kept runs" in mill.skillmill("forget", "zephyr-nine", expect=1).message
