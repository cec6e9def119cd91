# A run's manifest: what went in, what each stage counted, and each file's checksum. `state` does the work.
# shellcheck shell=bash disable=SC2154

# One line an input.
sum_up_inputs() { each_part '*.result' | "$bin/state" sum-inputs -- "$work/parts"; }

write_manifest() {
    local options
    options=$(printf '%s\n' "${every_stage_options[@]}" "${extract_options[@]}" "${dedupe_options[@]}" \
        "${emit_options[@]}" ${with_activities:+--activities})
    "$bin/state" write-manifest -- "$work/run" "$state" "$STATE_FORMAT" "$as_of" "$options" "$work/inputs.ndjson" \
        "$work"/parts/{dedupe,enrich,score,emit}.stats ${state:+"$work/changes.stats"}
}
