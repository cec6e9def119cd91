"""Usage: skills.py CLONES [EXPERTS] [--details]
Measures whether ranking by skill finds a project's experts. EXPERTS is a folder of owner+name.tsv files with the
columns skill and email_sha256. Further questions are made from the owner files of other projects.
"""
import csv
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from common import BIN, ROOT, find_clone, git, parse, score, stage

OWNER_FILES = {
    "tuned": {
        "esphome/esphome": "CODEOWNERS",
        "RIOT-OS/RIOT": "CODEOWNERS",
        "open-telemetry/opentelemetry-js-contrib": ".github/component_owners.yml",
        "open-telemetry/opentelemetry-python-contrib": ".github/component_owners.yml",
        "FDio/vpp": "MAINTAINERS",
        "OP-TEE/optee_os": "MAINTAINERS",
    },
    "held out": {
        "u-boot/u-boot": "MAINTAINERS",
        "xen-project/xen": "MAINTAINERS",
        "coreboot/coreboot": "MAINTAINERS",
        "fluent/fluent-bit": "CODEOWNERS",
        "open-telemetry/opentelemetry-java-contrib": ".github/component_owners.yml",
        "open-telemetry/opentelemetry-ruby-contrib": ".github/component_owners.yml",
    },
}
PREDICTED = ["iree-org/iree", "apache/arrow", "prometheus/prometheus", "RIOT-OS/RIOT", "moby/moby"]


def squash(text):
    return re.sub(r"[ _-]", "", text.lower())


def load_vocabulary():
    """Each skill's spellings, by id."""
    spellings = {}
    for path in (ROOT / "schemas/skills").glob("*.tsv"):
        rows = (line for line in path.read_text().splitlines() if not line.startswith("#"))
        for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
            spellings[row["id"]] = {
                squash(text) for text in (row["id"], row["name"], *row["aliases"].split(",")) if text
            }
    return spellings


SPELLINGS = load_vocabulary()
SKILL_NAMED = {spelling: skill for skill, spellings in SPELLINGS.items() for spelling in spellings}


def head_day(clone):
    return git(clone, "log", "-1", "--format=%cs", "HEAD").strip()


def profiles_of(clone):
    return score(stage("normalize", stdin=stage("extract", clone)), head_day(clone))


def rankings(people):
    ranked = defaultdict(list)
    for person in people:
        for skill in person["skills"]:
            ranked[skill["id"]].append((-skill["strength"], person["id"], person))
    return {skill: [person for *_, person in sorted(entries)] for skill, entries in ranked.items()}


def first_five(database, skill):
    """As a user would ask. A word that `search` does not know finds nobody."""
    command = [BIN / "search", "-n", "5", "--format", "ndjson", "--emails", f'"{skill}"', database]
    return parse(subprocess.run(command, capture_output=True).stdout)


def ask(name, profiles, questions, is_owner, details):
    """Returns how many questions there were, and in how many an owner was in the top five, and first."""
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "profiles.db"
        stage("emit", "--format", "sqlite", "--emails", "-o", database, stdin=profiles)
        places = {}
        for skill, owners in questions.items():
            ranked = enumerate(first_five(database, skill), 1)
            places[skill] = next((place for place, person in ranked if is_owner(person, owners)), 6)
    people = parse(profiles)
    counts = Counter(
        questions=len(places),
        top_five=sum(place <= 5 for place in places.values()),
        first=sum(place == 1 for place in places.values()),
    )
    scores = Counter(skill["score"] for person in people for skill in person["skills"])
    print(f"{name:42} {dict(counts)}  scores of 10: {scores[10] / scores.total():.2%}, values seen: {len(scores)}")
    if details:
        print("   ", {skill: place for skill, place in places.items() if place > 1})
    return counts


def has_address(person, hashes):
    return any(alias.get("email_sha256") in hashes for alias in person["aliases"])


def given_questions(clones, experts, details):
    total = Counter()
    for path in sorted(Path(experts).glob("*.tsv")):
        questions = defaultdict(set)
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            questions[row["skill"]].add(row["email_sha256"])
        if clone := find_clone(clones, path.stem.replace("+", "/")):
            total += ask(path.stem, profiles_of(clone), questions, has_address, details)
    print("given questions:", dict(total))


def handles_of(person):
    return {
        squash(text)
        for alias in person["aliases"]
        for text in (alias.get("login", ""), alias.get("name", ""), alias.get("email", "").split("@")[0])
    }


def area_of(path):
    name = path.strip("/*:").split("/")[-1]
    return re.sub(r"^(opentelemetry-)?(instrumentation|resource-detector|propagator|in|out|filter)[-_]", "", name)


def owners_in_sections(text):
    """From a MAINTAINERS file: the names after M: and R: own the folders after F:."""
    owners = defaultdict(set)
    for section in re.split(r"\n\s*\n", text):
        names = {squash(name) for name in re.findall(r'^[MR]:\s+"?([^<"\n]+?)"?\s*<', section, re.M)}
        for path in re.findall(r"^F:\s+(\S+)", section, re.M):
            owners[area_of(path)] |= names
    return owners


def owners_in_lines(text):
    """From CODEOWNERS lines, or from YAML that lists logins under each path."""
    owners, area = defaultdict(set), None
    for words in filter(None, (line.split("#")[0].split() for line in text.splitlines())):
        if words[0] != "-":
            area = area_of(words[0])
        owners[area] |= {squash(word.lstrip("@")) for word in words[1:] if "/" not in word}
    return owners


def questions_of(clone, path, people):
    """A question is an area that is named like a skill, and has an owner who can be found among the contributors."""
    known, questions = set().union(*map(handles_of, people)), defaultdict(set)
    read_owners = owners_in_sections if path == "MAINTAINERS" else owners_in_lines
    for area, handles in read_owners(git(clone, "show", f"HEAD:{path}")).items():
        if squash(area) in SKILL_NAMED and handles & known:
            questions[squash(area)] |= handles
    return questions


def owner_file_questions(clones, details):
    for kind, files in OWNER_FILES.items():
        total = Counter()
        for name, path in files.items():
            if clone := find_clone(clones, name):
                profiles = profiles_of(clone)
                questions = questions_of(clone, path, parse(profiles))
                total += ask(name, profiles, questions, lambda person, handles: handles_of(person) & handles,
                             details and kind == "tuned")
        print(f"questions from owner files, {kind}:", dict(total))


def commits_by_path(records, developer_of, least_share=0):
    """For each skill, how many of each developer's commits have one of its spellings in that share of their paths."""
    counts = defaultdict(Counter)
    for record in records:
        paths = [file["path"].lower().rpartition(".")[0] for file in record.get("files", ()) if "unread" not in file]
        words = ({word for word in re.split(r"[^a-z0-9]+", path) if len(word) > 2} for path in paths)
        matches = Counter(skill for some in words for skill in set(map(SKILL_NAMED.get, some)) if skill)
        developer = developer_of.get((record.get("actor", {}).get("name"), record.get("actor", {}).get("email")))
        for skill, count in matches.items():
            if developer and count >= least_share * len(paths):
                counts[skill][developer] += 1
    return counts


def predict(clones):
    """Next year's work is judged by paths alone, which is the path ranking's own yardstick and not ours."""
    hits = {"touches the skill's paths": Counter(), "has a commit mostly in them": Counter()}
    for clone in filter(None, (find_clone(clones, name) for name in PREDICTED)):
        day = f"{int(head_day(clone)[:4]) - 1}{head_day(clone)[4:7]}-01"
        before = stage("extract", "--default-branch", "--until", day, clone)
        after = parse(stage("extract", "--default-branch", "--since", day, clone))
        people = parse(score(stage("normalize", stdin=before), day))
        developer_of = {(a.get("name"), a.get("email")): person["id"] for person in people for a in person["aliases"]}
        past = commits_by_path(parse(before), developer_of)
        busiest = [person["id"] for person in sorted(people, key=lambda person: -person.get("commits", 0))]
        for counter, least_share in zip(hits.values(), (0, 0.5)):
            future = commits_by_path(after, developer_of, least_share)
            for skill, ranked in rankings(people).items():
                if len(ranked) < 10 or len(past[skill]) < 10 or len(future[skill]) < 3:
                    continue
                by_path = [developer for developer, _ in past[skill].most_common()]
                tops = {"skillmill": [person["id"] for person in ranked], "commits": busiest, "paths": by_path}
                counter["skills"] += 1
                for method, top in tops.items():
                    counter[method] += sum(developer in future[skill] for developer in top[:5])
    for meaning, counter in hits.items():
        asked = counter.pop("skills", 0)
        shares = {method: f"{count / asked / 5:.1%}" for method, count in counter.items()}
        print(f"of the top five in {asked} skills, next year {meaning}:", shares)


if __name__ == "__main__":
    folders = [argument for argument in sys.argv[1:] if argument != "--details"]
    if len(folders) > 1:
        given_questions(folders[0], folders[1], "--details" in sys.argv)
    owner_file_questions(folders[0], "--details" in sys.argv)
    predict(folders[0])
