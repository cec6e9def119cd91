"""Profiles of invented people, written by the schema, and other help for the tests of emit and search."""
import contextlib
import hashlib
import json
import os
import pty
import random
import re
import subprocess

from harness import AS_OF, BIN, ENVIRONMENT, as_bytes, run, unpacked

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
HOSTILE = ["Rob'); DROP TABLE developers;--", 'say "hi", twice', "two\nlines\r\n", "<script>alert(1)</script>",
           "javascript:alert(1)", "=cmd|' /C calc'!A0", "\\.", "a\n\\.\nb", "\\N", "\x1b[2J\x1b]0;title\x07\x9b1m",
           "tab\there \\ back", "+1", "@home", "-2+3", "李雷 🦀 \u202eevil", ":variable $(id) `id`", " =1+1"]
SKILLS = {"cuda": "CUDA", "mlir": "MLIR", "llvm": "LLVM", "python": "Python", "go": "Go", "cpp": "C++",
          "kubernetes": "Kubernetes", "postgresql": "PostgreSQL", "npm:left-pad": "npm:left-pad"}
PLACES = [("Lyon", "France", "FR"), ("São Paulo", "Brazil", "BR"), ("New York", "United States", "US")]


def alias(name, email, **more):
    return {"name": name, "email": email, "email_sha256": hashlib.sha256(email.lower().encode()).hexdigest(), **more}


def skill(skill_id, strength, name=None, **more):
    score = min(10, 1 + int(strength ** 0.5 / 2))
    return {"id": skill_id, "name": name or SKILLS[skill_id], "score": score, "strength": strength,
            "basis": "observed", **more}


def claim(skill_id, name=None, **more):
    return {"id": skill_id, "name": name or SKILLS[skill_id], "strength": 0, "basis": "claimed",
            "claimed_by": ["page"], **more}


def topic(text, strength, **more):
    return {"text": text, "score": min(10, 1 + int(strength ** 0.5 / 2)), "strength": strength, **more}


def profile(profile_id, *skills, **more):
    return {"type": "profile", "schema": 1, "id": profile_id, "as_of": AS_OF, "aliases": [], "skills": list(skills),
            **more}


def full_profile(profile_id="ada", text=None):
    """A profile with every field. `text` replaces each piece of free text."""
    def say(usual):
        return text or usual
    evidence = {"repo": "acme/compiler", "commit": "4f1c09ab12" * 4, "role": "author", "date": "2024-03-02",
                "subject": say("Lower convolutions to loops"), "why": say("path lib/Lower.mlir"),
                "url": "https://git.example/acme/compiler/commit/" + "4f1c09ab12" * 4}
    years = [{"year": 2023, "commits": 100, "effort": 200.0, "strength": 150.25},
             {"year": 2024, "commits": 40, "effort": 110.0, "strength": 100.25}]
    themes = [{"text": say("loop fusion"), "commits": 31, "first": "2023-02-01", "last": "2024-06-30",
               "evidence": [{"commit": "a1" * 20, "subject": say("Fuse sibling loops")},
                            {"commit": "b2" * 20, "subject": say("Try loop fusion twice")}]},
              {"text": "tiling", "commits": 9, "evidence": [{"commit": "c3" * 20, "subject": "Tile by cache size"}]}]
    started = [{"path": say("lib/Fusion"), "date": "2023-02-01", "commit": "d4" * 20, "files": 14},
               {"path": "tools/tile.py", "date": "2024-01-09"}]
    topics = [topic(say("loop fusion"), 80.5, commits=31, last="2024-06-30", corroborated=True, evidence=[
        {"repo": "acme/compiler", "commit": "a1" * 20, "subject": say("Fuse sibling loops"),
         "path": say("lib/Fusion/LoopFusion.cpp")}]),
        topic("tiling", 12.0, commits=9, evidence=[{"repo": "acme/compiler", "pull": 77}])]
    return profile(
        profile_id,
        skill("mlir", 250.5, category="compilers", curated=True, percentile=97, commits=140, reviews=12, months=19,
              first="2023-01-30", last="2024-11-04", years=years, evidence=[evidence]),
        skill("npm:@scope/x", 1.5, "npm:@scope/x", thin=True, commits=1), claim("cuda", score=9),
        name=say("Ada Okafor"), headline=say("Staff Engineer at Acme"), title=say("Staff Engineer"),
        aliases=[alias(say("ada"), "ada@laptop", linked_by="first"),
                 alias(say("Ada Okafor"), "Ada@Okafor.example", login="aokafor", github_id=42, linked_by="name")],
        company=say("Acme Labs"), company_source="page", bio=say("Likes compilers."), links=[say("https://a.example")],
        location={"text": say("Lyon, FR"), "city": say("Lyon"), "region": "Auvergne-Rhône-Alpes", "country": "France",
                  "country_code": "FR"},
        education=[{"school": say("Lakeside University"), "degree": "MSc", "field": "Computer Science", "gpa": 3.7,
                    "start": "2010", "end": "2012-06", "top_school": True}],
        positions=[{"company": say("Initech"), "title": "Engineer", "start": "2012-09", "end": "2019"}],
        spoken_languages=["English", "French"], roles=["Back-end Developer"], sources=["git:acme/compiler", "page"],
        conflicts=[{"field": "location", "kept": say("Lyon"), "other": say("Paris"), "source": "page"}],
        summary=say("Ada Okafor works on compilers."), badges=[{"id": "top-school", "reason": say("Studied there")}],
        years_coding=11, years_employed=7, first_active="2013-02-01", last_active="2024-11-04", commits=1520,
        stackoverflow={"reputation": 797, "reached": 77000, "answers": 27, "questions": 0},
        languages=[{"name": "C++", "commits": 131, "lines": 20412}], activity=[{"year": 2024, "commits": 40, "prs": 3}],
        contributions=[{"repo": "acme/compiler", "first": "2023-01-30", "last": "2024-11-04", "commits": 152,
                        "prs": 206, "pushes": 2, "stars": 1200, "roles": ["Back-end Developer"], "topics": ["mlir"],
                        "description": say("A compiler."), "summary": say("Mostly code generation."),
                        "url": "https://git.example/acme/compiler", "repo_commits": 900, "made_first_commit": True,
                        "themes": themes, "started": started,
                        "highlights": [{"text": say("added a tiler"), "commit": "c3" * 20, "date": "2024-01-09",
                                        "subject": say("Add a tiler")}]},
                       {"repo": "acme/docs", "commits": 3, "description": "The manual.",
                        "summary": "In acme/docs (the manual), the work was on a glossary.", "themes": [
                           {"text": "glossary", "commits": 3, "evidence": [{"commit": "e5" * 20}]}]}],
        top_skills=["mlir"], topics=topics)


def topical_people():
    """Linting has no detector; Ansible has some, but nobody was seen to use it."""
    proof = {"repo": "acme/bmc", "commit": "9e" * 20, "subject": "Serve Wrasse sensors", "path": "lib/wrasse/io.c"}
    return [
        profile("ann", skill("python", 50.0), skill("cpp", 20.0), skill("go", 9.0), top_skills=["go", "python"],
                name="Ann Roe", contributions=[{"repo": "acme/bmc", "url": "https://git.example/acme/bmc"}],
                topics=[topic("wrasse", 150.0, commits=40, last="2024-06-30", evidence=[proof]),
                        topic("ioutil", 90.0, evidence=[proof]), topic("buffer", 80.0), topic("bmc", 70.0),
                        topic("frugal", 9.0), topic("frugal mode", 8.0), topic("berries", 4.0), topic("linter", 2.0)]),
        profile("ben", skill("go", 4.0), skill("npm:zorbio", 30.0, "npm:zorbio"), skill("linting", 1.0, "Linting"),
                name="Ben Zorn",
                topics=[topic("frugal", 90.0), topic("quibbler", 80.0), topic("python", 70.0), topic("wrasse", 20.0),
                        topic("zorbio", 10.0), topic("linting", 5.0), topic("python go", 3.0)]),
        profile("cat", claim("ansible", "Ansible"), claim("linting", "Linting"), name="Cat Ito",
                topics=[topic("zorbio", 60.0, corroborated=False), topic("frugal modes", 40.0),
                        topic("quibbler", 1.0)]),
        profile("dov", skill("npm:zorbio", 2.0, "npm:zorbio"), name="Dov Amar",
                topics=[topic("ansible", 16.0), topic("zorbio", 8.0), topic("swift", 5.0), topic("net", 5.0),
                        topic("zorn", 2.0), topic("pythom", 1.0)]),
        profile("old", skill("python", 1.0), name="Old Release")]


def crowd(count, seed=1):
    """Small profiles in no order, with many ties."""
    chance = random.Random(seed)
    for number in range(count):
        chosen = chance.sample(sorted(SKILLS), chance.randint(0, 5))
        skills = [claim(one) if chance.random() < 0.15 else skill(one, chance.choice([0.5, 9.0, 40.25, 150.0, 400.0]))
                  for one in chosen]
        city, country, code = chance.choice(PLACES)
        yield profile(f"{chance.getrandbits(64):016x}", *sorted(skills, key=lambda one: -one["strength"]),
                      name=f"Person {number}", aliases=[alias(f"p{number}", f"p{number}@crowd.example")],
                      company=chance.choice(["Acme Labs", "Initech", "Example"]),
                      location={"text": city, "city": city, "country": country, "country_code": code},
                      last_active=f"{chance.randint(2022, 2024)}-{chance.randint(1, 12):02}-15")


class Profiles:
    """People as NDJSON and as profiles.db, which must answer every search alike."""

    def __init__(self, folder, people):
        self.ndjson, self.database = folder / "profiles.ndjson", folder / "profiles.db"
        self.ndjson.write_bytes(as_bytes(people))
        run("emit", "--format", "sqlite", "-o", self.database, self.ndjson)

    def search(self, *arguments, expect=0):
        results = [run("search", *arguments, path, expect=expect) for path in (self.ndjson, self.database)]
        assert (results[0].stdout, results[0].message) == (results[1].stdout, results[1].message)
        return results[0]

    def ids(self, *arguments):
        return [json.loads(line)["id"] for line in self.search(*arguments).stdout.splitlines()]

    def text(self, *arguments):
        return " ".join(self.search(*arguments).stdout.decode().split())


def everything_in(path):
    """The contents of a file, or of all files in a folder, unpacked."""
    files = [path] if path.is_file() else sorted(one for one in path.rglob("*") if one.is_file())
    return b"".join(unpacked(one.read_bytes()) for one in files)


def on_terminal(command, *arguments, stdin=None, env=None, cwd=None):
    """What a command shows on a terminal, which is also its input unless `stdin` is given."""
    screen, terminal = pty.openpty()
    environment = {**ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "", **(env or {})}
    shown = b""
    with subprocess.Popen([BIN / command, *arguments], stdin=subprocess.PIPE if stdin else terminal, stdout=terminal,
                          env=environment, cwd=cwd) as process:
        os.close(terminal)
        if stdin:
            process.stdin.write(as_bytes(stdin))
            process.stdin.close()
        with contextlib.suppress(OSError):  # how Linux tells that the other end has closed
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    assert process.returncode == 0
    return shown.decode()


def people_in_zones():
    offsets = {"lisbon": 0, "lyon": 60, "kyiv": 120, "pune": 330, "suva": 720, "samoa": -660, "boston": -300,
               "azores": -60, "seattle": -480}
    return [profile(id, time_zone={"utc_offset_minutes": offset, "days": 9}) for id, offset in offsets.items()] + [
        profile("nowhere")]


# What both `search tz:` and the site must find among them.
ZONE_QUERIES = {
    "+1": ["lyon"], "UTC+01:00": ["lyon"], "gmt-5": ["boston"], "utc": ["lisbon"], "+5.5": ["pune"], "+0530": ["pune"],
    "CEST": ["lyon"], "Europe/Berlin": ["lyon"], "München": ["lyon"], "bengaluru": ["pune"], "New York": ["boston"],
    "california": ["seattle"], "IT": ["lyon"], "USA": ["boston", "seattle"], "tokyo": [], "berlin~0": ["lyon"],
    "berlin~1": ["kyiv", "lisbon", "lyon"], "london~1h": ["azores", "lisbon", "lyon"], "+12~1": ["samoa", "suva"],
    "+5~0.5": ["pune"],
    "0~14": ["azores", "boston", "kyiv", "lisbon", "lyon", "pune", "samoa", "seattle", "suva"]}
