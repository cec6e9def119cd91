"""Years that were seen, and what a page claims beside what was measured."""
import pytest

from harness import FIXTURES, as_bytes, chain, commit_record, named, records, run

OREN = "Oren Halvik <oren@halvik.example>"


def history(*days, role="author"):
    return [commit_record(int(day.replace("-", "")), OREN, date=f"{day}T10:00:00Z", role=role) for day in days]


def card_of(profile):
    return " ".join(run("emit", "--format", "card", stdin=[profile]).stdout.decode().split())


@pytest.mark.parametrize("activities, years, words", [
    (history("2005-01-10") + history("2023-01-10", role="coauthor"), 0, "Under a year seen"),
    (history("2005-01-10", "2023-01-10"), 0, "Under a year seen"),
    (history("2019-01-10", "2020-01-10"), 1, "At least 1 year seen"),
    (history("2010-01-10", "2011-07-10", "2020-01-10", "2021-01-10", "2022-08-10"), 4, "At least 4 years seen"),
    (history("2019-01-10", "2022-01-10") + history("2020-07-10", role="review"), 0, "Under a year seen")])
def test_years_are_of_their_own_work_without_long_silences(activities, years, words):
    [oren] = records(chain(as_bytes(activities)))
    assert (oren["years_coding"], oren["years_coding_source"]) == (years, "activity") and words in card_of(oren)


def test_someone_only_named_by_others_has_no_years():
    assert "years_coding" not in records(chain(as_bytes(history("2019-01-10", "2020-06-10", role="coauthor"))))[0]


def test_a_past_as_of_warns_when_later_work_is_counted():
    enriched = chain(as_bytes(history("2019-01-10", "2022-01-10", "2999-01-01")), "enrich")
    message = run("score", "--as-of", "2020-01-01", stdin=enriched).message
    assert "1 person has work after --as-of 2020-01-01" in message and "--until 2020-01-01" in message
    assert run("score", "--as-of", "2022-01-10", stdin=enriched).message == ""


def test_claims_stand_beside_measures():
    claim = {"type": "person", "source": "page", "actor": {"name": "Oren Halvik", "email": "oren@halvik.example"},
             "years_coding": 12, "skill_count": 31, "language_count": 4, "contribution_count": 5,
             "skills": [{"name": "C", "score": 10}],
             "contributions": [{"repo": "acme/widgets", "commits": 1, "prs": 87, "first": "2018-03", "last": "2019-01",
                                "roles": ["Tester"], "topics": ["gadgets"], "summary": "He tests."}]}
    [oren] = records(chain(as_bytes([*history("2019-01-10", "2020-06-10"), claim])))
    assert (oren["years_coding"], oren["years_coding_source"]) == (12, "page")
    assert oren["contributions"][0]["claimed_counts"] == [{"what": "commits", "claimed": 1, "measured": 2},
                                                          {"what": "prs", "claimed": 87, "measured": 0}]
    card = card_of(oren)
    for words in ("12 years of coding, says the page", "12 years of coding (1 seen here), 31 skills (1 seen here), "
                  "4 programming languages (1 seen here), 5 repositories (1 seen here)", "lower bound",
                  "The page gives: 1 commit (2 seen here), 87 PRs (none seen here) · Mar 2018 – Jan 2019 · Tester",
                  "The page says: He tests.", "The page tags it: gadgets", "also claimed by page as 10"):
        assert words in card


def test_every_figure_of_a_page_reaches_the_card():
    extracted = run("extract", FIXTURES / "pages/mara-quillon.txt").stdout
    [page] = records(extracted, "person")
    card = card_of(named(records(chain(extracted)), "Mara Quillon"))
    assert f"{page['skill_count']} skills" in card and f"{page['language_count']} programming languages" in card
    assert f"{page['contribution_count']} repositories" in card and "seen here" not in card
    for work in page["contributions"]:
        texts = [f"{work['commits']} commit", *work["roles"], *work.get("topics", []), work.get("summary", ""),
                 work.get("description", "")]
        assert [text for text in texts if text not in card] == []
