#!/usr/bin/env bash
# Usage: check-layers.sh FOLDER
# Fails if a file below FOLDER (stages/) includes a later layer of common/, or a stage other than its own.
set -euo pipefail
cd "$1"

grep -rnE '^\s*#\s*include\s*"' --include='*.[ch]' . | awk -F'"' '
    BEGIN {
        count = split("base record vocab store present", names, " ")
        for (i = 1; i <= count; i++) height["common/" names[i]] = i
    }
    # "common/base" or "emit"
    function part_of(path, steps) {
        split(path, steps, "/")
        return steps[1] == "common" ? steps[1] "/" steps[2] : steps[1]
    }
    function may_include(own, other) {
        if (own ~ /^common/) return own in height && other in height && height[other] <= height[own]
        return other in height || other == own
    }
    {
        split(substr($1, length("./") + 1), place, ":")
        if ($2 ~ /\.\./ || !may_include(part_of(place[1]), part_of($2))) {
            printf "%s:%s: %s may not include \"%s\"\n", place[1], place[2], part_of(place[1]), $2
            failed = 1
        }
    }
    END { exit failed }' >&2
