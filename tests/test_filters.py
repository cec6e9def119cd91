"""The rules that every filter shares."""
import gzip
import json
import os
import random
import zlib

import pytest

from harness import FIXTURES, TOOLS, as_bytes, chain, commit_record, records, run

STAGES = ["normalize", "dedupe", "enrich", "score", "emit"]
EXTRACTED = as_bytes(
    [commit_record(number, f"Person Number{'abc'[number]} <p{number}@x.example>") for number in range(3)]
)


def input_for(stage):
    return EXTRACTED if stage == "normalize" else chain(EXTRACTED, last=STAGES[STAGES.index(stage) - 1])


@pytest.mark.parametrize("command", ["extract", *STAGES, "search"])
def test_help_version_and_usage(command):
    assert "Example:" in run(command, "--help").stdout.decode()
    assert run(command, "--version").stdout.decode().startswith(f"{command} (skillmill) ")
    assert "unknown option '--nonsense'" in run(command, "--nonsense", expect=2).message


@pytest.mark.parametrize("stage", STAGES)
def test_a_clean_run_is_silent_and_no_input_is_no_output(stage):
    assert run(stage, stdin=input_for(stage)).message == ""
    assert run(stage).stdout == b""


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize(
    "line, reason",
    [
        (b'{"type": oops}', "not valid JSON at byte 10"),
        (b'{"type":"\xff"}', "invalid UTF-8"),
        (b"[1]", "not a record"),
        (b'{"type":"pony"}', "unknown record type 'pony'"),
        (b"[" * 300, "nested deeper"),
    ],
)
def test_a_bad_line_is_rejected_and_the_rest_goes_on(stage, line, reason, tmp_path):
    first, rest = input_for(stage).split(b"\n", 1)
    data = b"\n".join([first, line, rest])
    result = run(stage, "--rejects", tmp_path / "rejects", "--stats", tmp_path / "stats", stdin=data)
    assert result.stdout == run(stage, stdin=input_for(stage)).stdout
    assert result.message.startswith(f"{stage}: stdin:2: ") and reason in result.message
    reject, stats = (json.loads((tmp_path / name).read_text()) for name in ("rejects", "stats"))
    assert (reject["line"], reject["raw"]) == (2, line.decode("cp1252"))
    assert (stats["in"], stats["out"], stats["rejected"]) == (4, 3, 1)
    run(stage, "--strict", stdin=data, expect=1)
    assert "no usable input" in run(stage, stdin=line + b"\n", expect=1).message


@pytest.mark.parametrize("stage", STAGES)
def test_a_last_line_cut_short_is_partial(stage):
    result = run(stage, stdin=input_for(stage)[:-20], expect=3)
    assert len(records(result.stdout)) == 2 and "stdin:3: the input ends in the middle of a line" in result.message


def test_a_record_over_the_limit_is_skipped():
    result = run("normalize", stdin=b'{"type":"' + b"x" * (65 << 20) + b'"}\n' + EXTRACTED)
    assert "stdin:1: the record is over the limit of 64 MiB" in result.message and len(records(result.stdout)) == 3


@pytest.mark.parametrize("stage", ["extract", *STAGES])
def test_a_full_disk_and_a_closed_pipe_fail(stage):
    data = EXTRACTED if stage == "extract" else input_for(stage)
    with open("/dev/full", "wb") as full:
        assert "No space left" in run(stage, stdin=data, stdout=full, expect=1).message
    reader, writer = os.pipe()
    os.close(reader)
    assert "Broken pipe" in run(stage, stdin=data, stdout=writer, expect=1).message
    os.close(writer)


@pytest.mark.parametrize(
    "stage, given, advice",
    [
        ("dedupe", "normalize", "must first go through 'normalize'"),
        ("score", "enrich", "must first go through 'enrich'"),
        ("emit", "dedupe", "'dedupe | enrich | score'"),
        ("normalize", "emit", "has already been through 'score'"),
    ],
)
def test_a_record_from_the_wrong_point_names_the_missing_stage(stage, given, advice):
    assert advice in run(stage, stdin=input_for(given), expect=1).message


@pytest.mark.parametrize("portable", ["0", "1"])
def test_other_spellings_of_a_stream_and_damaged_gzip(portable):
    def normalize(data, expect=0):
        return run("normalize", stdin=data, expect=expect, env={"SKILLMILL_PORTABLE": portable})

    clean, packed = normalize(EXTRACTED).stdout, gzip.compress(EXTRACTED)
    for data in (
        b"\xef\xbb\xbf" + EXTRACTED.replace(b"\n", b"\r\n\r\n"),
        EXTRACTED.decode().encode("utf-16"),
        EXTRACTED[:-1],
        packed,
        gzip.compress(EXTRACTED[:50]) + gzip.compress(EXTRACTED[50:]) + bytes(9),
    ):
        assert normalize(data).stdout == clean
    wrong_sum = packed[:-8] + (zlib.crc32(EXTRACTED) ^ 1).to_bytes(4, "little") + packed[-4:]
    for data, cause in ((packed[:-3], "cut short"), (packed + b"junk", "other bytes"), (wrong_sum, "damaged")):
        assert cause in normalize(data, expect=3).message


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_utf16_keeps_pairs_across_reads_and_replaces_lone_surrogates(encoding, mark, tmp_path):
    bio = "😀é" * 100000  # Six bytes, so that some reads end inside a pair.
    text = mark + '{"login":"ada","id":1,"bio":"' + bio + '","name":"a\ud83db\ude00\ud83d😀"}\n'
    data = text.encode(encoding, "surrogatepass")
    (tmp_path / "user").write_bytes(data)
    person, = records(run("extract", tmp_path / "user").stdout)
    assert person["bio"] == bio and person["actor"]["name"] == "a\ufffdb\ufffd\ufffd😀"
    cut = run("extract", stdin=data + b"x", expect=3)
    assert "the UTF-16 text is cut short" in cut.message and records(cut.stdout) == [person]


def test_every_byte_outside_utf8_is_read_as_windows_1252():
    name = b"-".join(bytes([byte]) for byte in range(0x80, 0x100))
    person, = records(run("extract", stdin=b'{"login":"ada","id":1,"name":"' + name + b'"}').stdout)
    assert person["actor"]["name"] == name.decode("cp1252", "replace")


def test_the_json_reader_agrees_with_jansson():
    rng = random.Random(1)
    seeds = (
        EXTRACTED.splitlines()
        + [(FIXTURES / "resume.json").read_bytes(), '["\\u00e9\\ud83d\\ude00\\n\\/é",-0.5e+3,true,null,{}]'.encode()]
        * 2
    )
    texts = []
    for _ in range(6000):
        text = bytearray(rng.choice(seeds))
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.choice([0, 1, 1, 999])] = [rng.choice(b'"\\{}[],:u0eE-. \t\x01\x7f\xc3\xa9\xed\xff')]
        texts.append(text.hex() + "\n")
    verdicts = run(TOOLS / "compare_json", stdin="".join(texts)).stdout.decode().split()
    assert [bytes.fromhex(text) for text, verdict in zip(texts, verdicts) if verdict == "differ"] == []
    assert verdicts.count("valid") > 1000 and verdicts.count("invalid") > 1000


@pytest.mark.parametrize("stage", STAGES)
def test_values_of_the_wrong_kind_never_crash_a_stage(stage):
    rng = random.Random(2)
    oddities = [None, -1, 2**63 - 1, 1e300, "", "x", "9999-99-99", [], [[]], {}, True, [{}], [[2**62] * 13]]

    def spoil(value):
        if rng.random() < 0.04:
            return rng.choice(oddities)
        if isinstance(value, dict):
            return {
                key: item if key in ("type", "normalized", "enriched") else spoil(item) for key, item in value.items()
            }
        return [spoil(item) for item in value] if isinstance(value, list) else value

    extracted = EXTRACTED + run("extract", FIXTURES / "pages", FIXTURES / "github", FIXTURES / "stackexchange").stdout
    sound = extracted if stage == "normalize" else chain(extracted, last=STAGES[STAGES.index(stage) - 1])
    output = run(stage, stdin=[spoil(json.loads(line)) for line in sound.splitlines() * 40]).stdout
    assert all(json.loads(line)["type"] for line in output.splitlines()) and output
