#!/usr/bin/env bash
# Usage: record.sh COMMIT
# Builds that commit, and keeps what it writes from its own fixtures as COMMIT.tar.xz beside this script, for
# test_compatibility.py. Run it once for each release that changes a stored format.
set -euo pipefail

project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
commit=${1:?give the commit of the release}
readonly AS_OF=2026-01-31
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
release=$folder/release bin=$folder/release/bin

build_release() {
    mkdir "$release"
    git -C "$project" archive "$commit" | tar -x -C "$release"
    make -s -C "$release" -j"$(nproc)"
}

keep_inputs() {
    mkdir inputs
    "$release/fixtures/make-repository.sh" inputs/widgets.git
    rm -rf inputs/widgets.git/hooks
    cp -r "$release"/fixtures/{gharchive,github,linkedin,pages,stackexchange,candidates.csv,resume.json} inputs/
}

keep_records() {
    mkdir records
    "$bin/extract" inputs >records/extract.ndjson
    "$bin/normalize" records/extract.ndjson >records/normalize.ndjson
    "$bin/dedupe" --step things records/normalize.ndjson >records/things.ndjson
    "$bin/dedupe" --step aliases records/things.ndjson >records/aliases.ndjson
    "$bin/dedupe" --step link records/aliases.ndjson >records/link.ndjson
    "$bin/dedupe" --activities records/activities.ndjson records/normalize.ndjson >records/dedupe.ndjson
    "$bin/enrich" records/dedupe.ndjson >records/enrich.ndjson
    "$bin/score" --as-of "$AS_OF" --step census records/enrich.ndjson >records/census.ndjson
    "$bin/score" --as-of "$AS_OF" records/enrich.ndjson >records/score.ndjson
    "$bin/emit" --format csv records/score.ndjson >records/profiles.csv
    "$bin/emit" --format postgres --activities records/activities.ndjson records/score.ndjson >records/postgres.sql
}

# The first night sees only recent work, so some ids are ones that only the ledger can give. A cache is named after
# its input's path, and this path is the same wherever the archive is unpacked.
keep_state() {
    local night=("$release/pipeline.sh" --state state -o out --keep 1 --activities --as-of "$AS_OF")
    "${night[@]}" --since 2025-06-01 /proc/self/cwd/inputs
    "${night[@]}" /proc/self/cwd/inputs
    "$bin/skillmill" forget --state state -o out zoe@braendli.example >/dev/null
}

keep_interface() {
    local command
    mkdir help
    for command in run nightly verify show forget collect spark extract normalize dedupe enrich score emit search; do
        "$bin/skillmill" "$command" --help >"help/$command"
    done
    mkdir schemas
    cp "$release"/schemas/*.schema.json schemas/
}

build_release
mkdir "$folder/kept"
cd "$folder/kept"
keep_inputs
keep_records
keep_state
keep_interface
tar --sort=name --owner=0 --group=0 --numeric-owner -c -- * | xz -9 >"$project/tests/releases/$commit.tar.xz"
