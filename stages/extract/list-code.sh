#!/usr/bin/env bash
# Prints the files that extract is made of: its own, and each module of common/ that they reach through includes.
set -euo pipefail
export LC_ALL=C

mapfile -t files < <(find stages/extract -name '*.[ch]' | sort)
for ((known = 0; known < ${#files[@]}; )); do
    known=${#files[@]}
    mapfile -t files < <(
        {
            printf '%s\n' "${files[@]}"
            sed -n 's|^#include "\(common/.*\)\.h"|stages/\1|p' "${files[@]}" | sort -u |
                while read -r module; do printf '%s\n' "$module".[ch]; done
        } | sort -u
    )
done
printf '%s\n' "${files[@]}"
