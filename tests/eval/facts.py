"""Usage: facts.py CLONES LABELS [tuned|held-out] [--details]
Measures affiliations and time zones. LABELS is a folder with employers.tsv (email_sha256, company, from, until) and
countries.tsv (email_sha256, country); a row's hashes have commas between them. docs/facts.md has the method.
"""
import csv
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from common import ROOT, find_clone, parse, score, stage

EMPLOYERS = {"tuned": ["prometheus/prometheus", "coredns/coredns"],
             "held-out": ["containerd/containerd", "opencontainers/runc"]}
ZONES = {"tuned": ["prometheus/prometheus", "containerd/containerd"],
         "held-out": ["coredns/coredns", "opencontainers/runc"]}
EMPLOYERS_UNTIL, ZONES_UNTIL = "2023-03-28", "2020-10-02"
NO_EMPLOYER = {"independent", "notfound", "unknown", "self"}


def read_labels(path):
    rows = defaultdict(list)
    with open(path, newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            for digest in row["email_sha256"].split(","):
                rows[digest].append(row)
    return rows


def labels_of(person, labels):
    return next((labels[alias["email_sha256"]] for alias in person["aliases"] if alias.get("email_sha256") in labels),
                [])


def read(clone, until):
    return stage("normalize", stdin=stage("extract", "--default-branch", "--no-diff", "--until", until, clone))


def name_keys(names):
    """Each name as companies.tsv knows it, reduced to its first word: "Ericsson Software Technology" is Ericsson."""
    developers = [{"type": "developer", "id": "x", "claims": [{"company": name}]} for name in names]
    known = parse(stage("enrich", stdin="".join(json.dumps(one) + "\n" for one in developers).encode()))
    words = (re.sub(r"^the |university (of )?", "", one.get("company", "").lower()) for one in known)
    return {name: (re.findall(r"\w+", text) or [""])[0] for name, text in zip(names, words)}


def commit_days(normalized, people):
    """By person, the first day with a commit in each month that has one."""
    owner = {alias.get("email"): person["id"] for person in people for alias in person["aliases"]}
    days = defaultdict(dict)
    for activity in sorted(parse(normalized), key=lambda record: record.get("date", "")):
        if activity.get("role") == "author" and activity["actor"].get("email") in owner:
            days[owner[activity["actor"]["email"]]].setdefault(activity["date"][:7], activity["date"][:10])
    return days


def measure_employers(clone, labels, errors):
    normalized = read(clone, EMPLOYERS_UNTIL)
    people = parse(score(normalized, EMPLOYERS_UNTIL))
    days = commit_days(normalized, people)
    key = name_keys(sorted({row["company"] for rows in labels.values() for row in rows} |
                           {span["company"] for person in people for span in person.get("affiliations", [])}))
    counts = Counter()
    for person in people:
        rows = labels_of(person, labels)
        for month, day in days[person["id"]].items():
            true = next((row["company"] for row in rows if row["from"] <= day < (row["until"] or "9999")), None)
            spans = [span for span in person.get("affiliations", []) if span["first"][:7] <= month <= span["last"][:7]]
            given = min(spans, key=lambda span: span.get("academic", False))["company"] if spans else None
            if true is None:
                continue
            counts.update(employed=key[true] not in NO_EMPLOYER, given=bool(given),
                          right=bool(given) and key[given] == key[true])
            if key[true] != key.get(given) and (given or key[true] not in NO_EMPLOYER):
                domains = {alias.get("email", "").rpartition("@")[2] for alias in person["aliases"]}
                errors[given, true, *sorted(domains)] += 1
    return counts


def third_of_the_world(minutes):
    return "Americas" if minutes <= -150 else "Europe and Africa" if minutes <= 240 else "Asia and Oceania"


def measure_zones(clone, labels, errors):
    places = [line.split("\t") for line in (ROOT / "build/zones.tsv").read_text().splitlines()]
    countries = {row[1]: (int(row[2]), int(row[3])) for row in places if re.fullmatch("[A-Z]{2}", row[1])}
    counts = Counter()
    for person in parse(score(read(clone, ZONES_UNTIL), ZONES_UNTIL)):
        offset = person.get("time_zone", {}).get("utc_offset_minutes")
        counts.update(people=1, given=offset is not None)
        rows = labels_of(person, labels)
        if offset is None or not rows or rows[0]["country"] not in countries:
            continue
        west, east = countries[rows[0]["country"]]
        is_right = third_of_the_world(offset) in map(third_of_the_world, (west, east))
        counts.update(labelled=1, right=is_right, exact=west <= offset <= east)
        errors[offset, rows[0]["country"]] += not is_right
    return counts


def main(clones, folder, *options):
    part = "held-out" if "held-out" in options else "tuned"
    errors = Counter()
    labels = read_labels(Path(folder) / "employers.tsv")
    found = filter(None, (find_clone(clones, name) for name in EMPLOYERS[part]))
    n = sum((measure_employers(clone, labels, errors) for clone in found), Counter())
    print(f"employers, {part}: precision {n['right'] / n['given']:.3f}, recall {n['right'] / n['employed']:.3f}",
          dict(n))
    labels = read_labels(Path(folder) / "countries.tsv")
    found = filter(None, (find_clone(clones, name) for name in ZONES[part]))
    n = sum((measure_zones(clone, labels, errors) for clone in found), Counter())
    print(f"time zones, {part}: given for {n['given'] / n['people']:.1%},",
          f"right third {n['right'] / n['labelled']:.1%},",
          f"an offset of the country {n['exact'] / n['labelled']:.1%}", dict(n))
    for error, count in errors.most_common(120 if "--details" in options else 0):
        print(count, *error, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
