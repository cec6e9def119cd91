"""The Spark job. Spark moves lines between the steps of the chain; the binaries do all the work and name every key.

The two global steps, repos and link, run on the driver, which streams their input one partition at a time.
"""
from __future__ import annotations

import importlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Protocol, TypeVar

import pipes
from options import Options, parse_options
from pipes import EXIT_FAILED, EXIT_PARTIAL, Command, Shipped

BIN = Path(os.environ.get("SKILLMILL_BIN") or Path(__file__).resolve().parents[2] / "bin")
STAGES = ["extract", "normalize", "dedupe", "enrich", "score", "emit"]
PARTITIONS_A_CORE = 4
FAILED_INPUT = b'{"type":"failed_input"'

T = TypeVar("T", covariant=True)
U = TypeVar("U")


class Rdd(Protocol[T]):
    """The part of pyspark.RDD that is used here, so that the types can be checked without Spark."""

    def map(self, function: Callable[[T], U]) -> Rdd[U]: ...
    def flatMap(self, function: Callable[[T], Iterable[U]]) -> Rdd[U]: ...
    def mapPartitions(self, function: Callable[[Iterable[T]], Iterable[U]]) -> Rdd[U]: ...
    def filter(self, function: Callable[[T], bool]) -> Rdd[T]: ...
    def partitionBy(self, partitions: int, function: Callable[[bytes], int]) -> Rdd[T]: ...
    def union(self, other: Rdd[U]) -> Rdd[T | U]: ...
    def persist(self, level: object) -> Rdd[T]: ...
    def count(self) -> int: ...
    def toLocalIterator(self, prefetchPartitions: bool) -> Iterator[T]: ...
    def saveAsTextFile(self, path: str) -> None: ...


class Context(Protocol):
    defaultParallelism: int

    def parallelize(self, items: Iterable[U], partitions: int) -> Rdd[U]: ...
    def addFile(self, path: str) -> None: ...
    def setJobDescription(self, text: str) -> None: ...


def piped(lines: Rdd[bytes], *commands: Command) -> Rdd[bytes]:
    return lines.mapPartitions(partial(pipes.through, commands))


def step(name: str, *arguments: str) -> Command:
    return ["dedupe", "--step", name, *arguments]


def save(lines: Rdd[bytes], path: str) -> None:
    lines.map(lambda line: line.removesuffix(b"\n")).saveAsTextFile(path)


def list_inputs(options: Options) -> tuple[list[tuple[str, str]], bool]:
    """Each input's path and name, and whether some could not be found."""
    listing = subprocess.run([BIN / "extract", "--list", "--", *options.inputs], stdout=subprocess.PIPE)
    if listing.returncode not in (0, EXIT_PARTIAL):
        sys.exit(EXIT_FAILED)
    words = os.fsdecode(listing.stdout).split("\0")
    return [(os.path.abspath(path), name) for path, name in zip(words[::2], words[1::2])], listing.returncode != 0


@dataclass
class Job:
    context: Context
    options: Options
    partitions: int
    on_disk: object
    scratch: Path

    def kept(self, description: str, items: Rdd[U]) -> Rdd[U]:
        """Computes what is read more than once, on all cores, and leaves it on the executors' disks."""
        self.context.setJobDescription(description)
        items.persist(self.on_disk).count()
        return items

    def shuffled(self, keyed: Rdd[bytes], place: Callable[[int, bytes], int] = pipes.by_hash) -> Rdd[bytes]:
        pairs = keyed.map(pipes.split_key).partitionBy(self.partitions, partial(place, self.partitions))
        return pairs.map(itemgetter(1))

    def side_table(self, name: str, lines: Rdd[bytes], command: Command) -> Shipped:
        self.context.setJobDescription(name)
        path = self.scratch / f"{name}.ndjson"
        with path.open("wb") as table:
            table.writelines(pipes.through([command], lines.toLocalIterator(prefetchPartitions=True)))
        self.context.addFile(str(path))
        return Shipped(path.name)

    def read(self, inputs: list[tuple[str, str]]) -> tuple[Rdd[bytes], Rdd[bytes]]:
        """The normalized records, and the rejects."""
        listed = self.context.parallelize(inputs, max(1, min(len(inputs), self.partitions)))
        read_input = partial(pipes.read_input, self.options.for_extract, self.options.for_normalize)
        both = self.kept("extract", listed.flatMap(read_input))
        return (both.filter(lambda pair: not pair[0]).map(itemgetter(1)),
                both.filter(itemgetter(0)).map(itemgetter(1)))

    def things(self, records: Rdd[bytes], repos: Shipped) -> Rdd[bytes]:
        copies = self.shuffled(piped(records, step("copies", "--keys")))
        joins = self.shuffled(piped(copies, step("copies", "--repos", repos), step("joins", "--keys")))
        return self.kept("things", piped(joins, step("joins")))

    def links(self, things: Rdd[bytes]) -> Shipped:
        parts = self.shuffled(piped(things, step("aliases"), step("aliases", "--keys")))
        aliases = self.kept("aliases", piped(parts, step("aliases")))
        return self.side_table("links", aliases, step("link", *self.options.for_link))

    def developers(self, things: Rdd[bytes], repos: Shipped, links: Shipped) -> Rdd[bytes]:
        shares = self.context.defaultParallelism
        link_records = self.context.parallelize(range(shares), shares).flatMap(
            partial(pipes.share_of_file, links, shares))
        keyed = piped(things.union(link_records), step("fold", "--keys", "--links", links))
        fold = step("fold", "--repos", repos, "--links", links, *self.options.for_fold)
        enrich = ["enrich", *self.options.for_enrich]
        return self.kept("fold", piped(self.shuffled(keyed, pipes.by_id_range), fold, enrich))

    def profiles(self, developers: Rdd[bytes]) -> Rdd[bytes]:
        score = ["score", "--as-of", self.options.as_of]
        count = [*score, "--step", "census"]
        census = self.side_table("census", self.kept("count", piped(developers, count)), count)
        return piped(developers, [*score, "--census", census], ["emit", *self.options.for_emit])

    def run(self, inputs: list[tuple[str, str]]) -> int:
        for stage in STAGES:
            self.context.addFile(str(BIN / stage))
        records, rejects = self.read(inputs)
        save(rejects, f"{self.options.output}/rejects")
        rejected, failed = rejects.count(), rejects.filter(lambda line: line.startswith(FAILED_INPUT)).count()
        if rejected:
            print(f"skillmill spark: {rejected - failed} records rejected and {failed} inputs not read in full; "
                  f"see {self.options.output}/rejects", file=sys.stderr)
        if rejected and not records.count():
            sys.exit("skillmill spark: no usable input")
        repos = self.side_table("repos", records, step("repos"))
        things = self.things(records, repos)
        profiles = self.profiles(self.developers(things, repos, self.links(things)))
        self.context.setJobDescription("score")
        save(profiles, f"{self.options.output}/profiles")
        return EXIT_PARTIAL if failed else 0


def main() -> int:
    options = parse_options(sys.argv[1:])
    inputs, some_missing = list_inputs(options)
    pyspark = importlib.import_module("pyspark")
    with pyspark.SparkContext(appName="skillmill") as context, tempfile.TemporaryDirectory() as scratch:
        partitions = options.partitions or PARTITIONS_A_CORE * context.defaultParallelism
        status = Job(context, options, partitions, pyspark.StorageLevel.DISK_ONLY, Path(scratch)).run(inputs)
    return EXIT_PARTIAL if some_missing else status


if __name__ == "__main__":
    sys.exit(main())
