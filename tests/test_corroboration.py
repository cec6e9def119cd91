"""Work that nobody else merged, reviewed, built on or uses is marked, scores 7 at most, and earns once."""
import csv
import io

import pytest

from harness import FIXTURES, as_bytes, chain, commit_record, named, profiles, records, run, skills_of, sqlite_rows
from histories import MILO, OTTO, VERA, History

BOT = "dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>"
DAILY = {"count": 400, "step": 2.7}


def verdict(people, name="Milo Crane"):
    person = named(people, name)
    python = skills_of(person)["python"]
    assert sum(year["strength"] for year in python["years"]) == pytest.approx(python["strength"], abs=0.05)
    assert python["corroborated"] == person["contributions"][0]["corroborated"]
    return python["score"], python["corroborated"], [badge["id"] for badge in person["badges"]]


CAPPED, EARNED = (7, False, []), (9, True, ["rockstar"])


@pytest.mark.parametrize("then, expected", [
    (lambda repo: repo, CAPPED),
    (lambda repo: repo.work(BOT, 3, day=1100), CAPPED),
    (lambda repo: repo.work("Milo Crane <crane@other.example>", 1, day=1100), CAPPED),
    (lambda repo: repo.work(MILO, 1, day=1100, trailer=f"Reviewed-by: {OTTO}\nCo-authored-by: {VERA}"), CAPPED),
    (lambda repo: repo.work(MILO, 1, day=1100, committer="GitHub <noreply@github.com>"), CAPPED),
    (lambda repo: repo.say(OTTO, "README.md", "A typo less.\n", day=1100), CAPPED),
    (lambda repo: repo.work(OTTO, 1, day=1100), EARNED),
], ids=["alone", "a bot", "his other alias", "named in trailers", "the forge", "a typo", "built on"])
def test_who_counts_as_someone_else(tmp_path, then, expected):
    assert verdict(profiles(then(History(tmp_path, "milo/own").work(MILO, **DAILY)).path)) == expected


def test_back_dated_commits_on_top_of_someone_elses_history_are_not_built_on(tmp_path):
    repo = History(tmp_path, "milo/taken").work(VERA, 5, day=1100).work(MILO, **DAILY)
    assert verdict(profiles(repo.path)) == CAPPED


def test_a_colleague_who_reviews_or_applies_the_work_corroborates_it(tmp_path):
    reviewed = History(tmp_path, "acme/reviewed").work(OTTO).work(MILO, **DAILY, trailer=f"Reviewed-by: {OTTO}")
    applied = History(tmp_path, "acme/applied").work(MILO, **DAILY, committer=OTTO)
    assert verdict(profiles(reviewed.path)) == verdict(profiles(applied.path)) == EARNED


def test_naming_a_stranger_as_co_author_corroborates_neither(tmp_path):
    people = profiles(History(tmp_path, "milo/own").work(MILO, **DAILY, trailer=f"Co-authored-by: {VERA}").path)
    assert verdict(people) == verdict(people, "Vera Lindqvist") == CAPPED


def test_outside_use_corroborates_and_a_repository_cannot_vouch_for_itself(tmp_path):
    extracted = run("extract", History(tmp_path, "milo/own").work(MILO, **DAILY).path).stdout
    for facts, expected in (({"stars": 3}, CAPPED), ({"vouched": True}, CAPPED), ({"stars": 40}, EARNED)):
        said = as_bytes([{"type": "repo", "source": "github", "repo": "milo/own", **facts}])
        assert verdict(records(chain(extracted + said))) == expected


def test_a_review_on_the_forge_corroborates_the_commits_up_to_it(tmp_path):
    repo = History(tmp_path, "milo/own").work(MILO, **DAILY)
    repo.commits([(MILO, 1100, {"last.py": "size = 1\n"}, "Add the last part (#7)")])
    review = {"type": "activity", "source": "github", "role": "review", "actor": {"login": "obrandt"},
              "repo": "milo/own", "pull": 7, "date": "2025-01-06T00:00:00Z"}
    assert verdict(records(chain(run("extract", repo.path).stdout + as_bytes([review])))) == EARNED


def test_records_without_a_place_in_the_history_go_by_their_dates():
    people = records(chain([commit_record(1, MILO), commit_record(2, OTTO, date="2024-04-01T10:00:00Z")]))
    assert [named(people, name)["contributions"][0]["corroborated"] for name in ("Milo Crane", "Otto Brandt")] == [
        True, False]


def test_an_answer_is_corroborated_by_votes():
    answers = [{"type": "activity", "source": "stackexchange", "role": "answer", "site": "stackoverflow.com",
                "post": votes + 1, "votes": votes, "tags": ["python"], "date": "2024-04-01T10:00:00Z",
                "actor": {"name": f"user{votes}", "account": f"stackexchange:stackoverflow.com:{votes}"}}
               for votes in (0, 3)]
    people = records(chain(answers))
    assert [named(people, name)["skills"][0]["corroborated"] for name in ("user0", "user3")] == [False, True]


def test_uncorroborated_work_never_lowers_and_more_of_it_ranks_higher(tmp_path):
    real = History(tmp_path, "acme/engine").work(MILO, 100, step=9).work(OTTO, 1, day=1100)
    strengths = []
    for count in (0, 20, 200, 800):
        own = History(tmp_path, f"milo/own{count}").work(MILO, count + 1, step=1100 / (count + 1))
        strengths.append(skills_of(named(profiles(real.path, own.path), "Milo Crane"))["python"]["strength"])
    assert strengths == sorted(strengths) and strengths[0] < strengths[-1] < 380


@pytest.mark.parametrize("vouch", ["milo", "Milo/Own", "milo/o*", "*", "{folder}", "{folder}/milo+own"])
def test_the_user_can_vouch(tmp_path, mill, vouch):
    repo = History(tmp_path / "ours", "milo/own").work(MILO, **DAILY)
    assert mill.run("--vouch", vouch.format(folder=tmp_path / "ours"), repo.path).message == ""
    assert verdict(records(mill.read())) == EARNED


def test_vouching_covers_nothing_else_and_lasts_only_while_it_is_given(tmp_path, mill):
    repo = History(tmp_path / "theirs", "milo/own").work(MILO, **DAILY)
    (tmp_path / "their").mkdir()
    mill.run("--vouch", "milo", repo.path)
    assert "--vouch names no" in mill.run("--vouch", "mil", "--vouch", tmp_path / "their", repo.path).message
    assert verdict(records(mill.read())) == CAPPED


def by_milo(text):
    return text.replace(f"author {VERA}", f"author {MILO}").replace(f"committer {VERA}", f"committer {MILO}")


@pytest.mark.parametrize("rewrite", [by_milo, lambda text: by_milo(text).replace(" src/", " lib/mine/"),
                                     lambda text: by_milo(text).replace(" 16", " 15").replace(" 17", " 15")],
                         ids=["other author", "other folder", "back-dated"])
def test_a_copy_earns_nothing_beside_the_history_that_was_built_on(tmp_path, rewrite):
    original = History(tmp_path, "acme/engine").work(VERA, **DAILY)
    copy = original.copy("aaa/copy", lambda text: "\n".join(
        rewrite(line) if line.startswith(("author ", "committer ", "M 100644")) else line for line in text.split("\n")))
    original.work(OTTO, 2, day=1100)
    people = profiles(original.path, copy.path)
    assert named(people, "Milo Crane")["skills"] == []
    assert named(people, "Vera Lindqvist")["skills"] == named(profiles(original.path), "Vera Lindqvist")["skills"]


def test_where_both_were_built_on_neither_is_corroborated_until_one_is_vouched_for(tmp_path):
    original = History(tmp_path, "acme/engine").work(VERA, **DAILY).work(OTTO, 2, day=1100)
    copy = original.copy("milo/copy", by_milo)
    people = profiles(original.path, copy.path)
    assert verdict(people) == verdict(people, "Vera Lindqvist") == CAPPED
    people = profiles(original.path, copy.path, normalize=["--vouch", "acme"])
    assert (named(people, "Milo Crane")["skills"], verdict(people, "Vera Lindqvist")) == ([], EARNED)


@pytest.mark.parametrize("lines", [2, 60])
def test_ones_own_history_in_another_folder_earns_once(tmp_path, lines):
    changes = [(VERA, day, {f"src/step{day}.py": "".join(f"size_{day}_{n} = 1\n" for n in range(lines))}, f"Add {day}")
               for day in range(5)]
    service = History(tmp_path, "acme/service").commits(changes)
    monorepo = service.copy("acme/all", lambda text: text.replace(" src/step", " billing/src/step"))
    strengths = [skills_of(profiles(*paths)[0])["python"]["strength"]
                 for paths in ([service.path], [service.path, monorepo.path])]
    assert strengths[0] == strengths[1]


def test_two_people_may_make_the_same_small_change(tmp_path):
    first, second = (History(tmp_path, name).commits([(author, day, {"setup.py": "import torch\n"}, "Use torch")])
                     for name, author, day in (("acme/a", VERA, 1), ("zenith/b", MILO, 9)))
    assert all("pytorch" in skills_of(person) for person in profiles(first.work(OTTO, day=20).path, second.path))


def test_every_output_marks_it(tmp_path, mill):
    own = History(tmp_path, "milo/own").work(MILO, 30)
    engine = History(tmp_path, "acme/engine").work(VERA, 30).work(OTTO, day=200)
    mill.run("--activities", own.path, engine.path, FIXTURES / "pages")
    for table, key in (("skills", "skill_id = 'pytorch'"), ("contributions", "1"), ("activities", "1")):
        rows = sqlite_rows(mill.latest / "profiles.db", f"SELECT DISTINCT d.name, corroborated FROM {table} JOIN "
                           f"developers d ON d.id = developer_id WHERE {key} AND d.name LIKE '_i%' OR d.name LIKE 'V%'")
        assert {(row["name"], row["corroborated"]) for row in rows} == {("Milo Crane", 0), ("Vera Lindqvist", 1)}
    sheet = {row["name"]: (row["uncorroborated_repositories"], "PyTorch" in row["uncorroborated_skills"]) for row in
             csv.DictReader(io.StringIO(run("emit", "--format", "csv", stdin=mill.read()).stdout.decode()))}
    assert (sheet["Milo Crane"], sheet["Vera Lindqvist"]) == (("milo/own", True), ("", False))
    for view in (["--format", "card"], ["--format", "table"], ["--explain"]):
        milo, vera = (run("search", *view, f"pytorch name:{name}", mill.latest / "profiles.db").stdout.lower()
                      for name in ("milo", "vera"))
        assert b"uncorroborated" in milo and b"uncorroborated" not in vera
