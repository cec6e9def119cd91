#!/usr/bin/env bash
# Usage: read-input.sh WORK NUMBER KEY PATH NAME SHARE SIZE
# One job of GNU Parallel, as `extract --plan` describes it: extracts and normalizes one input, or a share of one, into
# WORK/parts/. It exits 0 if the run can go on, which it can without an unreadable input.
set -euo pipefail

root=${BASH_SOURCE[0]%/*}/../..
# shellcheck source=lib/pipeline/common.sh
source "$root/lib/pipeline/common.sh"
work=$1 number=$2 key=$3 path=$4 name=$5 share=$6 size=$7
part=$work/parts/$number.${share%/*}
[[ $share == 1/* || $share == kept ]] && records=$part.first || records=$part.further
every_stage_options=() extract_options=() vouched=() state='' time_limit=''
# The work folder is gone once the run has ended.
# shellcheck source=/dev/null
source "$work/job-options" 2>/dev/null

readonly EXIT_TIMED_OUT=124
outcome='read'

# timeout leads a process group of its own, so that it also ends a git that hangs. Our signals must be passed on to it.
extract() {
    local input=/dev/null
    [[ $path != - ]] || input=$work/stdin
    timeout "$time_limit" "$bin/extract" "${every_stage_options[@]}" "${extract_options[@]}" ${name:+--repo "$name"} \
        --rejects "$part.extract.rejects" --stats "$part.extract.stats" "$@" -- "$path" <"$input" &
    trap 'kill "$!" 2>/dev/null; exit "$EXIT_FAILED"' INT TERM HUP
    wait "$!" 2>/dev/null
}

# Usage: lies_within FOLDER
lies_within() { [[ -e $1 && $(realpath -m -- "$path")/ == "$(realpath -- "$1")"/* ]]; }

normalize() {
    local what
    local -a vouch=()
    for what in "${vouched[@]}"; do
        if lies_within "$what"; then vouch+=(--vouch '*'); else vouch+=(--vouch "$what"); fi
    done
    "$bin/normalize" "${every_stage_options[@]}" "${vouch[@]}" --rejects "$part.normalize.rejects" \
        --stats "$part.normalize.stats"
}

note_time_out() {
    local reason="gave up at the time limit of $time_limit"
    say "$path: $reason"
    jq -cn --arg source "$path" --arg reason "$reason" '{type: "failed_input", stage: "extract", $source, $reason}' \
        >"$part.extract.rejects"
    rm -f -- "$part".*.stats "$part.normalize.rejects" "$records"
}

# A stage writes its counts only when it has run to its end: then it is the input that failed, not the stage.
# Usage: judge_extract STATUS
judge_extract() {
    if (($1 == EXIT_TIMED_OUT)); then
        note_time_out
        outcome=failed
    elif [[ -s $part.extract.stats ]] && (($1 == EXIT_PARTIAL || $1 == EXIT_FAILED)); then
        (($1 == EXIT_PARTIAL)) && outcome=partial || outcome=failed
    else
        return 1
    fi
}

read_directly() {
    local -a statuses=(0 0)
    extract --shard "$share" | normalize >"$records" || statuses=("${PIPESTATUS[@]}")
    ((statuses[0] != EXIT_TIMED_OUT)) || statuses[1]=0
    if judge_extract "${statuses[0]}"; then statuses[0]=0; fi
    check_stages "extract normalize" "${statuses[@]}"
}

read_through_cache() {
    local status=0
    if [[ $share == kept ]]; then
        outcome=failed
    else
        extract --state "$state" || status=$?
        judge_extract "$status" || check_stages extract "$status"
    fi
    "$bin/state" --stats "$part.cache.stats" replay "$state/cache/$key" "$part.extract.rejects" |
        normalize >"$records" || check_stages "state normalize" "${PIPESTATUS[@]}"
}

if [[ $state ]]; then read_through_cache; else read_directly; fi
printf '%s\0' "$number" "${share%/*}" "$key" "$path" "$name" "$outcome" >"$part.result"
echo "done $size"
