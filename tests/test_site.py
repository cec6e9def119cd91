"""emit --format html: the files that it writes, and the site as a reader meets it in Chromium, on file://."""
import itertools
import json
import os
import random
import re
from urllib.parse import quote, unquote

import pytest

from browser import Browser
from harness import named, profiles, run
from sample_profiles import (CONTROL, HOSTILE, ZONE_QUERIES, claim, crowd, everything_in, full_profile, people_in_zones,
                             profile, skill, topic, topical_people)
from teams import TILDA, busy_team

NAMES = ".person h3 a"
NOTE = "A low score means little public evidence"
TEAM = [full_profile(),
        profile("bo", skill("kubernetes", 90.0, last="2024-12-01"), skill("mlir", 2.0, thin=True, last="2024-12-01"),
                name="Bo Łukasz Sørensen-Weiß", badges=[{"id": "rockstar", "reason": "A page says", "claimed": True}]),
        profile("cy/?#+ %", skill("cpp", 50.0, last="2020-01-01"), skill("npm:left-pad", 3.0), claim("mlir", score=10),
                name="Κώστας 李雷", company="Initech"),
        profile("bare")]


def build(folder, people, *options, **more):
    run("emit", "--format", "html", "-o", folder, *options, stdin=people, **more)
    return folder


def files_of(site):
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


def ids_listed(tab):
    return [unquote(link.split("#/person/")[1]) for link in tab.each(NAMES, "href")]


def data_loaded(tab):
    return sorted(re.findall(r"/data/([a-z]+)", " ".join(tab.requests)))


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("browser"))
    yield started
    started.close()


@pytest.fixture
def tab(browser):
    browser.errors.clear()
    browser.emulate()
    yield browser
    assert not browser.errors
    assert all(url.startswith("file://") for url in browser.requests)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("site"), TEAM)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """More people than one block of the index holds, with their profiles.db."""
    folder, chance = tmp_path_factory.mktemp("large"), random.Random(2)
    people = [{**person, "years_coding": chance.randint(0, 12), "roles": [chance.choice(["Back-end Developer", "SRE"])],
               "languages": [{"name": chance.choice(["C++", "C"]), "commits": chance.randint(1, 9)}],
               "contributions": [{"repo": f"acme/{name}", "commits": chance.randint(1, 50)} for name in "ab"]}
              for person in crowd(17000)]
    run("emit", "--format", "sqlite", "-o", folder / "profiles.db", stdin=people)
    return build(folder, people)


@pytest.fixture(scope="module")
def topical(tmp_path_factory):
    return build(tmp_path_factory.mktemp("topical"), topical_people())


def test_the_same_profiles_give_the_same_bytes(tmp_path):
    people = TEAM + topical_people() + list(crowd(400))
    first = files_of(build(tmp_path / "a", people))
    assert first == files_of(build(tmp_path / "b", people[::-1], env={"SKILLMILL_PORTABLE": "1", "TZ": "Asia/Tokyo"}))


def test_a_new_run_leaves_nothing_of_the_last(tmp_path):
    build(tmp_path / "a", TEAM + list(crowd(3000)))
    assert files_of(build(tmp_path / "a", TEAM[:1])) == files_of(build(tmp_path / "b", TEAM[:1]))


def test_no_hash_of_an_address_is_published(site):
    assert TEAM[0]["aliases"][1]["email_sha256"].encode() not in everything_in(site)


def test_bad_records_and_usage(tmp_path):
    arguments = ("emit", "--format", "html", "-o", tmp_path / "site", "--strict")
    assert "same 'id'" in run(*arguments, stdin=[profile("a"), profile("a")], expect=1).message
    assert "'id'" in run(*arguments, stdin=[profile("")], expect=1).message
    assert "needs -o DIR" in run("emit", "--format", "html", expect=2).message
    assert not os.listdir(tmp_path)


def test_people_are_ranked_as_search_ranks_them(tab, large):
    tab.open(large)
    for parameters, query in {
            "": "commits>=0", "skill=k8s": "k8s", "skill=cuda>=7&skill=mlir": "cuda>=7 mlir",
            "skill=go&skill=llvm&match=any": "go or llvm", "skill=left-pad&country=Brazil": "left-pad country:BR",
            "skill=C%2B%2B&skill=go&skill=postgres&active=12&years=5": "C++ go postgres active:12m years>=5",
            "language=C%2B%2B&repo=acme": "language:c++ repo:acme",
            "company=acme&place=são+paulo&role=Back-end+Developer": "company:acme place:paulo role:backend"}.items():
        found = run("search", "-n", 0, query, large / "profiles.db").stdout.splitlines()
        for page in (1, (len(found) + 19) // 20):
            tab.go(f"#/?{parameters}&page={page}")
            assert ids_listed(tab) == [json.loads(line)["id"] for line in found[20 * page - 20:20 * page]], query
        assert tab.text(".tally").startswith(f"{len(found):,} people")


def test_a_view_loads_only_what_it_needs(tab, large):
    tab.open(large, "#/?skill=mlir")
    loaded = data_loaded(tab)
    assert loaded.count("terms") == 1 and loaded.count("rows") <= 20 and "profiles" not in loaded
    tab.open(large, f"#/person/{ids_listed(tab)[0]}")
    assert data_loaded(tab) == ["catalog", "profiles"] and tab.text("h1").startswith("Person")
    assert len(list(large.glob("data/profiles-*"))) > 5


def test_a_matched_skill_is_not_broken_across_lines(tab, site):
    tab.open(site, "#/?skill=kubernetes")
    assert tab.evaluate("""(() => {
        const text = document.createRange();
        text.selectNodeContents(document.querySelector('.match-name'));
        return text.getClientRects().length;
    })()""") == 1


def test_a_search_by_keyboard_is_kept_in_the_url(tab, site):
    tab.open(site)
    tab.press(*"/k8s")
    tab.wait_for("document.querySelector('[role=option]')?.innerText.includes('k8s')")
    assert tab.text("[role=option]:first-child") == "Kubernetes k8s · 1 person"
    tab.press("ArrowDown", "Enter")
    assert ids_listed(tab) == ["bo"] and tab.evaluate("location.hash") == "#/?skill=kubernetes"
    tab.press("Tab", "ArrowDown")
    assert tab.evaluate("[location.hash, document.activeElement.id]") == ["#/?skill=kubernetes%3E%3D1", "least-0"]
    tab.press("Tab", "Enter")
    assert len(ids_listed(tab)) == len(TEAM)
    tab.evaluate("history.back()")
    tab.wait_for("document.querySelectorAll('.person').length === 1")


@pytest.mark.parametrize("typed, found", [
    ("mlir>=5, npm:@scope/x", ["ada"]), ("left-pad", ["cy/?#+ %"]), ("kubernets", ["bo"]), ("initech", ["cy/?#+ %"]),
    ("Ada", ["ada"]), ("@aokafor", ["ada"]), ("ŁUKASZ søren weiß", ["bo"]), ("ΚΩΣΤΑΣ", ["cy/?#+ %"]),
    ("李", ["cy/?#+ %"]), ("haskell", []), ("?!", [])])
def test_enter_finds_skills_names_and_companies(tab, site, typed, found):
    tab.open(site)
    tab.press("/", *typed, "Enter")
    tab.wait_for("document.querySelector('.chosen') !== null")
    assert ids_listed(tab) == found
    assert found or "Nobody matches" in tab.text()


def test_filters_follow_the_url_and_change_it(tab, site):
    tab.open(site, "#/?country=France&school=lakeside&speaks=French&badge=top-school&title=staff")
    assert ids_listed(tab) == ["ada"]
    assert tab.each("[name=country], [name=school]", "value") == ["France", "lakeside"]
    tab.click(".clear")
    tab.act("document.querySelector('[name=company]').focus()")
    tab.press(*"Initech", "Enter")
    assert tab.evaluate("location.hash") == "#/?company=Initech"
    tab.click(NAMES)
    assert tab.text("h1") == "Κώστας 李雷"
    tab.click(".back")
    assert tab.each("[name=company]", "value") == ["Initech"]


def test_the_profile_shows_every_part(tab, site):
    tab.open(site, "#/person/ada")
    tab.click(".more")
    page = tab.text()
    for part in ("Ada Okafor Staff Engineer at Acme Lyon, Auvergne-Rhône-Alpes, France", "Top School Studied there",
                 "Years of coding 11", "Years of employment 7", "works on compilers", "Likes compilers.", "Initech",
                 "Lakeside University MSc, Computer Science", "GPA 3.7", "English, French", "Reached 77,000",
                 "Questions 0", "MLIR 8 140 commits, 12 reviews", "npm:@scope/x thin", "CUDA claimed",
                 "C++ 131 commits 100%", "acme/compiler 1,200 stars · Jan 2023 – Nov 2024", "A compiler.",
                 "Back-end Developer · 152 commits, 206 PRs, 2 pushes", "Mostly code generation.", "page says “Paris”",
                 "git:acme/compiler", NOTE):
        assert part in page
    assert "2024: 40 commits, 3 PRs" in tab.each(".column", "ariaLabel")
    tab.go("#/person/bare")
    assert tab.each("main h2") == ["Sources"]


def test_a_score_opens_to_its_evidence(tab, site):
    tab.open(site, "#/?skill=mlir")
    assert "Rockstar (claimed)" in tab.text() and NOTE in tab.text()
    tab.click(".match")
    assert "Lower convolutions to loops acme/compiler@4f1c09ab12 · 2024-03-02 path lib/Lower.mlir" in tab.text()
    assert "2024 40 110.00 100.25 Total 250.50" in tab.text()
    assert tab.each(".skill[open] li a", "href") == [TEAM[0]["skills"][0]["evidence"][0]["url"]]
    tab.press("Enter")
    assert "Lower convolutions" not in tab.text()


def test_long_lists_open_in_full(tab, tmp_path):
    skills = [skill(f"npm:p{number}", 99.0 - number, f"p{number}") for number in range(30)]
    tab.open(build(tmp_path, [profile("a", *skills)]), "#/person/a")
    tab.click(".more")
    assert tab.each(".skill-name") == [one["name"] for one in skills]
    assert tab.text(":focus .skill-name") == "p12"


def test_a_skill_page_tells_who_knows_it_and_how_thinly(tab, site):
    tab.open(site, "#/skills")
    tab.click("a[href='#/skill/mlir']")
    assert ids_listed(tab) == ["ada", "bo", "cy/?#+ %"]
    assert tab.each(".figures dd") == ["2", "2", "1", "1"]
    assert "Score 8: 1 person" in tab.each(".column", "ariaLabel")
    for skill_id, verdict in {"mlir": "Rests on one person", "cpp": "No active cover", "cuda": "No work seen"}.items():
        tab.go(f"#/skill/{skill_id}")
        assert tab.text(".verdict") == verdict
    tab.go("#/skill/" + quote("npm:@scope/x", safe=""))
    assert ids_listed(tab) == ["ada"]


def test_text_stays_text(tab, tmp_path):
    texts = HOSTILE + ["</script><img src=x onerror=alert(1)>", "__proto__", "\u2028"]
    people = [full_profile(f"p{number}", text) for number, text in enumerate(texts)]
    for person, text in zip(people, texts):
        person["contributions"][0]["url"] = person["skills"][0]["evidence"][0]["url"] = text
        person["skills"].append(skill(f"tag:{text}", 1.0, text))
        person["roles"] = [text]
    tab.open(build(tmp_path, people))
    for person, text in zip(people, texts):
        shown = CONTROL.sub(" ", text).replace("\u202e", " ")
        for fragment in (f"#/person/{person['id']}", "#/skill/" + quote(f"tag:{text}", safe="")):
            tab.go(fragment)
            assert tab.each("h1", "textContent") == [shown]
            assert not tab.each("main script, main img")
            assert all(link.startswith(("#/", "https://github.com/")) for link in tab.each("a", "getAttribute('href')"))


def test_wrong_links_and_an_empty_site_are_explained(tab, site, tmp_path):
    tab.open(site)
    for fragment, message in {"#/person/%E0%": "No such profile", "#/skill/zzz": "No such skill",
                              "#/skill/fortran": "No profile shows Fortran",
                              "#/what": "No such page", "#/?skill=zzz&page=-4": "No profile shows zzz"}.items():
        tab.go(fragment)
        assert message in tab.text()
    tab.open(build(tmp_path, []))
    assert "No profiles yet" in tab.text()


def test_a_page_left_open_does_not_mix_two_runs(tab, tmp_path):
    tab.open(build(tmp_path, TEAM))
    build(tmp_path, TEAM[1:])
    tab.go("#/person/bo")
    assert "has been rebuilt" in tab.text()
    (tmp_path / "data/profiles-0.js").write_text("")
    tab.open(tmp_path, "#/person/bo")
    assert "data/profiles-0.js is missing or damaged" in tab.text()


def test_every_view_fits_a_phone(tab, tmp_path):
    tab.open(build(tmp_path, [full_profile(text="x" * 200)]))
    fragments = ("#/?skill=mlir&skill=cuda", "#/person/ada?skill=mlir&topic=tiling", "#/skills", "#/skill/mlir",
                 "#/?topic=" + "x" * 200)
    for width, fragment in itertools.product((320, 700), fragments):
        tab.emulate(width, 700)
        tab.go(fragment)
        assert tab.evaluate("document.documentElement.scrollWidth") <= width, fragment


def test_the_theme_follows_the_system_until_one_is_chosen(tab, site):
    def is_dark():
        return int(re.findall(r"\d+", tab.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 128
    tab.emulate(scheme="dark")
    tab.open(site)
    assert is_dark()
    tab.click("#theme")
    tab.open(site)
    assert not is_dark()
    tab.evaluate("localStorage.clear()")


def test_uncorroborated_work_is_marked_in_lists_and_on_the_profile(tab, tmp_path):
    people = [profile(name, skill("go", 90.0, corroborated=is_corroborated), skill("cpp", 9.0, corroborated=False),
                      name=name, contributions=[{"repo": "acme/engine", "corroborated": is_corroborated}])
              for name, is_corroborated in (("milo", False), ("vera", True))]
    site = build(tmp_path, people)
    tab.open(site, "#/?skill=go")
    assert ["uncorroborated" in text for text in tab.each(".match")] == [True, False]
    assert all("(uncorroborated)" in text for text in tab.each(".person .chip"))
    for name, marked in (("milo", [True, True, True]), ("vera", [False, True, False])):
        tab.open(site, f"#/person/{name}")
        assert ["uncorroborated" in text for text in tab.each(".skill-name, .contribution h3")] == marked


@pytest.mark.parametrize("typed, parameters", {
    "wrasse": "topic=wrasse", "Wrasse>=5": "topic=wrasse>=5", "FrugalMode": "topic=frugal+modes",
    "frugal mode python": "topic=frugal+modes&skill=python", "frugal quibbler": "topic=frugal&topic=quibbler",
    "support for wrasse": "topic=wrasse", "berry": "topic=berries", "topic:python": "topic=python",
    "python go": "skill=python&skill=go", "zorbio": "skill=zorbio", "zorbio>=3": "skill=zorbio>=3",
    "npm:zorbio": "skill=npm:zorbio", "ansible": "skill=ansible", "linter": "skill=linting",
    "swift": "skill=swift"}.items())
def test_the_box_finds_topics_as_search_does(tab, topical, typed, parameters):
    tab.open(topical)
    tab.press("/", *typed, "Enter")
    tab.wait_for("document.querySelector('.chosen') !== null")
    assert unquote(tab.evaluate("location.hash")) == f"#/?{parameters}"
    found = run("search", typed, stdin=topical_people()).stdout.splitlines()
    assert ids_listed(tab) == [json.loads(line)["id"] for line in found]


def test_a_name_comes_before_a_topic_and_a_phrase_falls_back_on_its_words(tab, topical):
    tab.open(topical)
    tab.press("/", *"zorn", "Enter")
    tab.wait_for("location.hash === '#/?name=zorn'")
    tab.go("#/?topic=quibbler+frugal")
    assert ids_listed(tab) == ["ben"]
    tab.go("#/?topic=nothing")
    assert "No profile shows nothing" in tab.text()


def test_topics_are_keyed_as_search_keys_them(tab, tmp_path):
    texts = ["berries", "cookie", "classes", "boxes", "meshes", "patches", "branches", "tls", "redis", "access", "ties",
             "status", "größes", "λόγος", "éés", "ππs", "i2c buses", "pie", "axes"]
    tab.open(build(tmp_path, [profile(text, topics=[topic(text, 1.0)]) for text in texts]))
    for text in texts:
        tab.go(f"#/?topic={quote(text)}")
        assert ids_listed(tab) == [text]


def test_a_topic_is_completed_marked_and_opens_to_its_evidence(tab, topical):
    tab.open(topical)
    tab.press(*"/wras")
    tab.wait_for("document.querySelector('[role=option]')?.innerText.includes('wrasse')")
    assert tab.text("[role=option]") == "wrasse topic · 2 people"
    tab.press("ArrowDown", "Enter")
    assert tab.text(".tally") == "2 people by strength in the topic wrasse"
    assert tab.text(".person:first-child .match") == "wrasse topic 7 40 commits · last in Jun 2024"
    tab.click(".match")
    assert "Serve Wrasse sensors acme/bmc@9e9e9e9e9e path lib/wrasse/io.c" in tab.text(".topic[open]")
    assert tab.each(".topic[open] li a", "href") == ["https://git.example/acme/bmc/commit/" + "9e" * 20]
    assert tab.each(".topic .skill-name") == ["wrasse", "frugal mode", "berries"]
    tab.go("#/?skill=zorbio")
    assert tab.text(".match-name") == "zorbio topic npm:zorbio zorbio topic"


def test_lists_and_the_profile_lead_with_the_top_skills(tab, topical):
    tab.open(topical, "#/?name=ann")
    assert tab.each(".person .chip") == ["Go 2", "Python 4"]
    tab.go("#/person/ann")
    assert tab.each(".skill:not(.topic) .skill-name") == ["Go", "Python"]
    tab.click(".more")
    assert tab.each(".skill:not(.topic) .skill-name") == ["Go", "Python", "C++"]


def test_a_theme_opens_to_its_commits(tab, site):
    tab.open(site, "#/person/ada")
    assert "Themes loop fusion 31 commits · Feb 2023 – Jun 2024 tiling 9 commits" in tab.text()
    assert "Started lib/Fusion Feb 2023 · 14 files now tools/tile.py Jan 2024" in tab.text()
    assert "Built Add a tiler c3c3c3c3c3 · Jan 2024" in tab.text() and tab.text().lower().count("the manual") == 1
    tab.click(".theme summary")
    assert "Fuse sibling loops acme/compiler@a1a1a1a1a1" in tab.text()
    assert tab.each(".theme[open] a, .started a", "href") == [
        f"https://git.example/acme/compiler/commit/{start * 20}" for start in ("a1", "b2", "d4")]


def test_the_time_zone_filter_finds_whom_search_finds(tab, tmp_path):
    tab.open(build(tmp_path, people_in_zones()))
    for value, ids in ZONE_QUERIES.items():
        tab.go(f"#/?tz={quote(value)}")
        assert sorted(ids_listed(tab)) == ids, value
    tab.go("#/?place=Italy")
    assert "No profile here has a place" in tab.text()
    tab.click(".notice a")
    assert ids_listed(tab) == ["lyon"] and "UTC+1" in tab.text(".person")


def test_inferred_facts_and_claims_say_what_they_are(tab, tmp_path):
    tilda = profile(
        "tilda", years_coding=4, years_coding_source="activity",
        time_zone={"utc_offset_minutes": 330, "daylight_saving": False, "days": 9, "reason": "From nine days"},
        affiliations=[{"company": "Fjord", "first": "2019-03-01", "last": "2021-06-01", "source": "email domain",
                       "reason": "seen with an address at fjord.example"}],
        claimed_totals=[{"what": "skills", "claimed": 31, "measured": 12, "source": "page"}],
        contributions=[{"repo": "acme/a", "prs": 32, "claimed_by": "page", "claimed_roles": ["Tester"],
                        "claimed_counts": [{"what": "prs", "claimed": 87, "measured": 32}]}])
    tab.open(build(tmp_path, [tilda, profile("other")]), "#/?worked=fjord")
    assert ids_listed(tab) == ["tilda"] and "at least 4 years seen" in tab.text(".person")
    tab.go("#/person/tilda")
    for words in ("UTC+5:30 (inferred)", "without daylight saving From nine days", "At least 4",
                  "Fjord Mar 2019 – Jun 2021 Inferred: seen with an address at fjord.example",
                  "The page counts: 31 skills (12 seen here)", "The page gives: 87 PRs (32 seen here) · Tester"):
        assert words in tab.text()


def test_standing_colleagues_and_an_inferred_login_are_shown_and_found(tab, tmp_path):
    people = profiles(busy_team(tmp_path).say(TILDA, "MAINTAINERS", f"{TILDA}\n", day=1110).path)
    tilda, oren = (named(people, name)["id"] for name in ("Tilda Varga", "Oren Halvik"))
    site = build(tmp_path / "site", people)
    for query in ("standing=maintainer", "maintains=acme/app"):
        tab.open(site, f"#/?{query}")
        assert ids_listed(tab) == [tilda]
    tab.open(site, f"#/person/{tilda}")
    assert tab.text(".standing") == "Maintainer no. 1 of 4 authors by commits · listed in MAINTAINERS"
    assert "inferred: merged 9 pull requests" in tab.text()
    tab.click(f'aside a[href$="{oren}"]')
    assert "@zephyr-nine (login inferred: 3 of" in tab.text(".heading")
    assert tab.each(".heading a", "href") == ["https://github.com/zephyr-nine"]
