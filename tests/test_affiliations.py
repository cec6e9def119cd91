"""Employers over time: from addresses, gitdm's files and the overrides, through to the tables and search."""
import json
import random
from collections import Counter
from datetime import date, timedelta

import pytest

from harness import Repository, as_bytes, chain, commit_record, records, run, sqlite_rows
from pipeline_helpers import Mill

AT_AMD, AT_ARM = "Tilda Varga <tilda@amd.com>", "Tilda Varga <tilda.varga@arm.com>"
AT_HOME = "Tilda Varga <tilda.varga@gmail.com>"


def history(*commits):
    return [commit_record(number, who, date=f"{day}T10:00:00+01:00") for number, (who, day) in enumerate(commits, 1)]


def person(activities, **arguments):
    [profile] = records(chain(as_bytes(activities), **arguments))
    return profile


def spans(profile):
    return [(span["company"], span.get("first"), span.get("last"), span["source"])
            for span in profile.get("affiliations", [])]


CAREER = history((AT_AMD, "2019-03-01"), (AT_HOME, "2019-09-01"), (AT_AMD, "2020-06-01"), (AT_HOME, "2021-01-01"),
                 (AT_ARM, "2022-02-01"), (AT_ARM, "2024-11-01"))


def test_addresses_give_dated_spans_and_the_present_company():
    tilda = person(CAREER)
    assert spans(tilda) == [("Arm", "2022-02-01", "2024-11-01", "email domain"),
                            ("AMD", "2019-03-01", "2020-06-01", "email domain")]
    assert (tilda["company"], tilda["company_source"]) == ("Arm", "email domain")
    assert tilda["summary"].endswith("Seen with an address at Arm (2022 to 2024) and AMD (2019 to 2020).")
    assert [tuple(row.values()) for row in tilda["contributions"][0]["companies"]] == [
        ("AMD", 2019, 2, 1), ("AMD", 2020, 1, 1), ("Arm", 2022, 1, 1), ("Arm", 2024, 1, 1)]
    card = run("emit", "--format", "card", stdin=[tilda]).stdout.decode()
    assert "Arm (inferred from an address)" in card
    assert "AMD · Mar 2019 – Jun 2020 · Inferred: seen with an address at amd.com" in card


@pytest.mark.parametrize("commits, company", [
    ([(AT_AMD, "2024-03-01")], "AMD"),
    ([(AT_AMD, "2023-12-01")], None),
    ([(AT_AMD, "2024-03-01"), (AT_HOME, "2024-06-01")], "AMD"),
    ([(AT_AMD, "2024-03-01"), (AT_HOME, "2025-01-01")], None),
    ([("Tilda Varga <tvarga@mit.edu>", "2025-01-01")], None)])
def test_the_company_is_only_a_present_one(commits, company):
    tilda = person(history(*commits))
    assert tilda.get("company") == company and ("company_source" in tilda) == bool(company)
    assert len(spans(tilda)) == 1


def test_a_return_is_a_new_span():
    tilda = person(history((AT_AMD, "2018-01-01"), (AT_ARM, "2019-01-01"), (AT_AMD, "2020-01-01"),
                           (AT_AMD, "2024-01-01")))
    assert [span[:2] for span in spans(tilda)] == [("AMD", "2024-01-01"), ("AMD", "2020-01-01"), ("Arm", "2019-01-01"),
                                                   ("AMD", "2018-01-01")]


@pytest.mark.parametrize("domain, name, is_academic", [
    ("cs.stanford.edu", "Stanford University", True), ("student.ethz.ch", "ETH Zurich", True),
    ("slac.stanford.edu", "SLAC National Accelerator Laboratory", False),
    ("ornl.gov", "Oak Ridge National Laboratory", False),
    ("mail.lakeside.edu", "lakeside.edu", True), ("cs.lakeside.ac.uk", "lakeside.ac.uk", True),
    ("uni-seestadt.de", "uni-seestadt.de", True), ("alum.mit.edu", None, None), ("alumni.lakeside.edu", None, None),
    ("varga.example", None, None), ("edu.example", None, None), ("gmail.com", None, None)])
def test_universities_and_laboratories(domain, name, is_academic):
    found = person(history((f"Tilda Varga <tvarga@{domain}>", "2024-03-01"))).get("affiliations", [])
    assert [(span["company"], span.get("academic", False)) for span in found] == [(name, is_academic)] * bool(name)


def test_only_their_own_sign_off_tells_an_employer(tmp_path):
    repository = Repository(tmp_path / "widgets")
    repository.commit(message=f"Add a part\n\nSigned-off-by: {AT_AMD}", author=AT_HOME)
    repository.commit(message=f"Add more\n\nSigned-off-by: {AT_ARM}", author="Ivo Tarn <ivo@tarn.example>")
    people = records(chain(run("extract", repository.path).stdout))
    assert {one["name"]: [span[0] for span in spans(one)] for one in people} == {"Tilda Varga": ["AMD"], "Ivo Tarn": []}


def test_a_strangers_trailer_does_not_prolong_a_span(tmp_path):
    real, other = Repository(tmp_path / "widgets"), Repository(tmp_path / "other")
    real.commit(author=AT_AMD, date="2023-01-05T10:00:00Z")
    other.commit({"a.py": "a = 1\n"}, f"Add\n\nCo-authored-by: {AT_AMD}", "Ivo Tarn <ivo@tarn.example>",
                 "2025-01-05T10:00:00Z")
    people = records(chain(run("extract", real.path, other.path).stdout))
    assert [spans(one) for one in people if spans(one)] == [[("AMD", "2023-01-05", "2023-01-05", "email domain")]]


GITDM = {
    "cncf": "# A list\ntvarga: tvarga!users.noreply.github.com\n\tElsewhere\n"
            "tvarga*: other!varga.example, Tilda.Varga!gmail.com\n\tInitech until 2020-01-01\n"
            "\tIndependent from 2020-01-01 until 2021-06-01\n\tFar from Home Inc. from 2021-06-01\n",
    "map": "tilda.varga@gmail.com Far from Home Inc.\ntilda.varga@gmail.com\t(None) < 2021-6-1  # a break\n"
           "tilda.varga@gmail.com Initech < 2020-01-01\n"}


@pytest.mark.parametrize("text", GITDM.values(), ids=GITDM)
@pytest.mark.parametrize("spell", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_gitdm_outranks_inference(tmp_path, text, spell):
    (tmp_path / "list").write_bytes(spell(text))
    tilda = person(CAREER, enrich=("--affiliations", tmp_path / "list"))
    assert spans(tilda) == [("Far from Home Inc.", "2021-06-01", None, "gitdm"),
                            ("Initech", None, "2019-12-31", "gitdm")]
    assert (tilda["company"], tilda["company_source"]) == ("Far from Home Inc.", "gitdm")
    later = person(CAREER, enrich=("--affiliations", tmp_path / "list"), score=("--as-of", "2027-06-01"))
    assert "company" not in later and spans(later) == spans(tilda)


def test_a_domain_map_renames_by_date_and_unknown_says_nothing(tmp_path):
    (tmp_path / "map").write_text("amd.com Chips < 2020-01-01\namd.com (Unknown)\ntilda.varga@gmail.com NotFound\n")
    assert [span[:3] for span in spans(person(CAREER, enrich=("--affiliations", tmp_path / "map")))] == [
        ("Arm", "2022-02-01", "2024-11-01"), ("AMD", "2020-06-01", "2020-06-01"), ("Chips", "2019-03-01", "2019-03-01")]


@pytest.mark.parametrize("text, line, cause", [
    ("a: a!b.example\n\tAcme until 2020-13-01\n", 2, "a date"), ("Name,Company\n", 1, "an address or a domain"),
    ("Acme:\n\ta: a!b.example\n", 2, "company_developers"), ("a@b.example Acme < soon\n", 1, "a date")])
def test_a_fault_in_a_gitdm_file_is_named(tmp_path, text, line, cause):
    (tmp_path / "list").write_text(text)
    message = run("enrich", "--affiliations", tmp_path / "list", expect=1).message
    assert f"list:{line}:" in message and cause in message


def test_the_overrides_outrank_gitdm_and_a_claim(tmp_path):
    (tmp_path / "list").write_text(GITDM["cncf"])
    (tmp_path / "overrides").write_text("worked: tilda@amd.com | google inc | 2024-02\n"
                                        "worked: tilda.varga@gmail.com | Globex | 2018 | 2018-02\n")
    claim = {"type": "person", "source": "csv", "actor": {"email": "tilda@amd.com"}, "company": "Olde",
             "title": "Tester"}
    tilda = person([*CAREER, claim], enrich=("--affiliations", tmp_path / "list"),
                   dedupe=("--overrides", tmp_path / "overrides"))
    assert spans(tilda) == [("Google", "2024-02-01", None, "overrides"),
                            ("Far from Home Inc.", "2021-06-01", "2024-01-31", "gitdm"),
                            ("Initech", "2018-03-01", "2019-12-31", "gitdm"),
                            ("Globex", "2018-01-01", "2018-02-28", "overrides"),
                            ("Initech", None, "2017-12-31", "gitdm")]
    assert tilda["company"] == "Google" and "title" not in tilda and tilda["conflicts"][0]["other"] == "Olde"


@pytest.mark.parametrize("rest, cause", [("", "the company"), ("| Acme | June", "dates such as"),
                                         ("| Acme | 2021 | 2020", "before the start")])
def test_a_fault_in_a_worked_line_is_named(tmp_path, rest, cause):
    (tmp_path / "overrides").write_text(f"worked: tilda@amd.com {rest}\n")
    message = run("dedupe", "--overrides", tmp_path / "overrides", stdin=chain(as_bytes(CAREER), "normalize"),
                  expect=1).message
    assert "overrides:1:" in message and cause in message


def test_employers_touch_no_score():
    private = [{**commit, "actor": {"name": "Tilda Varga", "email": "tilda@varga.example"}} for commit in CAREER]
    assert person(private)["skills"] == person(CAREER)["skills"]


def test_the_tables_agree_with_each_other_and_with_the_domains(tmp_path):
    chance = random.Random(15)
    names = ["Tilda Varga", "Ivo Tarn", "Mara Quillon", "Oren Halvik"]
    commits, by_domain = [], Counter()
    for number in range(1, 400):
        name, domain = chance.choice(names), chance.choice(["amd.com", "arm.com", "gmail.com", "mit.edu"])
        day, repo = date(2015, 1, 1) + timedelta(chance.randrange(3600)), chance.choice(["acme/a", "acme/b"])
        commits.append(commit_record(number, f"{name} <{name.replace(' ', '.')}@{domain}>", repo, f"{day}T12:00:00Z"))
        by_domain[domain, repo, day.year] += 1
    (tmp_path / "commits.ndjson").write_bytes(as_bytes(commits))
    (tmp_path / "list").write_text("nobody@example.org Acme\n")
    mill = Mill(tmp_path, stateful=False)
    mill.run("--activities", "--affiliations", tmp_path / "list", tmp_path / "commits.ndjson")
    database = mill.latest / "profiles.db"
    totals = sqlite_rows(database, "SELECT * FROM company_activity ORDER BY 1, 2, 3")
    assert [{key: row[key] for key in row if key != "by_address"} for row in totals] == sqlite_rows(database, """
        SELECT company, repo, CAST(substr(happened_at, 1, 4) AS INTEGER) AS year, count(*) AS commits,
               count(DISTINCT developer_id) AS people
        FROM activities WHERE company IS NOT NULL GROUP BY 1, 2, 3 ORDER BY 1, 2, 3""")
    domains = {"AMD": "amd.com", "Arm": "arm.com", "Massachusetts Institute of Technology": "mit.edu"}
    assert Counter({(domains[row["company"]], row["repo"], row["year"]): row["by_address"]
                    for row in totals}) == Counter(
        {key: count for key, count in by_domain.items() if key[0] != "gmail.com"})


def test_worked_finds_those_who_left(tmp_path):
    run("emit", "--format", "sqlite", "-o", tmp_path / "profiles.db", stdin=[person(CAREER)])
    found = {query: [json.loads(line)["name"]
                     for line in run("search", query, tmp_path / "profiles.db").stdout.splitlines()]
             for query in ("worked:amd", "company:amd", "worked:arm company:arm")}
    assert found == {"worked:amd": ["Tilda Varga"], "company:amd": [], "worked:arm company:arm": ["Tilda Varga"]}
