"""The few skills that describe a person."""
from harness import as_bytes, chain, commit_record, records, run, skills_of

ADA = "Ada Okafor <ada@okafor.example>"


def changed(path, language, *imports, lines=60):
    return {"path": path, "language": language, "added": lines, "deleted": 0, "status": "added",
            "imports": list(imports)}


def commits(*batches):
    """Each batch is a number of commits, and then the files that each changes."""
    changes = [files for count, *files in batches for _ in range(count)]
    return [commit_record(number, ADA, date=f"2024-{number % 12 + 1:02}-10T10:00:00Z", files=files)
            for number, files in enumerate(changes)]


def profile(extracted, **arguments):
    (person,) = records(chain(as_bytes(extracted), **arguments))
    assert set(person.get("top_skills", [])) <= set(skills_of(person))
    return person


def claiming(*skills):
    return {"type": "person", "source": "csv", "actor": {"name": "Ada Okafor", "email": "ada@okafor.example"},
            "skills": [{"name": name} for name in skills]}


def test_a_field_gives_way_to_the_skill_that_it_came_from():
    person = profile(commits((20, changed("lib/stablehlo/Lower.cpp", "C++", "c:mlir/IR/Builders.h"))))
    assert person["top_skills"] == ["cpp", "stablehlo", "mlir"]
    assert {"compilers", "ml-compilers"} <= set(skills_of(person))


def test_a_field_stands_where_nothing_narrower_does():
    assert "compilers" in profile(commits((20, changed("src/compiler/emit.rs", "Rust"))))["top_skills"]


def test_a_field_does_not_stand_in_for_housekeeping():
    person = profile(commits((20, changed("shop/cart.py", "Python", "pypi:sentry_sdk"))))
    assert person["top_skills"] == ["python"] and "observability" in skills_of(person)


def test_one_of_near_synonyms_is_shown():
    code = changed("src/Orders.java", "Java", "maven:org.springframework.boot.SpringApplication",
                   "maven:org.springframework.web.bind.annotation.GetMapping")
    assert profile(commits((12, code, changed("site/main.scss", "SCSS"))))["top_skills"] == [
        "java", "css", "spring-boot"]


def test_housekeeping_and_umbrellas_are_left_out():
    code = changed("src/cart.ts", "TypeScript", "npm:rimraf", "npm:lodash", "npm:react", "npm:node:path")
    work = commits((20, code), (20, changed(".eslintrc.json", "JSON"), changed(".npmrc", "NPM Config")))
    person = profile([{**commit, "subject": "Refactor the cart"} for commit in work])
    assert person["top_skills"] == ["typescript", "react"]
    assert {"npm:rimraf", "eslint", "refactoring", "frontend-development"} <= set(skills_of(person))


def test_a_sliver_is_left_out():
    person = profile(commits((60, changed("shop/cart.py", "Python")), (1, changed("shop/kafka/feed.go", "Go"))))
    assert person["top_skills"] == ["python"] and "kafka" in skills_of(person)


def test_supporting_work_describes_only_those_who_mostly_do_it():
    code, build = changed("src/pool.c", "C"), changed("CMakeLists.txt", "CMake")
    assert profile(commits((30, code), (5, build)))["top_skills"] == ["c"]
    assert "cmake" in profile(commits((5, code), (30, build)))["top_skills"]


def test_one_small_commit_gets_its_language():
    assert profile(commits((1, changed("shop/cart.py", "Python", "pypi:redis", lines=1))))["top_skills"] == ["python"]


def test_a_writers_one_fix_is_not_their_language():
    person = profile(commits((20, changed("README.md", "Markdown")), (1, changed("src/pool.c", "C", lines=2))))
    assert person["top_skills"] == ["technical-writing"] and "c" in skills_of(person)


def test_one_page_makes_a_writer_but_one_typo_does_not():
    assert profile(commits((1, changed("README.md", "Markdown"))))["top_skills"] == ["technical-writing"]
    assert "top_skills" not in profile(commits((1, changed("README.md", "Markdown", lines=1))))


def test_localization_describes_translators_and_not_developers_who_also_translate():
    code, text = changed("src/pool.c", "C"), changed("po/de.po", "Gettext Catalog")
    assert profile(commits((30, code), (8, text)))["top_skills"] == ["c"]
    assert profile(commits((1, text)))["top_skills"] == ["localization"]


def test_there_are_at_most_ten_and_the_strongest_leads():
    names = "kafka redis mysql django celery graphql grpc docker terraform pandas numpy keycloak".split()
    person = profile(commits(*[(8 + place, changed(f"{name}/main.py", "Python")) for place, name in enumerate(names)]))
    assert len(person["top_skills"]) == 10 and person["top_skills"][:2] == ["python", "keycloak"]


def test_claims_stand_in_for_work_that_cannot_be_seen():
    claims = claiming("Kubernetes", "Git", "Beekeeping", "Go")
    assert profile([claims])["top_skills"] == ["kubernetes", "tag:beekeeping", "go"]
    assert profile([claiming("Git")])["top_skills"] == ["git"]
    code = changed("shop/cart.py", "Python")
    assert profile([claims, *commits((1, code))])["top_skills"] == ["python", "kubernetes", "tag:beekeeping", "go"]
    assert profile([claims, *commits((30, code))])["top_skills"] == ["python"]


def test_a_topic_of_the_repository_is_not_enough():
    head = {"type": "repo", "source": "github", "repo": "acme/widgets", "topics": ["kubernetes"]}
    person = profile([head, *commits((20, changed("shop/cart.py", "Python")))])
    assert person["top_skills"] == ["python"] and "kubernetes" in skills_of(person)


def test_a_user_says_what_a_skill_is_worth(tmp_path):
    work, options = commits((20, changed("kafka/feed.py", "Python"))), ["--vocab", tmp_path]
    (tmp_path / "skill-worth.tsv").write_text("kind\tskills\neveryday\tkafka\n")
    assert profile(work, score=options)["top_skills"] == ["python"]
    (tmp_path / "skill-worth.tsv").write_text("kind\tskills\neveryday\tkafkaa\n")
    failed = run("score", *options, stdin=chain(as_bytes(work), last="enrich"), expect=1)
    assert "skill-worth.tsv:2: unknown skill 'kafkaa'" in failed.message
