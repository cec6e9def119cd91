"""Only people get profiles, and each person behind a commit is credited."""
import pytest

from harness import Repository, as_bytes, chain, commit_record, named, profiles, records, run

MARA, IVO, LENA = "Mara Quillon <mara@q.example>", "Ivo Tarn <ivo@t.example>", "Lena Voss <lv@v.example>"
UUID = "6f1c2a34-0b7d-4e10-9a55-2c8d7e6f1a90"
NOREPLY = "@users.noreply.github.com"


def developers(commits, *options):
    """Each commit is an author, or an author and more fields."""
    commits = [(commit, {}) if isinstance(commit, str) else commit for commit in commits]
    extracted = [commit_record(number, author, **more) for number, (author, more) in enumerate(commits)]
    return records(chain(as_bytes(extracted), last="dedupe", dedupe=options))


def names(people):
    return sorted(person.get("name", "") for person in people)


def credits(repository):
    """By name: authored and co-authored commits."""
    people = profiles(repository.path)
    assert len(set(names(people))) == len(people)
    return {person["name"]: tuple(person["contributions"][0].get(key, 0) for key in ("commits", "coauthored"))
            for person in people}


@pytest.fixture
def repository(tmp_path):
    repository = Repository(tmp_path / "app")
    for author in (MARA, IVO):
        repository.commit(author=author)
    return repository


@pytest.mark.parametrize("author", [
    "The Widget Authors <widget@acme.example>", "Ruby Team <r@acme.example>", "Widget Developers <w@acme.example>",
    "Team Widget <w@acme.example>", "Acme, Inc. <oss@acme.example>", "Acme Widgets, Inc. <oss@acme.example>",
    f"widget-maintainers <7+widget-maintainers{NOREPLY}>", "The Widget Project <w@acme.example>",
    f"(no author) <(no author)@{UUID}>", "cvs2svn <>", "convert-repo <convert-repo>", "git perforce import user <a@b>",
    "dev-tools CI <hello@tools.example>",
    "Legacy Importer <li@acme.example>", "Ada Build Service (acme) <>", f"Roll Widget Action <widget{NOREPLY}>",
    "widget-image-updater <w@acme.example>", "Widget Release <w@acme.example>", "Manus <dev-agent@vendor.example>",
    "Zentro <agent@zentro.example>", "Zentro Agent <z@vendor.example>", "root <root@localhost>",
    "root <root@build7.acme.example>", "Your Name <you@example.com>", "unknown <>", "admin <admin@acme.example>",
    "Ubuntu <ubuntu@ip-10-0-0-7.internal>", "unknown <dana@dana-pc.(none)>",
])
def test_no_profile_but_with_keep_bots(author):
    assert names(developers([MARA, author])) == ["Mara Quillon"]
    assert sorted(person.get("bot", False) for person in developers([MARA, author], "--keep-bots")) == [False, True]


@pytest.mark.parametrize("author", [
    "Claude Dupont <claude@d.example>", "Devin Smith <devin@s.example>", "Manus Murphy <manus@m.example>",
    "Manus <manus@m.example>", "Joe Root <root@r.example>", "Xanthe Root <x@r.example>", "Xanthe Service <x@s.example>",
    "Xanthe Talbot <x@t.example>", "Xanthe Jenkins <jenkins@j.example>", "Xanthe Bolt <x@b.example>",
    "Xanthe Vell - Platform Team <x@v.example>", "AgentK <k@k.example>", "john-builds <j@j.example>",
    "Gloria von Thal und Tann <g@t.example>", f"Salt & Pepper <7+saltp{NOREPLY}>", "Tony Vell / Teng Liu <7@l.example>",
    "Garcia Vell, Ana Lucia <a@g.example>", "Xanthe Vell, PhD <x@v.example>", "Xanthe Vell (she/her) <x@v.example>",
    "Xanthe Vell, Research & Development <x@v.example>", "Wei CI <wei@c.example>",
])
def test_look_alikes_are_one_person(author, repository):
    repository.commit(author=author)
    assert sorted(credits(repository).values()) == [(1, 0)] * 3


def test_a_person_who_merges_round_the_clock_is_no_machine():
    merges = [("Jaime <j@j.example>", {"date": f"2024-03-01T{hour % 24:02}:00:00Z", "subject": "Merge pull request"})
              for hour in range(120)]
    assert names(developers(merges)) == ["Jaime"]


def test_a_placeholder_beside_a_personal_address_is_an_alias_and_never_the_name(tmp_path):
    (person,) = developers([MARA] + ["Your Name <mara@q.example>"] * 30)
    assert (person["name"], len(person["aliases"])) == ("Mara Quillon", 2)
    alone = ["unknown <zorblat@z.example>", f"root <7+quill7{NOREPLY}>", "Your Name <me@tarn.example>"]
    assert names(developers(alone)) == ["", "quill7", "zorblat"]
    (tmp_path / "overrides").write_text("person: root <root@localhost>\n")
    assert len(developers(["root <root@localhost>"], "--overrides", tmp_path / "overrides")) == 1


@pytest.mark.parametrize("line", [
    "Mara Quillon and Ivo Tarn <pair+mara+ivo@acme.example>", "Ivo Tarn & Mara Quillon <mara@q.example>",
    "Mara Quillon + Ivo Tarn <>", "Mara Quillon, Ivo Tarn <pair@acme.example>", "Mara and Ivo <pair@acme.example>",
    "Mara Quillon/Ivo Tarn <mara@q.example, ivo@t.example>", f"Mara Quillon and Ivo Tarn <7+mq7{NOREPLY}>",
    "Mara Quillon, Ivo Tarn and others <pair@acme.example>",
])
def test_both_of_a_pair_are_credited(line, repository):
    repository.commit(author=line)
    assert credits(repository) == {"Mara Quillon": (1, 1), "Ivo Tarn": (1, 1)}


def test_someone_known_only_from_a_list_of_authors_is_credited_with_its_skills(repository):
    repository.commit({"sum.py": "".join(f"total{line} = {line}\n" for line in range(60))},
                      author="Mara Quillon, Ivo Tarn, and Lena Voss <mob@acme.example>")
    assert credits(repository) == {"Mara Quillon": (1, 1), "Ivo Tarn": (1, 1), "Lena Voss": (0, 1)}
    assert "python" in [skill["id"] for skill in named(profiles(repository.path), "Lena Voss")["skills"]]


def test_initials_are_no_title(repository):
    repository.commit(author="JR Vell <v@v.example>")
    repository.commit(author="JR Vell and Ivo Tarn <pair@acme.example>")
    assert credits(repository)["JR Vell"] == (1, 1)


def test_a_given_name_that_two_people_have_credits_neither(repository):
    repository.commit(author="Ivo Barn <ivo@b.example>")
    repository.commit(author="Mara and Ivo <pair@acme.example>")
    assert credits(repository) == {"Mara Quillon": (1, 1), "Ivo Tarn": (1, 0), "Ivo Barn": (1, 0)}


@pytest.mark.parametrize("line", [
    f"ORIGINAL_AUTHOR={LENA}", "ORIGINAL_AUTHOR=Lena Voss lv@v.example", f"Original-Author: {LENA}",
    f"{'4f' * 20} by {LENA}:",
])
def test_a_sync_tool_credits_whom_it_names_and_a_person_does_not(line, repository):
    repository.commit(message=f"Quote\n\n{line}", author=MARA)
    assert "Lena Voss" not in credits(repository)
    repository.commit(message=f"Import\n\n{line}\nAuthor: Otto Vell <o@q.example>", author="Widget Team <w@a.example>")
    assert credits(repository) == {"Mara Quillon": (2, 0), "Ivo Tarn": (1, 0), "Lena Voss": (0, 1)}


@pytest.mark.parametrize("user", ["mquillon", "mara", "mara@q.example", "mara.quillon"])
def test_the_user_of_a_converted_history_is_their_later_self(user):
    converted = f"{user} <{user}@{UUID}>", {"date": "2009-03-01T10:00:00+00:00"}
    assert names(developers([converted, MARA, IVO])) == ["Ivo Tarn", "Mara Quillon"]


def test_a_converted_user_with_a_common_name_is_not_handed_to_a_namesake():
    assert names(developers([f"david <david@{UUID}>", "David Vell <dv@v.example>"])) == ["David Vell", "david"]


@pytest.mark.parametrize("spellings, people", [
    ("Joe Jo", 2), ("Sue Su", 2), ("Jae Ja", 2), ("Michael Michal", 2), ("Rafael Rafal", 2),
    ("Jörg Joerg", 1), ("Jörg Jorg", 1), ("Joerg Jorg Jörg", 1), ("Søren Soeren", 1), ("Håkon Haakon", 1),
])
def test_two_letters_stand_for_one_only_if_it_is_an_umlaut(spellings, people):
    authors = [f"{given} Tarnwick <u{number}@h{number}.example>" for number, given in enumerate(spellings.split())]
    assert len(developers(authors)) == people


def test_the_limits_on_trailers_are_named(repository):
    many = "".join(f"Co-authored-by: P{number} Vell <p{number}@v.example>\n" for number in range(503))
    commit = repository.commit(message=f"Add\n\n{many}")
    repository.commit(message=f"Add\n\nReviewed-by: {'x' * 300} <x@v.example>")
    result = run("extract", repository.path)
    assert sum(record.get("role") == "coauthor" for record in records(result.stdout)) == 500
    assert f"commit {commit}: co-authors and reviewers past the limit of 500 are left out: 3" in result.message
    assert "trailers longer than the limit of 300 bytes are left out: 1" in result.message


def signed(author, signer, times):
    name, email = signer.rstrip(">").split(" <")
    return [(author, {"signer": {"name": name, "email": email}})] * times


@pytest.mark.parametrize("commits", [
    signed("zorblat <z@z.example>", MARA, 9) + signed("zorblat <z@z.example>", IVO, 1),
    signed("zorblat <z@z.example>", MARA, 2) + signed("zorblat <z@z.example>", "Mara Quillon <m@old.example>", 2),
    signed("Mara191 <z@z.example>", MARA, 2) + ["Mara191 <z@z.example>"] * 9,
])
def test_sign_offs_tie_a_handle_to_a_name(commits):
    assert names(developers([MARA, IVO] + commits)) == ["Ivo Tarn", "Mara Quillon"]


@pytest.mark.parametrize("commits", [
    signed("zorblat <z@z.example>", MARA, 2),
    signed("zorblat <z@z.example>", MARA, 4) + ["zorblat <z@z.example>"] * 9,
    signed("zorblat <z@z.example>", MARA, 9) + signed("wumpus <w@w.example>", MARA, 1),
    signed("zorblat <z@z.example>", MARA, 9) + signed("wumpus <w@w.example>", MARA, 9),
    signed(LENA, MARA, 9),
])
def test_carrying_patches_joins_nobody(commits):
    assert all(len(person["aliases"]) == 1 for person in developers([MARA] + commits))


@pytest.mark.parametrize("short, full, people", [
    ("Mara <mquillon88@z.example>", "Mara Quillon", 1), ("Mika <m.quillon_x@z.example>", "Mara Quillon", 2),
    ("mquillon <z@z.example>", "Mara Quillonet", 1), ("Pat <psmith88@z.example>", "Pat Smith", 2),
    ("quillone <z@z.example>", "Mara Quillonet", 1),
])
def test_a_handle_supplies_the_rest_of_a_short_name(short, full, people):
    assert len(developers([short, f"{full} <q@q.example>"])) == people


@pytest.mark.parametrize("mailbox, people", [("mxq", 1), ("mara", 2), ("admin", 2)])
def test_a_given_name_and_a_telling_mailbox_link(mailbox, people):
    assert len(developers([f"Mara <{mailbox}@z.example>", f"Mara Quillon <{mailbox}@q.example>"])) == people
