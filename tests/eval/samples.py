"""Usage: samples.py pairs SEED CLONE...   or   samples.py people SEED CLONE...   or   samples.py tags TAGS_TSV
Prints what has to be read to be judged.
pairs: 100 (person, curated skill scored 4 or more) pairs with their evidence, as many from each repository.
people: from each repository, six people with 20 commits or more, with their roles, top skills and themes.
tags: those of the top 1,000 Stack Overflow tags that no skill is named for.
"""
import csv
import random
import sys

from common import parse, stage
from skills import profiles_of

LEAST_COMMITS, PEOPLE_PER_REPOSITORY = 20, 6


def print_pairs(seed, *clones):
    rng = random.Random(seed)
    for clone in clones:
        pairs = [skill for person in parse(profiles_of(clone)) for skill in person["skills"]
                 if skill["curated"] and skill["score"] >= 4]
        for skill in rng.sample(pairs, min(len(pairs), 100 // len(clones))):
            print(skill["name"], skill["score"], *(item["why"][-70:] for item in skill["evidence"][:2]), sep=" | ")


def print_person(person):
    work, skills = person["contributions"][0], {skill["id"]: skill for skill in person["skills"]}
    languages = [f"{language['name']} {language['lines']}" for language in person["languages"][:3]]
    print(f"{person['name']}, {person['commits']} commits", person.get("roles", ["no role"])[0], *languages, sep=" | ")
    for skill in map(skills.get, person.get("top_skills", [])):
        print(f"  skill {skill['name']} ({skill.get('commits', 0)})", skill["evidence"][0]["why"][-70:], sep=" | ")
    for theme in work.get("themes", []):
        print(f"  theme {theme['text']} ({theme['commits']})", theme["evidence"][0].get("subject", "")[:70], sep=" | ")


def with_two_themes(people):
    count = sum(len(person["contributions"][0].get("themes", [])) >= 2 for person in people)
    return f"{count} of {len(people)}"


def print_people(seed, *clones):
    """A repository's sample does not depend on which others are given."""
    for clone in clones:
        people = sorted((person for person in parse(profiles_of(clone)) if person.get("commits", 0) >= LEAST_COMMITS),
                        key=lambda person: person["id"])
        others = [person for person in people if person.get("roles", [])[:1] != ["Translator"]]
        print(f"== {clone}: two themes for {with_two_themes(people)}; without translators {with_two_themes(others)}")
        for person in random.Random(seed).sample(people, min(len(people), PEOPLE_PER_REPOSITORY)):
            print_person(person)


def print_unnamed_tags(path):
    with open(path) as file:
        tags = [row["tag"] for row in csv.DictReader(file, delimiter="\t")][:1000]
    claim = '{"type":"person","source":"csv","actor":{"name":"x"},"skills":[%s]}\n'
    (person,) = parse(stage("normalize", stdin=(claim % ",".join(f'{{"name":"{tag}"}}' for tag in tags)).encode()))
    unnamed = [skill["name"] for skill in person["skills"] if skill["id"].startswith("tag:")]
    print(f"{len(tags) - len(unnamed)} of {len(tags)} tags name a skill. The others:", *unnamed)


if __name__ == "__main__":
    {"pairs": print_pairs, "people": print_people, "tags": print_unnamed_tags}[sys.argv[1]](*sys.argv[2:])
