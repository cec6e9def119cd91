"""Whose job a file, a commit and a career is."""
import pytest

from harness import as_bytes, chain, commit_record, profiles, records, run

ADA = "Ada Okafor <ada@okafor.example>"
BACK, FRONT, DEVOPS, MOBILE = "Back-end Developer", "Front-end Developer", "DevOps Engineer", "Mobile Developer"


def changed(path, language, *imports, lines=60):
    return {"path": path, "language": language, "added": lines, "deleted": 0, "imports": list(imports)}


def roles(*batches, **facts):
    """Each batch is a number of commits, and then the files that each changes. `facts` describe the repository."""
    changes = [files for count, *files in batches for _ in range(count)]
    head = {"type": "repo", "source": "git", "repo": "acme/widgets", **facts}
    work = [commit_record(number, ADA, files=files) for number, files in enumerate(changes)]
    (person,) = records(chain(as_bytes([head, *work])))
    assert person.get("roles") == person["contributions"][0].get("roles")
    return person.get("roles")


@pytest.mark.parametrize("path, language, facts, role", [
    ("app/lib/tax.rb", "Ruby", {"uses": ["gem:rails"]}, BACK),
    ("shop/tax.py", "Python", {"uses": ["pypi:django", "pypi:numpy", "pypi:pandas"], "modules": ["pypi:shop"]}, BACK),
    ("app/Auth/Login.php", "PHP", {"uses": ["composer:laravel/framework"]}, BACK),
    ("db/0042_orders.sql", "SQL", {"uses": ["maven:org.springframework.boot:spring-boot-starter-web"]}, BACK),
    ("src/WebUI/Filters/Errors.cs", "C#", {}, BACK),
    ("src/WebUI/cart.ts", "TypeScript", {"uses": ["npm:express"]}, FRONT),
    ("server/cart.js", "JavaScript", {"uses": ["npm:vue"]}, BACK),
    ("src/cart.ts", "TypeScript", {"uses": ["npm:react", "npm:react-native"]}, MOBILE),
    ("core/Dates.java", "Java", {"uses": ["maven:androidx.core:core-ktx"]}, MOBILE),
    ("core/Dates.kt", "Kotlin", {"folders": ["res", "drawable"]}, MOBILE),
    ("Model/Dates.swift", "Swift", {}, MOBILE),
    ("Model/Paths.mm", "Objective-C++", {}, MOBILE),
    ("lib/dates.dart", "Dart", {"uses": ["pub:flutter"]}, MOBILE),
    ("Core/Dates.cs", "C#", {"uses": ["nuget:Avalonia"]}, "Desktop Developer"),
    ("core/Rat.java", "Java", {"uses": ["maven:com.badlogicgames.gdx:gdx"], "folders": ["drawable"]}, "Game Developer"),
    ("library/facts.py", "Python", {"description": "An Ansible collection for mail servers."}, DEVOPS),
    ("optics/lens.py", "Python", {"uses": ["pypi:numpy", "pypi:scipy"], "modules": ["pypi:optics"]},
     "Scientific Developer"),
    ("train/loop.py", "Python", {"uses": ["pypi:torch", "pypi:transformers", "pypi:numpy"]}, "ML Engineer"),
    ("priors.ipynb", "Python", {"description": "Bayesian methods.", "uses": ["pypi:scipy"]}, "Data Scientist"),
    ("scripts/ship.py", "Python", {"folders": ["widgets", "dialogs", "fastlane", "mipmap-xxhdpi"]}, DEVOPS),
    ("Jenkinsfile", "Groovy", {"uses": ["maven:org.springframework.boot:spring-boot-starter-web"]}, DEVOPS),
    ("R/join.R", "R", {}, "Data Scientist"),
    ("src/scope.rs", "Rust", {"description": "A small programming language."}, "Compiler Engineer"),
    ("send.go", "Go", {"description": "A mail library for the Go programming language."}, "Library Developer"),
    ("Model/Dates.swift", "Swift", {"description": "A calendar for macOS."}, "Desktop Developer"),
    ("src/proc.c", "C", {"description": "An operating system.", "folders": ["kernel"]}, "Kernel Developer"),
    ("src/queue.c", "C", {"folders": ["bsp", "stm32"]}, "Embedded Developer"),
    ("tree/page.go", "Go", {"description": "An embedded key/value store."}, "Database Engineer"),
    ("dates/parse.py", "Python", {"modules": ["pypi:dates"]}, "Library Developer"),
    ("src/walk.rs", "Rust", {"uses": ["cargo:clap"], "modules": ["cargo:widgets"]}, "Tools Developer"),
    ("tools/plot.py", "Python", {"uses": ["lang:C", "lang:Makefile"], "folders": ["include"]}, "Systems Developer"),
    ("po/sv.po", "Gettext Catalog", {}, "Translator"),
])
def test_what_the_repository_is_tells_whose_job_plain_code_is(path, language, facts, role):
    assert roles((3, changed(path, language)), **facts) == [role]


@pytest.mark.parametrize("path, language, module, role", [
    ("app/Feed.kt", "Kotlin", "maven:android.os.Bundle", MOBILE),
    ("rank/model.py", "Python", "pypi:torch", "ML Engineer"),
    ("study.ipynb", "Jupyter Notebook", "pypi:pandas", "Data Scientist"),
    ("jobs/daily.py", "Python", "pypi:airflow", "Data Engineer"),
    ("flows/cart.ts", "TypeScript", "npm:@playwright/test", "QA Engineer"),
    ("shop/tokens.py", "Python", "pypi:jwt", BACK),
    ("shop/images.py", "Python", "pypi:docker", BACK),
])
def test_only_a_framework_that_defines_a_job_overrules_the_repository(path, language, module, role):
    assert roles((3, changed(path, language, module)), uses=["pypi:django"]) == [role]


def test_a_guess_follows_the_persons_other_files():
    plain, window = changed("Model/Dates.swift", "Swift"), changed("Panel.swift", "Swift", "swift:AppKit")
    assert roles((9, plain), (3, window)) == ["Desktop Developer"]
    assert roles((9, plain), (1, window)) == [MOBILE]


def test_a_server_takes_no_role_from_the_deployment_and_pages_around_it():
    around = {"folders": ["playbooks", "inventory"], "uses": ["lang:Go", "lang:Shell", "lang:TSX", "npm:react"]}
    assert roles((3, changed("feed/parse.go", "Go")), **around) == [BACK]


CODE, MANUAL = changed("shop/cart.go", "Go"), changed("docs/cart.md", "Markdown")
BUILD, WORKFLOW = changed("Makefile", "Makefile"), changed(".github/workflows/ci.yml", "YAML")


def test_what_comes_with_code_is_part_of_that_work():
    assert roles((5, CODE, MANUAL, BUILD, WORKFLOW, changed("shop/cart_test.go", "Go"))) == [BACK]
    assert roles((5, changed("main.tf", "HCL", lines=8), changed("README.md", "Markdown"))) == [DEVOPS]


@pytest.mark.parametrize("file, role", [(MANUAL, "Technical Writer"), (BUILD, "Build Engineer"), (WORKFLOW, DEVOPS)])
def test_supporting_work_leads_only_when_it_is_most_of_the_job(file, role):
    assert roles((10, CODE), (5, file)) == [BACK]
    assert roles((10, CODE), (15, file)) == [BACK, role]
    assert roles((1, CODE), (30, file)) == [role]


def test_tests_alone_are_still_a_developers_work():
    assert roles((9, changed("Shop.UnitTests/Cart.cs", "C#"))) == [BACK, "QA Engineer"]


def test_a_change_log_is_nobodys_job():
    assert roles((9, changed("CHANGELOG.md", "Markdown"))) is None


def test_choosing_libraries_is_the_projects_own_work(repo):
    dependency = "<dependency><groupId>org.springframework.boot</groupId><artifactId>part{}</artifactId></dependency>\n"
    for count in range(1, 4):
        repo.commit({"pom.xml": f"<project><dependencies>\n{''.join(map(dependency.format, range(count * 20)))}"
                                "</dependencies></project>\n"})
    assert profiles(repo.path)[0]["roles"] == [BACK]


def test_both_ends_make_a_full_stack():
    assert roles((6, CODE), (4, changed("web/cart.vue", "Vue"))) == ["Full-stack Developer"]


@pytest.mark.parametrize("table, text, problem", [
    ("project-roles", "role\tlanguages\tpoints\tsigns\nchef\tGo\t4\tsays:soup\n", "unknown role 'chef'"),
    ("project-roles", "role\tlanguages\tpoints\tsigns\nml\tGo\t4\tsmells:soup\n", "unknown sign 'smells:soup'"),
    ("project-roles", "role\tlanguages\tpoints\tsigns\nml\tGo\tmany\tsays:soup\n", "the points must be"),
    ("file-roles", "rank\trole\tlanguages\tskills\nsure\tml\tGoo\tkafka\n", "unknown language or group 'Goo'"),
    ("file-roles", "rank\trole\tlanguages\tskills\nsure\tml\tGo\tkafkaa\n", "unknown skill 'kafkaa'"),
])
def test_a_mistake_in_a_users_table_is_named(tmp_path, table, text, problem):
    (tmp_path / f"{table}.tsv").write_text(text)
    extracted = [{"type": "repo", "source": "git", "repo": "acme/widgets"}, commit_record(1, ADA)]
    assert f"{table}.tsv:2: {problem}" in run("normalize", "--vocab", tmp_path, stdin=extracted, expect=1).message


@pytest.mark.parametrize("description", ["A calendar for iOS.", "A calendar for macOS and iOS."])
def test_the_mac_half_of_an_app_is_not_ios_work(description):
    head = {"type": "repo", "source": "git", "repo": "acme/widgets", "description": description}
    files = [changed("Mac/Month.swift", "Swift", "swift:AppKit")]
    work = [commit_record(number, ADA, files=files) for number in (1, 2)]
    (person,) = records(chain(as_bytes([head, *work])))
    assert person["roles"] == ["Desktop Developer"] and "ios" not in [skill["id"] for skill in person["skills"]]


def test_shared_code_of_an_app_for_both_follows_the_persons_other_files():
    work = (6, changed("Shared/Dates.swift", "Swift")), (3, changed("Mac/Month.swift", "Swift", "swift:AppKit"))
    assert roles(*work, description="A calendar for macOS and iOS.") == ["Desktop Developer"]


def test_a_translator_who_mends_some_code_is_a_translator():
    work = (20, changed("po/de.po", "Gettext Catalog")), (6, changed("src/pool.c", "C"))
    assert roles(*work)[0] == "Translator"
