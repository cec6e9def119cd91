"""Skills, scores, roles and summaries."""
import csv
import re

import pytest

from harness import FIXTURES, ROOT, as_bytes, chain, commit_record, named, profiles, records, run, skills_of

ADA = "Ada Okafor <ada@okafor.example>"
CODE = "".join(f"value_{number} = {number}\n" for number in range(50))


def scored(extracted, **arguments):
    return records(chain(as_bytes(extracted), **arguments))


def steady(months, commits_a_month, who=ADA, first=0, until=2025 * 12, **change):
    return [
        commit_record(
            first + month * 100 + day, who, date=f"{month // 12}-{month % 12 + 1:02}-{day + 1:02}T10:00:00Z", **change
        )
        for month in range(until - months, until)
        for day in range(commits_a_month)
    ]


def c_skill(extracted):
    """In a repository that is vouched for, so that the whole scale is open."""
    widgets = {"type": "repo", "source": "git", "repo": "acme/widgets"}
    return skills_of(named(scored([widgets, *extracted], normalize=["--vouch", "acme"]), "Ada Okafor"))["c"]


def test_the_scale_is_fixed():
    assert [c_skill(steady(1, 1, lines=lines))["score"] for lines in (1, 40, 650000)] == [1, 2, 2]
    assert c_skill(steady(12, 4))["score"] == 6
    assert c_skill(steady(48, 20))["score"] == 10
    alone, in_company = c_skill(steady(12, 4)), c_skill(
        steady(12, 4) + steady(40, 9, "Ivo Tarn <i@t.example>", 50, repo="b/b")
    )
    assert (alone.pop("percentile"), in_company.pop("percentile")) == (100, 50) and alone == in_company


def test_sustained_recent_focused_work_is_strongest():
    def strength(extracted):
        return c_skill(extracted)["strength"]

    assert strength(steady(12, 2)) > 2 * strength(steady(1, 24))
    assert strength(steady(12, 2)) > 3 * strength(steady(12, 2, until=2015 * 12)) > 0
    sweep = [{"path": f"f{number}.c", "language": "C", "added": 1, "deleted": 1} for number in range(300)]
    assert strength(steady(1, 1, files=sweep)) < strength(steady(1, 1, lines=10)) / 5


def test_thin_evidence_and_the_arithmetic_are_shown():
    thin, solid = c_skill(steady(1, 2)), c_skill(steady(30, 2))
    assert thin["thin"] and "thin" not in solid
    assert sum(year["strength"] for year in solid["years"]) == pytest.approx(solid["strength"], abs=0.03)
    assert [(item["repo"], item["date"][:7], item["why"]) for item in solid["evidence"]][0] == (
        "acme/widgets",
        "2024-12",
        "file src/main.c",
    )


def test_a_typo_among_thirty_imports_earns_far_less_than_writing_the_code(repo):
    text = "import torch\n" + "".join(f"import package{number}\n" for number in range(30)) + CODE
    repo.commit({"model.py": text + "teh = 1\n"})
    repo.commit({"model.py": text + "the = 1\n"}, author="Ivo Tarn <i@t.example>")
    ada, ivo = (skills_of(named(profiles(repo.path), name)) for name in ("Ada Okafor", "Ivo Tarn"))
    assert 0 < ivo["python"]["strength"] < ada["python"]["strength"] / 5 and ivo["python"]["score"] == 1


def test_open_skills_are_third_party_packages_only(repo):
    repo.commit(
        {
            "shop/cart.py": "import os, sys\nimport shop.tax\nimport helpers\nimport zorblat_kit\nimport numpy\n"
            + CODE,
            "helpers.py": "",
            "A.java": "import io.zorb.Widget;\nimport java.util.List;\n" + CODE,
            "web/a.js": "import fs from 'node:fs';\nimport pad from 'left-pad/x';\n" + CODE,
        }
    )
    skills = skills_of(profiles(repo.path)[0])
    assert sorted(skill["id"] for skill in skills.values() if not skill["curated"]) == [
        "maven:io.zorb",
        "npm:left-pad",
        "pypi:zorblat-kit",
    ]
    assert skills["numpy"]["evidence"][0]["why"] == "import numpy in shop/cart.py"


def test_ordinary_words_need_context(repo):
    repo.commit({"forge/metal/spring.c": CODE, "express_flask.c": CODE}, "Make it go, and react swiftly at 12ec2d3f")
    assert list(skills_of(profiles(repo.path)[0])) == ["c"]
    repo.commit({"forge/vulkan/SPIRVTarget.c": CODE})
    skills = skills_of(profiles(repo.path)[0])
    assert {"metal", "vulkan", "spir-v"} <= set(skills) and skills["gpu-programming"]["evidence"][0]["why"].count(
        ": path forge/"
    )


def test_a_folder_named_for_a_skill_needs_its_field_around_it(repo):
    repo.commit({"lib/adc/bus.c": CODE, "src/com/x.c": CODE})
    assert "adc" not in skills_of(profiles(repo.path)[0])
    repo.commit({"boards/stm32/start.c": CODE})
    assert "adc" in skills_of(profiles(repo.path)[0])


def test_a_folder_detector_needs_the_whole_name():
    def found(path):
        return "audio-processing" in skills_of(scored(steady(1, 1, path=path))[0])

    assert found("src/Audio/mix.c") and not found("src/audio.c") and not found("audio_less/mix.c")


def in_repository(name, commits, **facts):
    head = {"type": "repo", "source": "git", "repo": name, **facts}
    return scored([head] + [{**commit, "repo": name} for commit in commits])[0]


def test_a_repository_named_for_a_skill_credits_its_code_only():
    code, workflow = steady(1, 1), steady(1, 1, path="ci/build.sh", language="Shell")
    skills = skills_of(in_repository("acme/vulkan-layers", code))
    assert skills["vulkan"]["evidence"][0]["why"] == "the repository's name, for src/main.c"
    assert skills["vulkan"]["strength"] < skills["c"]["strength"] / 2
    assert "vulkan" not in skills_of(in_repository("acme/vulkan-layers", workflow))
    assert list(skills_of(in_repository("acme/flask", code))) == ["c"]
    assert "flask" in skills_of(in_repository("acme/flask", code, modules=["pypi:flask"]))
    assert list(skills_of(in_repository("acme/rust", code, uses=["lang:Rust"]))) == ["c"]


@pytest.mark.parametrize("path, language, uses, role", [
    ("src/pandoc/Reader.hs", "Haskell", [], "Back-end Developer"),
    ("src/bevy/player.rs", "Rust", ["cargo:bevy"], "Game Developer"),
    ("src/websocket.c", "C", [], "Systems Developer"),
    ("kernel/Planner.java", "Java", [], "Back-end Developer"),
    ("src/cart.js", "JavaScript", ["pypi:django"], "Front-end Developer"),
    ("src/cart.js", "JavaScript", ["npm:express"], "Back-end Developer"),
])
def test_the_role_of_program_code(path, language, uses, role):
    assert in_repository("acme/widgets", steady(2, 2, path=path, language=language), uses=uses)["roles"] == [role]


@pytest.mark.parametrize("path, language, areas", [
    ("app/src/main/java/org/acme/billing/Tax.java", "Java", ["billing"]),
    ("src/replication.c", "C", ["replication"]),
    ("tests/replication.c", "C", None),
    ("README.md", "Markdown", None),
])
def test_areas(path, language, areas):
    assert scored(steady(1, 1, path=path, language=language))[0]["contributions"][0].get("areas") == areas


def test_a_summary_names_telling_skills_and_not_everyday_ones():
    tests = steady(9, 1, first=50, path="src/queue_test.go", language="Go")
    ada = scored(steady(9, 2, path="src/vulkan/queue.c") + tests)[0]
    assert "software-testing" in skills_of(ada)
    for summary in (ada["summary"], ada["contributions"][0]["summary"]):
        assert "Vulkan" in summary and "testing" not in summary and "GPU" not in summary


def test_a_standard_header_that_was_already_there_says_little():
    def strength(skill, module):
        file = {"path": "a.c", "language": "C", "added": 40, "deleted": 0, "imports": [module]}
        return skills_of(scored(steady(6, 1, files=[file]))[0])[skill]["strength"]

    assert strength("socket-programming", "c:sys/socket") < strength("zlib", "c:zlib.h") / 4


def test_namespaces_and_versions_are_no_packages(repo):
    repo.commit({
        "A.java": "import android.content.Intent;\nimport org.junit.Test;\nimport io.zorb.Widget;\n" + CODE,
        "B.scala": "import testImplicits._\n" + CODE,
        "c.pl": "use strict;\nuse 5.008;\n" + CODE,
        "d.ex": "import RouterHelper\n" + CODE,
        "router_helper.exs": "",
    })
    skills = skills_of(profiles(repo.path)[0])
    assert [skill for skill in skills if ":" in skill] == ["maven:io.zorb"] and {"android", "junit"} <= set(skills)


def test_a_shared_extension_gives_a_rare_language_only_by_content(repo):
    repo.commit({"docs/verbose.d": "Long: verbose\nHelp: Talk more\n" * 9, "release.sig": "iQEzBAABCAAdFiEE\n" * 9,
                 "apa.csl": '<?xml version="1.0"?>\n' + "<a/>\n" * 9, "hosts/example.com": "listen 80;\n" * 9})
    assert not any(skill.get("category") == "language" for skill in profiles(repo.path)[0]["skills"])
    repo.commit({"app.d": "import std.stdio;\n" + CODE})
    assert "d" in skills_of(profiles(repo.path)[0])


def test_topics_earn_a_bounded_share_and_stars_a_bounded_weight():
    facts = {
        "type": "repo",
        "source": "github",
        "repo": "acme/widgets",
        "topics": ["k8s", "shop-floor"],
        "stars": 10**9,
    }
    skills = skills_of(scored([facts] + steady(48, 20))[0])
    assert (skills["kubernetes"]["score"], skills["tag:shop-floor"]["curated"], skills["kubernetes"]["thin"]) == (
        4,
        False,
        True,
    )
    assert 1 < skills["c"]["strength"] / c_skill(steady(48, 20))["strength"] <= 1.2


def test_a_claim_never_raises_a_score():
    claim = {
        "type": "person",
        "source": "page",
        "actor": {"name": "Ada Okafor"},
        "contributions": [{"repo": "acme/widgets", "commits": 99, "reviews": 7}],
        "skills": [
            {"name": "c-language", "score": 10},
            {"name": "cprogramming-language", "score": 9},
            {"name": "Rust", "score": 10},
        ],
        "positions": [
            {"company": "A", "start": "2015-01", "end": "2019-12"},
            {"company": "B", "start": "2018-01", "end": "2020-12"},
        ],
    }
    (ada,) = scored([claim] + steady(1, 1))
    assert [(skill["id"], skill["basis"], skill["score"], skill["claimed_score"]) for skill in ada["skills"]] == [
        ("c", "observed", 2, 10),
        ("rust", "claimed", 10, 10),
    ]
    contribution = ada["contributions"][0]
    assert (contribution["commits"], contribution["reviews"], ada["years_employed"]) == (99, 7, 6)
    (ada,) = scored([{"type": "repo", "source": "git", "repo": "acme/widgets"}, claim] + steady(1, 1))
    assert (ada["contributions"][0]["commits"], ada["contributions"][0]["claimed_fields"]) == (1, ["reviews"])


def test_the_example_repository(tmp_path):
    run(FIXTURES / "make-repository.sh", tmp_path / "example.git")
    people = profiles(tmp_path / "example.git", extract=["--until", "2025-01-31"])
    assert {person["name"]: (person["roles"][0], [badge["id"] for badge in person["badges"]]) for person in people} == {
        "Ada Okafor": ("Back-end Developer", ["rockstar"]),
        "Mara Quillon": ("Front-end Developer", []),
        "Ivo Tarn": ("DevOps Engineer", []),
        "Zoë Brändli": ("Technical Writer", []),
    }
    ada = named(people, "Ada Okafor")
    assert "Python" in ada["summary"] and "queries" in ada["contributions"][0]["summary"]
    assert not any(re.search(r"\b(he|she|his|her|they|expert)\b", person["summary"], re.I) for person in people)


def test_censuses_of_parts_add_up(tmp_path):
    extracted = [
        commit for number in range(6) for commit in steady(number + 1, 1, f"P{number} <p{number}@x.example>", number)
    ]
    enriched = chain(as_bytes(extracted), last="enrich").splitlines(True)
    parts = [b"".join(enriched[:2]), b"".join(enriched[2:])]
    census = b"".join(run("score", "--as-of", "2025-01-31", "--step", "census", stdin=part).stdout for part in parts)
    assert len(records(census)) == 2
    (tmp_path / "census").write_bytes(census)
    assert b"".join(
        run("score", "--as-of", "2025-01-31", "--census", tmp_path / "census", stdin=part).stdout for part in parts
    ) == chain(as_bytes(extracted))


def test_a_users_vocabulary(tmp_path):
    rows = "".join(f"tool-{number}\tTool {number}\ttool\t\t\tword:zz{number}q\n" for number in range(65000))
    header = "id\tname\tcategory\tparents\taliases\tdetectors\n"
    (tmp_path / "skills.tsv").write_text(
        header + rows + "ledgerline\tLedgerLine\tbackend\tdatabases\t\tpath:ledgerline\n"
    )
    options = ["--vocab", tmp_path]
    skills = skills_of(
        scored(steady(1, 1, path="LedgerLine/zz64999q.c"), normalize=options, enrich=options, score=options)[0]
    )
    assert skills["ledgerline"]["name"] == "LedgerLine" and {"tool-64999", "databases"} <= set(skills)
    for row, problem in (
        ("a\tA\ttool\ta\t\t", "its own ancestor"),
        ("a\tA\ttool\tb-c\t\t", "unknown parent"),
        ("a\tA\ttool\t\t\twrod:x", "unknown kind of detector"),
        ("a\tZz\ttool\t\t\t\nb\tzZ\ttool\t\t\t", "already names"),
    ):
        (tmp_path / "skills.tsv").write_text(header + row)
        assert re.search(rf"skills.tsv:\d: .*{problem}", run("normalize", *options, expect=1).message)


def table(path):
    return list(
        csv.DictReader(
            (line for line in path.read_text().splitlines() if not line.startswith("#")),
            delimiter="\t",
            quoting=csv.QUOTE_NONE,
        )
    )


def test_no_detector_is_dead():
    """Loading refuses clashes and cycles. Here each detector is given something that it should fire on."""
    skills = [row for path in sorted((ROOT / "schemas/skills").glob("*.tsv")) for row in table(path)]
    assert len(skills) >= 2000 and len(table(ROOT / "schemas/languages.tsv")) >= 300
    rules, commits = [], []
    for skill in skills:
        for detector in filter(None, skill["detectors"].split(",")):
            kind, value = detector.split(":", 1)
            file = {"path": "qq.qq", "language": "C", "added": 50, "deleted": 0, "status": "added"}
            subject = value if kind == "subject" else "Qq"
            if kind == "lang":
                file["language"] = value
            elif kind == "file":
                file["path"] = (
                    re.sub(r"\[(.)[^]]*\]", r"\1", value).replace("**", "qq").replace("*", "qq").replace("?", "q")
                )
            elif kind in ("word", "path", "folder"):
                file["path"] = value.replace(" ", "_") + "/qq.qq"
            elif kind not in ("subject", "weak", "near"):
                file["imports"] = [detector.rstrip("*")]
            if kind not in ("weak", "near"):
                rules.append((skill["id"], detector))
                commits.append({**commit_record(len(commits), ADA), "files": [file], "subject": subject})
    works = run("normalize", stdin=commits).stdout.decode().splitlines()
    assert [rule for rule, work in zip(rules, works) if f'"id":"{rule[0]}"' not in work] == []
