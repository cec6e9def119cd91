"""Measures the standing against projects' own lists of maintainers, and inferred logins against known ones.

    standing.py LABELS CLONES [REPOSITORY...]
    standing.py --logins CLONE...

LABELS has the columns repo (owner+name), role (maintainer, approver or emeritus) and email_sha256 (one person's, with
commas between). Each repository is run alone, as of its last commit.
"""
import argparse
import csv
import hashlib
import re
from collections import Counter, defaultdict

from common import find_clone, git, parse, score, stage

NOREPLY = re.compile(rb'"([^"]*)@users\.noreply\.github\.com"', re.IGNORECASE)


def read_labels(path):
    """By repository, each listed person's role and addresses."""
    labels = defaultdict(list)
    with open(path, newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["repo"].replace("+", "/")].append((row["role"], set(row["email_sha256"].split(","))))
    return labels


def profiles_of(clone, extracted):
    return parse(score(stage("normalize", stdin=extracted), git(clone, "log", "-1", "--format=%cs").strip()))


def addresses(profile):
    return {alias["email_sha256"] for alias in profile["aliases"] if "email_sha256" in alias}


def count_standings(clone, listed):
    """A listed person with two profiles counts once."""
    called = defaultdict(list)
    for profile in profiles_of(clone, stage("extract", clone)):
        for contribution in profile["contributions"]:
            called[contribution.get("standing")].append(addresses(profile))
    counts = Counter()
    for role, known in listed:
        counts[role] += 1
        for standing in ("maintainer", "former maintainer"):
            if any(known & theirs for theirs in called[standing]):
                counts[role, standing] += 1
                break
    counts["unlisted"] = sum(not any(known & theirs for _, known in listed) for theirs in called["maintainer"])
    return counts


def share(part, whole):
    return f"{part / whole:.2f} ({part}/{whole})" if whole else "-"


def print_standings(name, counts):
    right, approvers = counts["maintainer", "maintainer"], counts["approver", "maintainer"]
    wrong = counts["unlisted"] + counts["emeritus", "maintainer"]
    print(f"{name}: precision {share(right + approvers, right + approvers + wrong)}, "
          f"with approvers as wrong {share(right, right + approvers + wrong)}; "
          f"recall {share(right, counts['maintainer'])}; "
          f"emeriti called former {share(counts['emeritus', 'former maintainer'], counts['emeritus'])}; "
          f"maintainers called former {share(counts['maintainer', 'former maintainer'], counts['maintainer'])}")


def disguise(match):
    return b'"%s@gmail.com"' % hashlib.sha256(match[1].lower()).hexdigest()[:16].encode()


def count_logins(clone):
    """Known logins come from GitHub's noreply addresses. A second run, with those disguised, has to infer them."""
    extracted = stage("extract", "--no-diff", clone)
    counts, known = Counter(), {}
    for profile in profiles_of(clone, extracted):
        logins = {alias["login"].lower() for alias in profile["aliases"] if "login" in alias}
        counts.update(people=1, known=bool(logins), added="inferred_login" in profile)
        for alias in profile["aliases"] if logins else []:
            known[NOREPLY.sub(disguise, f'"{alias.get("email")}"'.encode())] = logins
    for profile in profiles_of(clone, NOREPLY.sub(disguise, extracted)):
        logins = set().union(*(known.get(f'"{alias["email"]}"'.encode(), ())
                               for alias in profile["aliases"] if "email" in alias))
        if logins and "inferred_login" in profile:
            counts.update(checked=1, agreed=profile["inferred_login"]["login"].lower() in logins)
    return counts


def print_logins(name, counts):
    agreement = f"{counts['agreed'] / counts['checked']:.1%}" if counts["checked"] else "-"
    print(f"{name}: agreement {agreement} ({counts['agreed']}/{counts['checked']}); "
          f"{counts['added']} logins added to {counts['known']}, of {counts['people']} people")


def report(counted, show):
    total = Counter()
    for name, counts in counted:
        show(name, counts)
        total += counts
    show("all", total)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--logins", action="store_true")
    parser.add_argument("operands", nargs="+")
    options = parser.parse_args()
    if options.logins:
        report(((clone, count_logins(clone)) for clone in options.operands), print_logins)
        return
    if len(options.operands) < 2:
        parser.error("give the labels and the folder of clones")
    path, folder, *wanted = options.operands
    labels = read_labels(path)
    clones = {name: find_clone(folder, name) for name in wanted or labels}
    report(((name, count_standings(clone, labels[name])) for name, clone in clones.items() if clone), print_standings)


if __name__ == "__main__":
    main()
