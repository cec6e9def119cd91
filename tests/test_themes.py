"""What a profile says that someone built: themes, highlights, started parts, topics and the summaries."""
import random

import pytest

from harness import Repository, as_bytes, chain, commit_record, named, profiles, records, run
from pipeline_helpers import files_holding

ADA = "Ada Okafor <ada@okafor.example>"
IVO = "Ivo Tarn <ivo@tarn.example>"
VERA = "Vera Lindqvist <vera@lindqvist.example>"


def moment(number):
    return f"2024-03-01T10:{number // 60:02}:{number % 60:02}Z"


def changes(who, subjects, first=1, **more):
    return [commit_record(number, who, subject=subject, date=moment(number), **more)
            for number, subject in enumerate(subjects, first)]


def work_of(extracted, name="Ada Okafor"):
    return named(records(chain(as_bytes(extracted))), name)["contributions"][0]


def texts(items):
    return [item["text"] for item in items]


def code(tag, lines=100):
    return "".join(f"{tag}_{line} = {line}\n" for line in range(lines))


def test_a_theme_is_a_phrase_with_its_commits_in_the_usual_spelling():
    subjects = ["Add eager mode", "Fix a crash in eager mode (#12)", "[JIT] Speed up Eager Mode", "Tidy up"]
    [theme] = work_of(changes(ADA, subjects))["themes"]
    assert (theme["text"], theme["commits"]) == ("eager mode", 3)
    assert theme["evidence"][0] == {"commit": f"{1:040x}", "subject": "Add eager mode"}


@pytest.mark.parametrize("subject", [
    "ENH: removing unused things, NFC", "Fix https://tracker.example/browse/sprocket", "Update rake to 13.2.1",
    "Bump sprocket from 1.1 to 1.2", "WIDG-1234: fix the build", "Address review comments from @sprocketeer",
    "Fix a typo, thanks to Sprocket Vandermolen", "Improve widgets", "Revert sprocket", "Ask sprocket@mill.example",
    "Cherry-pick 4f1c09ab12", "Add the patch of Maria Vandermolen", "Fix the return value", "Add more tests",
    "Fix RuboCop offenses", "Fix an NPE", "Finish ch5", "DG MS", "Fix WIDGETS-14", "Port to JavaScript", "Fix Widg",
    "Merge pull request #7 from ivo/sprocket", "Update Sprocket.Core/Utils.cs", "They weren't", "RC2",
    "Fix merge conflicts",
])
def test_filler_is_no_theme(subject):
    assert texts(work_of(changes(ADA, [subject] * 6 + ["Fix flywheel"] * 2))["themes"]) == ["flywheel"]


def test_in_a_longer_history_a_lone_word_must_be_in_the_code_or_spelled_as_a_name():
    own = changes(ADA, ["Aggiunto"] * 8 + ["Fix QZRP"] * 4)
    own += changes(ADA, ["Fix flywheel"] * 4, first=50, path="flywheel.py")
    assert sorted(texts(work_of(own)["themes"])) == ["QZRP", "flywheel"]


def test_two_slight_commits_are_no_theme_in_a_longer_history():
    own = changes(ADA, ["Add eager mode"] * 16) + changes(ADA, ["Fix sprocket chain"] * 2, first=50, lines=2)
    assert texts(work_of(own)["themes"]) == ["eager mode"]


def scattered(subject, count, first):
    return [commit_record(number, ADA, subject=subject, date=moment(number), path=f"src/f{number}.py")
            for number in range(first, first + count)]


@pytest.mark.parametrize("phrase, path, is_theme", [
    ("force unwrap", None, False), ("business logic", None, False), ("seek duration", "src/player.py", True),
    ("GitHub Actions", None, True), ("sparse flywheels", None, True),
])
def test_a_phrase_needs_a_place_in_the_code_or_a_name(phrase, path, is_theme):
    own = changes(ADA, ["Fix sprocket"] * 15, path="sprocket.py") + changes(ADA, ["wip"], first=20, path="flywheel.py")
    subject = f"Fix {phrase}"
    own += changes(ADA, [subject] * 9, first=50, path=path) if path else scattered(subject, 9, 50)
    assert (phrase in texts(work_of(own)["themes"])) == is_theme


def test_a_theme_of_two_commits_only_makes_up_the_second():
    own = changes(ADA, ["Fix sprocket"] * 15, path="sprocket.py")
    own += changes(ADA, ["Add flywheel"] * 2, first=20, path="flywheel.py", lines=300)
    assert texts(work_of(own)["themes"]) == ["sprocket", "flywheel"]
    own += changes(ADA, ["Fix derailleur"] * 3, first=30, path="derailleur.py")
    assert texts(work_of(own)["themes"]) == ["sprocket", "derailleur"]


def test_a_place_that_no_subject_names_only_makes_up_the_second():
    own = changes(ADA, ["Fix sprocket"] * 15, path="sprocket.py") + changes(ADA, ["wip"] * 9, first=20, path="pedal.py")
    assert texts(work_of(own)["themes"]) == ["sprocket", "pedal"]
    own += changes(ADA, ["Fix derailleur"] * 3, first=30, path="derailleur.py")
    assert texts(work_of(own)["themes"]) == ["sprocket", "derailleur"]


def test_a_translators_theme_is_their_language_and_not_its_folder():
    subjects = ["Translated using Weblate (Turkish)"] * 20
    own = changes(ADA, subjects, path="res/values-tr/strings.xml", language="XML")
    assert texts(work_of(own)["themes"]) == ["Turkish"]


def test_a_piece_of_a_namespace_is_no_theme():
    own = changes(ADA, ["Fix the cart"] * 20 + ["Fix zork"], path="ZorkMill/cart.py")
    assert "zork" not in texts(work_of(own)["themes"])


def test_what_sets_someone_apart_leads_and_a_lone_author_has_themes_too():
    own = changes(ADA, ["Fix sprocket"] * 8 + ["Fix flywheel"] * 5)
    assert texts(work_of(own)["themes"]) == ["sprocket", "flywheel"]
    others = changes(IVO, ["Fix sprocket"] * 60, first=100)
    assert texts(work_of(own + others)["themes"]) == ["flywheel", "sprocket"]


def test_large_features_outweigh_many_small_changes():
    small = changes(ADA, ["Fix sprocket"] * 9, lines=1)
    assert work_of(small + changes(ADA, ["Add flywheel"] * 3, first=50, lines=300))["themes"][0]["text"] == "flywheel"


def test_paths_speak_where_subjects_do_not():
    work = work_of(changes(ADA, ["wip"] * 5, path="src/main/java/org/initech/redfish/Main.java", language="Java"))
    assert texts(work["themes"]) == ["redfish"]


@pytest.mark.parametrize("subject, told", [
    ("Add an eager mode (#12)", "added an eager mode"),
    ("WIDG-12: [C++] Implement sparse tensors, and tidy up", None),
    ("net/sprocket: support VXLAN offload", "added support for VXLAN offload (net/sprocket)"),
    ("feat(editor): lasso selection", "added lasso selection (editor)"),
    ("This PR implements a `Sprocket` backend. It is fast", "implemented a Sprocket backend"),
    ("Add Bazel build support (1/N)", "added Bazel build support"),
    ("Add a Redfish client so that servers can be reset", "added a Redfish client"),
    ("Add a Redfish client and fix the tests", "added a Redfish client"),
    ("Do not add a Redfish client", None),
    ("Remove the Redfish client", None),
    ('Revert "Add a Redfish client"', None),
    ("Add it", None),
])
def test_a_highlight_retells_only_what_the_subject_says(subject, told):
    assert texts(work_of(changes(ADA, [subject])).get("highlights", [])) == ([told] if told else [])


@pytest.fixture
def mill_repo(tmp_path):
    repo = Repository(tmp_path / "acme+mill")
    repo.commit({"README.md": "# Mill\n\nMill is a fast compiler for tensors.\n", "main.py": code("main")}, author=IVO)
    return repo


def started_by(repo, name):
    return [part["path"] for part in named(profiles(repo.path), name)["contributions"][0].get("started", [])]


def test_a_folder_is_started_by_whoever_made_it_even_after_a_move(mill_repo):
    first = mill_repo.commit({"python/eager/dispatch.py": code("a")}, "Add eager mode", date="2024-02-01T10:00:00Z")
    mill_repo.commit({"python/eager/tensor.py": code("b", 20)}, author=IVO)
    ada, ivo = (named(profiles(mill_repo.path), name)["contributions"][0] for name in ("Ada Okafor", "Ivo Tarn"))
    assert ada["started"] == [{"path": "python/eager", "date": "2024-02-01", "commit": first, "files": 2}]
    assert "started" not in ivo and ivo["made_first_commit"] and "made_first_commit" not in ada
    (mill_repo.path / "projects").mkdir()
    mill_repo.git("mv", "python/eager", "projects/eager")
    mill_repo.commit({}, "Reorganise", author=IVO)
    assert (started_by(mill_repo, "Ada Okafor"), started_by(mill_repo, "Ivo Tarn")) == (["projects/eager"], [])


def test_what_is_gone_imported_or_only_a_test_was_not_started(mill_repo):
    mill_repo.commit({"sprocket/a.py": code("a"), "sprocket/b.py": code("b")})
    mill_repo.commit({"sprocket/a.py": None, "sprocket/b.py": None}, author=IVO)
    mill_repo.commit({f"flywheel/part{number}.py": code(f"p{number}", 5) for number in range(130)})
    mill_repo.commit({"tests/gearbox/a.py": code("c"), "tests/gearbox/b.py": code("d"), "gearbox_test.py": code("e")})
    assert started_by(mill_repo, "Ada Okafor") == []


@pytest.mark.parametrize("again, starter", [("2024-02-10", "Ada Okafor"), ("2024-12-10", None)])
def test_of_two_who_made_one_path_at_most_the_first_started_it(mill_repo, again, starter):
    mill_repo.commit({"sprocket.py": code("a")}, date="2024-02-01T10:00:00Z")
    mill_repo.commit({"sprocket.py": None}, date="2024-02-02T10:00:00Z", author=IVO)
    mill_repo.commit({"sprocket.py": code("b")}, date=f"{again}T10:00:00Z", author=VERA)
    starters = [name for name in ("Ada Okafor", "Vera Lindqvist") if started_by(mill_repo, name)]
    assert starters == [starter] * bool(starter)


def test_summaries_say_what_was_built_where_when_and_how_much(mill_repo):
    files = {f"eager/part{number}.py": code(f"a{number}") for number in range(4)}
    mill_repo.commit(files, "Implement an eager mode backend")
    for number in range(3):
        mill_repo.commit({f"eager/part{number}.py": code(f"b{number}")}, "Fix a crash in eager mode")
    ada = named(profiles(mill_repo.path), "Ada Okafor")
    assert ada["summary"].startswith("Ada Okafor has contributed to acme/mill (a fast compiler for tensors) as a ")
    for summary in (ada["summary"], ada["contributions"][0]["summary"]):
        for statement in ("centred on eager mode", "implemented an eager mode backend", "started eager (4 files today)",
                          "4 of the project's 5 commits (80%), in Jan 2024", "Python"):
            assert statement in summary


@pytest.mark.parametrize("description, gloss", [
    ("A fast compiler for tensors. Try it today!", " (a fast compiler for tensors)"),
    ("The Mill project aims to compile tensors.", " (which aims to compile tensors)"),
    ("The Milling Kit (MK) provides tools for flour", " (which provides tools for flour)"),
    ("Mill, an Acme project, is a compiler", " (a compiler)"),
    ("Tools for milling", " (Tools for milling)"),
    ("x" * 400, ""),
])
def test_a_project_is_glossed_from_its_description(description, gloss):
    repo = {"type": "repo", "source": "git", "repo": "acme/widgets", "description": description}
    assert work_of([repo, *changes(ADA, ["Add sprocket"])])["summary"].startswith(f"In acme/widgets{gloss}, the work")


def test_topics_come_from_paths_and_subjects_with_evidence():
    extracted = changes(ADA, ["Support FreeIPA sudo rules"], path="plugins/RedfishPower/io_uring.c")
    topics = {topic["text"]: topic for topic in named(records(chain(as_bytes(extracted))), "Ada Okafor")["topics"]}
    assert {"redfish", "freeipa", "sudo", "uring"} <= set(topics) and not {"support", "c"} & set(topics)
    assert topics["redfish"]["evidence"][0]["path"] == "plugins/RedfishPower/io_uring.c"
    assert "path" not in topics["sudo"]["evidence"][0] and topics["sudo"]["strength"] < topics["redfish"]["strength"]


def test_topics_are_bounded_and_keep_the_strongest():
    extracted = changes(ADA, [f"Add sprocket{number} to flywheel" for number in range(900)])
    topics = named(records(chain(as_bytes(extracted))), "Ada Okafor")["topics"]
    assert len(topics) == 500 and topics[0]["text"] == "flywheel"


@pytest.mark.parametrize("seed", range(5))
def test_any_subjects_give_the_same_true_themes_in_any_order(seed):
    chance = random.Random(seed)
    words = ["eager", "mode", "Sprocket", "io_uring", "GPU", "to", "fix", "Add", "[x]", "a:", "(", "日本語", "é", "`", ",",
             "a.b", "--", "C++", "#1", "::", "and", "This", "feat:", "test_"]
    subjects = [" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in range(80)]
    extracted = changes(ADA, subjects[:50]) + changes(IVO, subjects[50:], first=100)
    once = chain(as_bytes(extracted))
    assert chain(as_bytes(chance.sample(extracted * 2, len(extracted) * 2))) == once
    for person in records(once):
        themes = person["contributions"][0]["themes"]
        assert 2 <= len(themes) <= 5
        for theme in themes:
            letters = [c for c in theme["text"].lower() if c.isalnum()]
            assert all("".join(letters) in "".join(c for c in cited["subject"].lower() if c.isalnum())
                       for cited in theme["evidence"])


def test_forgetting_someone_leaves_no_piece_of_their_handle(tmp_path, mill):
    repo = Repository(tmp_path / "acme+mill")
    repo.commit(author="Vera Lindqvist <12+quorvax-zelmir@users.noreply.github.com>")
    for number in range(3):
        repo.commit({f"part{number}.py": code(f"a{number}")}, "Add the quorvax-zelmir sprocket")
    mill.run(repo.path)
    assert "zelmir" in texts(named(mill.lines("profiles.ndjson"), "Ada Okafor")["topics"])
    mill.skillmill("forget", "@quorvax-zelmir")
    assert not files_holding(mill.out, "zelmir") + files_holding(mill.state, "zelmir")
    mill.run(repo.path)
    assert not files_holding(mill.out, "zelmir") + files_holding(mill.state, "zelmir")
    assert b"Ada Okafor" in run("search", "sprocket", mill.out / "latest/profiles.db").stdout
