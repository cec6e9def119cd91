"""Inputs that once crashed a command, or made it use time or memory without bound."""
import ctypes
import gzip
import json

import pytest

from harness import FIXTURES, Repository, as_bytes, chain, commit_record, records, run, skills_of

SOUND_RECORD = as_bytes([commit_record(1, "Ada <a@x.example>")])
TANGLED, OVER_LIMIT = "the HTML is too tangled to read", "2,000 attributes a tag"
MARKUP = {
    "select in svg in a table": ("<table><svg><select><desc><select><table>", TANGLED),
    "cdata in svg in a table": ("<table><svg><desc><![CDATA[a]]>b", TANGLED),
    "formatting reopened in every paragraph":
        ("<p>" + "".join(f"<b id={number}>" for number in range(1500)) + "<p>x" * 40000, TANGLED),
    "attributes without spaces": ("<a " + "".join(f'a{number}=""' for number in range(3000)) + ">", OVER_LIMIT),
    "attributes named by numbers": ("<a " + " ".join(map(str, range(3000))) + ">", OVER_LIMIT),
}


@pytest.mark.parametrize("case", MARKUP)
def test_a_page_that_cannot_be_parsed_costs_only_itself(tmp_path, case):
    markup, reason = MARKUP[case]
    page = tmp_path / "page.html"
    page.write_text("<html><body><h1>Ivo Tarn</h1>" + markup)
    sound = FIXTURES / "pages/mara-quillon.html"
    result = run("extract", sound, page, expect=3)
    assert f"{page}: " in result.message
    # A Gumbo without the failing assertions reads the markup, and finds no profile in it.
    assert reason in result.message or ("svg" in case and "without the sections of a profile" in result.message)
    assert records(result.stdout) == records(run("extract", sound).stdout) != []


def test_a_few_trees_that_stand_for_billions_of_links_are_read_in_part(tmp_path):
    repository = Repository(tmp_path)
    target = repository.git("hash-object", "-w", "--stdin", stdin=b"elsewhere")
    for entry, count in (("120000 blob", 20000), ("040000 tree", 1000), ("040000 tree", 1000)):
        listing = "".join(f"{entry} {target}\t{number:0100}\n" for number in range(count))
        target = repository.git("mktree", stdin=listing.encode())
    commit = repository.git("commit-tree", "-m", "Add links", target)
    repository.git("update-ref", "HEAD", commit)
    result = run("extract", "--no-diff", tmp_path)
    head, activity = records(result.stdout)
    assert activity["commit"] == commit and head["incomplete"]
    assert "HEAD was read in part" in result.message and "256 MiB" in result.message


def test_attribute_rules_past_the_limit_are_named(repo):
    rules = "".join(f"made{number}/** linguist-generated\n" for number in range(10001))
    repo.commit({".gitattributes": rules, "made9999/a.py": "a = 1\n" * 50, "made10000/a.rs": "let a = 1;\n" * 50})
    result = run("extract", repo.path)
    assert "over the limit of 10,000 rules" in result.message
    assert list(skills_of(records(chain(result.stdout))[0])) == ["rust"]


@pytest.mark.parametrize("command", ["extract", "normalize"])
def test_a_gzip_bomb_is_refused_after_what_came_before_it(tmp_path, command):
    bomb = tmp_path / "bomb.gz"
    bomb.write_bytes(gzip.compress(SOUND_RECORD) + gzip.compress(b" " * 2**24) * 4000)
    result = run(command, bomb, expect=3)
    assert f"{bomb}" in result.message and "over the limit of 128 MiB plus 200 times its own size" in result.message
    assert len(records(result.stdout)) == 1


@pytest.mark.parametrize("command, start, junk", [
    ("normalize", SOUND_RECORD, b"x\n"),
    ("extract", b"Name,Email,Title\nAda Okafor,ada@x.example,Lead\n", b"a,b,c,d\n"),
])
def test_an_input_of_endless_rejects_is_given_up(tmp_path, command, start, junk):
    (tmp_path / "junk").write_bytes(start + junk * 10**6)
    result = run(command, "--rejects", tmp_path / "rejects", tmp_path / "junk", expect=3)
    assert "over the limit of 100,000 rejected records in a row" in result.message
    assert len(records(result.stdout)) == 1 and 10**5 < (tmp_path / "rejects").read_bytes().count(b"\n") < 2 * 10**5


def test_elements_nested_in_a_dump_are_one_reject(tmp_path):
    (tmp_path / "Posts.xml").write_text("<posts>\n" + "<a>" * 10**5 + "</posts>")
    run("extract", "--rejects", tmp_path / "rejects", tmp_path / "Posts.xml", expect=1)
    assert (tmp_path / "rejects").read_text().count('"type":"reject"') == 1


def test_more_than_a_million_inputs_are_refused(tmp_path):
    (tmp_path / "a").touch()
    (tmp_path / "list").write_text("a\n" * 1000001)
    result = run("extract", "--list", "@list", cwd=tmp_path, expect=1)
    assert "over the limit of a million inputs" in result.message


def cache_checksum(data):
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    xxh3.restype = ctypes.c_uint64
    return xxh3(data, ctypes.c_size_t(len(data)))


@pytest.mark.parametrize("lines, is_damaged", [(3, False), (-1, True), (2**63 - 1, True)])
def test_an_impossible_count_in_a_cache_index_is_damage(team, tmp_path, lines, is_damaged):
    (tmp_path / "cache").mkdir()
    run("extract", "--state", tmp_path, team.path)
    [path] = tmp_path.glob("cache/*/index")
    index = json.loads(path.read_text().splitlines()[0])
    index["records"][0]["lines"] = lines
    line = json.dumps(index).encode()
    path.write_bytes(b"%s\n%d\n" % (line, cache_checksum(line) >> 1))
    assert ("its cache is damaged" in run("extract", "--state", tmp_path, team.path).message) == is_damaged
