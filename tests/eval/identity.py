"""Usage: identity.py CLONES [--errors]
Measures linking against the mailmaps of real repositories, with the mailmap withheld, and bots against a labelled list.
"""
import csv
import gzip
import itertools
import json
import subprocess
import sys
from collections import defaultdict

from common import find_clone, git, parse, stage

TUNED_ON = ["sympy/sympy", "git/git", "numpy/numpy", "ipython/ipython", "docker/cli", "moby/moby",
            "scipy/scipy", "astropy/astropy", "containerd/containerd", "jquery/jquery", "networkx/networkx",
            "libuv/libuv", "ethereum/go-ethereum", "distribution/distribution", "openzfs/zfs", "mne-tools/mne-python",
            "nipy/nipype", "xonsh/xonsh", "conda/conda", "Perl/perl5", "jquery/jquery-ui"]
# Of eight projects named beforehand, all that could be cloned. Their errors are never listed.
HELD_OUT = ["nipy/nibabel", "dipy/dipy", "statsmodels/statsmodels", "sunpy/sunpy", "MDAnalysis/mdanalysis"]
# These mailmaps give one person several addresses under one name.
MAPS_BY_NAME = {"git/git", "numpy/numpy", "ipython/ipython", "scipy/scipy"}
BOT_LIST = "mehdigolzadeh/IdentifyBots_ReplicationPackage"


def pairs(groups):
    return {pair for group in groups for pair in itertools.combinations(sorted(group), 2)}


def is_placeholder(address):
    return "@" not in address or address.startswith(("devnull@", "you@example.", "root@localhost", "none@none"))


def true_groups(clone, by_name):
    """Aliases are one person if the mailmap gives them one address or, in some repositories, one full name."""
    listing = git(clone, "-c", "mailmap.blob=HEAD:.mailmap", "log", "--format=%an%x00%ae%x00%aN%x00%aE", "HEAD")
    group_of = {}
    for line in set(listing.split("\n")) - {""}:
        name, email, proper_name, proper_email = line.split("\0")
        keys = [(name, email)] + [proper_email.lower()] * (not is_placeholder(proper_email.lower()))
        keys += [proper_name + "\0"] * (by_name and " " in proper_name)
        group = set(keys).union(*(group_of.get(key, ()) for key in keys))
        group_of.update(dict.fromkeys(group, frozenset(group)))
    return [{key for key in group if isinstance(key, tuple)} for group in set(group_of.values())]


def link(*clones):
    extracted = stage("extract", "--default-branch", "--no-mailmap", "--no-diff", *clones)
    aliases = stage("dedupe", "--step", "aliases",
                    stdin=stage("dedupe", "--step", "things", stdin=stage("normalize", stdin=extracted)))
    return parse(aliases), parse(stage("dedupe", "--step", "link", stdin=aliases))


def spelling(alias):
    return alias.get("name", ""), alias.get("email", "")


def report(label, right, found, true):
    precision, recall = right / max(found, 1), right / max(true, 1)
    print(f"{label:28} precision {precision:.3f}  recall {recall:.3f}  "
          f"F1 {2 * precision * recall / max(precision + recall, 1e-9):.3f}  ({true} true pairs)")


def measure(clones, names, title, show_errors, by_name=MAPS_BY_NAME):
    totals = [0, 0, 0]
    for name in names:
        if not (clone := find_clone(clones, name)):
            continue
        truth = true_groups(clone, name in by_name)
        authors = set().union(*truth)
        found = pairs({spelling(alias) for alias in person["aliases"]} & authors for person in link(clone)[1])
        counts = len(found & pairs(truth)), len(found), len(pairs(truth))
        report(name, *counts)
        totals = [total + count for total, count in zip(totals, counts)]
        for label, wrong in (("false", found - pairs(truth)), ("missed", pairs(truth) - found)) * show_errors:
            for pair in sorted(wrong):
                print(" ", label, name, *(f"{name} <{email}>" for name, email in pair), sep="\t")
    report(title, *totals)


def list_links_between(clones):
    """Prints each link between aliases that share no project, for reading."""
    aliases, people = link(*filter(None, (find_clone(clones, name) for name in TUNED_ON)))
    projects = {alias["key"]: set(alias.get("projects", ())) for alias in aliases}
    for person in (person for person in people if "bot" not in person):
        by_key = {alias["key"]: alias for alias in person["aliases"]}
        for alias in person["aliases"]:
            if "linked_to" in alias and not projects[alias["key"]] & projects[alias["linked_to"]]:
                print(alias["linked_by"], *("%s <%s>" % spelling(side) for side in (alias, by_key[alias["linked_to"]])),
                      sep="\t")


def measure_bots(clones):
    """Half of the logins, by their place in the list, were looked at while the rules were written."""
    if not (clone := find_clone(clones, BOT_LIST)):
        return
    packed = subprocess.run(["git", "-C", clone, "show", "HEAD:data/accounts.csv.gz"], check=True, capture_output=True)
    rows = list(csv.DictReader(gzip.decompress(packed.stdout).decode().splitlines()))
    claims = "".join(json.dumps({"type": "person", "source": "github", "actor": {"login": row["account"]}}) + "\n"
                     for row in rows)
    people = parse(stage("dedupe", "--keep-bots", stdin=stage("normalize", stdin=claims.encode())))
    is_bot = defaultdict(bool, {alias["login"]: person.get("bot", False)
                                for person in people for alias in person["aliases"]})
    for label, part in (("bots, all", rows), ("bots, the half not looked at", rows[1::2])):
        found = {row["account"] for row in part if is_bot[row["account"]]}
        true = {row["account"] for row in part if row["bot"] == "1"}
        print(f"{label:28} precision {len(found & true) / len(found):.3f}  recall {len(found & true) / len(true):.3f}")


def main(clones, option=None):
    if option == "--between":
        return list_links_between(clones)
    measure(clones, TUNED_ON, "pooled, tuned on", option == "--errors")
    if not option:
        measure(clones, HELD_OUT, "pooled, held out", False)
        measure(clones, HELD_OUT, "pooled, held out, by name", False, by_name=HELD_OUT)
        measure_bots(clones)


if __name__ == "__main__":
    main(*sys.argv[1:])
