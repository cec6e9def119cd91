# What a run tells: progress and a summary on a terminal, and gauges for Prometheus.
# shellcheck shell=bash disable=SC2034,SC2154,SC2016

[[ ! -t 2 ]] || erase_line=$'\r\e[K'
step_started=${EPOCHREALTIME/[.,]/}
step_times=()

show_step() { [[ -z $erase_line ]] || printf '%s%s: %s' "$erase_line" "$command" "$*" >&2; }

end_step() {
    local now=${EPOCHREALTIME/[.,]/}
    step_times+=("$1" "$((now - step_started))")
    step_started=$now
}

duration() { if (($1 < 120)); then echo "$1 s"; else echo "$((($1 + 30) / 60)) min"; fi; }

# Usage: show_reading DONE COUNT SIZE_DONE SIZE
show_reading() {
    local estimate=
    (($3 == 0)) || estimate=", about $(duration $((SECONDS * ($4 - $3) / $3))) left"
    show_step "reading: $1 of $2 done in $(duration "$SECONDS")$estimate"
}

# Reads what GNU Parallel and its jobs print: "done SIZE" from each that ends, and messages.
follow_jobs() {
    local line piece='' status count=0 size=0 finished=0 size_finished=0 is_command=''
    local -A said=()
    [[ -z $erase_line ]] ||
        read -r count size < <(jq -Rsr 'split("\u0000") | [.[range(5; length; 6)] | tonumber] |
            "\(length) \(add)"' "$work/jobs")
    while true; do
        [[ -z $erase_line ]] || show_reading "$finished" "$count" "$size_finished" "$size"
        IFS= read -r ${erase_line:+-t 1} line && status=0 || status=$?
        piece+=$line
        ((status <= 128)) || continue
        ((status == 0)) || break
        if [[ $piece =~ ^done\ ([0-9]+)$ ]]; then
            ((++finished, size_finished += BASH_REMATCH[1], 1))
        elif [[ $piece == 'parallel: This job failed'* ]]; then
            is_command=yes
        elif [[ -z $is_command && -z ${said[:$piece]:-} ]]; then
            # The shares of a repository say the same of it. A count of rejects names no input, and may well recur.
            [[ $piece == *' records rejected' ]] || said[:$piece]=yes
            printf '%s%s\n' "$erase_line" "$piece" >&2
        fi
        piece=
    done
}

print_summary() {
    say "$(jq -r --arg time "$(duration "$SECONDS")" '
        def counted($noun): "\(.) \($noun)\(if . == 1 then "" else "s" end)";
        [(.inputs | map(select(.state != "read")) | length | select(. > 0) | counted("input") + " failed"),
         (.stages | map(.rejected) | add | select(. > 0) | counted("record") + " rejected"),
         (.changes // {} | to_entries[] | select(.value > 0) | "\(.value) \(.key)")] as $notes
        | "\(.stages[-1].out | counted("profile")) from \(.inputs | length | counted("input")) in \($time)"
          + (if $notes == [] then "" else " (\($notes | join(", ")))" end)
        ' "$out/latest/manifest.json"), at $out/latest"
}

# Usage: gauge NAME HELP [VALUE]
gauge() {
    printf '# HELP skillmill_%s %s\n# TYPE skillmill_%s gauge\n' "$1" "$2" "$1"
    [[ -z ${3:-} ]] || echo "skillmill_$1 $3"
}

# Usage: print_metrics STATUS
print_metrics() {
    local success=$EPOCHSECONDS i manifest=$out/latest/manifest.json
    [[ $published ]] || success=$(stat -c %Y -- "$out/latest" 2>/dev/null) || success=0
    gauge last_success_timestamp_seconds 'When a run was last published.' "$success" &&
        gauge last_run_timestamp_seconds 'When a run last ended.' "$EPOCHSECONDS" &&
        gauge last_run_exit_code 'How it ended: 0 done, 1 failed, 3 partial.' "$1" &&
        gauge step_duration_seconds 'How long each step of it took.' || return
    for ((i = 0; i < ${#step_times[@]}; i += 2)); do
        printf 'skillmill_step_duration_seconds{step="%s"} %d.%06d\n' "${step_times[i]}" \
            $((step_times[i + 1] / 1000000)) $((step_times[i + 1] % 1000000)) || return
    done
    [[ -e $manifest ]] || return 0
    gauge inputs 'The inputs of the published run, by state.' &&
        jq -r --arg records "$(gauge records 'What each stage of the published run read, wrote and rejected.')" '
            (("read", "kept", "partial", "failed") as $state |
                "skillmill_inputs{state=\"\($state)\"} \(.inputs | map(select(.state == $state)) | length)"), $records,
            (.stages[] | ("in", "out", "rejected") as $kind |
                "skillmill_records{stage=\"\(.stage)\",kind=\"\($kind)\"} \(.[$kind])")' "$manifest"
}

# Usage: end_run STATUS
end_run() {
    local status=$1
    # A signal leaves the status of the last command.
    [[ $published ]] || ((status)) || status=$EXIT_FAILED
    end_work
    [[ -z $state || $published || $(run_at "$out/latest") == "$run" ]] || rm -rf -- "${state:?}/runs/$run"
    [[ -z $state ]] || metrics=${metrics:-$out/skillmill.prom}
    if [[ $metrics ]] && ! { print_metrics "$status" >"$metrics.new" && mv -T -- "$metrics.new" "$metrics"; }; then
        rm -f -- "$metrics.new"
        say "cannot write the metrics to '$metrics'"
    fi
    [[ -z $erase_line || -z $published ]] || print_summary
}
