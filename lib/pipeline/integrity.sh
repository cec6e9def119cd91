# Refuses a state whose small files are damaged, since ids would change and dates restart without a word.
# shellcheck shell=bash disable=SC2154

readonly SEALED_FILES=(ledger.ndjson digests origins lineage.ndjson output)

# Usage: checksums_of FOLDER
# FOLDER is one of STATE/runs/.
checksums_of() {
    (cd -P -- "$1" && sha256sum -- "${SEALED_FILES[@]}" && if has_forgotten; then sha256sum ../../forgotten; fi)
}

# Usage: seal FOLDER
seal() {
    checksums_of "$1" >"$1/checksums.new" && sync -- "$1/checksums.new" && mv -T -- "$1/checksums.new" "$1/checksums"
}

# Usage: refuse_state FILE FAULT
refuse_state() {
    local loss="ids may then change, and dates first collected restart"
    case $1 in
    forgotten) loss="forgotten people may then come back" ;;
    */digests) loss="the next list of changes will then be wrong" ;;
    */lineage.ndjson) loss="earlier merges and splits are then no longer listed" ;;
    */origins) loss="the records of a folder that is missing tonight are then lost" ;;
    */output | */checksums) loss="nothing is lost if the other files are whole" ;;
    esac
    give_up "the state is damaged: '$state/$1' $2. Restore the state from a backup, or create the file" \
        "'$state/accept-damage' to go on with what is left ($loss)"
}

# The published run that the state is at, if it is still kept.
current_run() {
    local folder
    for folder in "$out" "$(<"$state/current/output")"; do
        folder+=/runs/$(run_at "$state/current")
        [[ ! -d $folder ]] || { echo "$folder" && return; }
    done
}

check_checksums() {
    local name file=$state/current/checksums sums
    sums=$(checksums_of "$state/current") || give_up "cannot read the state '$state'"
    [[ $sums != "$(<"$file")" ]] || return 0
    for name in "${SEALED_FILES[@]}"; do
        grep -qa -- "  $name\$" "$file" || refuse_state current/checksums "is cut short"
        grep -qaxF -- "$(grep -- "  $name\$" <<<"$sums")" "$file" ||
            refuse_state "current/$name" "is not as the last run wrote it"
    done
    grep -qa 'forgotten$' "$file" || refuse_state current/checksums "is not as the last run wrote it"
    refuse_state forgotten "is missing, or not as the last erasure wrote it"
}

# For a state without checksums, and one in the middle of an erasure.
check_against_run() {
    local name kept damaged
    for name in ledger.ndjson digests origins lineage.ndjson; do
        [[ -z $(tail -c 1 -- "$state/current/$name" | tr '\0' x) ]] || refuse_state "current/$name" "is cut short"
    done
    [[ -s $state/current/output ]] || refuse_state current/output "is empty"
    kept=$(current_run)
    damaged=$("$bin/state" check-ids -- "$state" ${kept:+"$kept"}) || refuse_state current "cannot be read"
    [[ -z $damaged ]] || refuse_state "${damaged%%$'\n'*}" "lacks people that the last run knew of"
    [[ -z $kept || ! -e $kept/lineage.ndjson ]] || cmp -s -- "$kept/lineage.ndjson" "$state/current/lineage.ndjson" ||
        refuse_state current/lineage.ndjson "differs from the published one"
}

# Keeps the whole lines of each file.
accept_damage() {
    local name path
    if [[ ! -d $state/current ]]; then
        rm -rf -- "$state/current" "$state"/runs/*
        return
    fi
    for name in ledger.ndjson digests origins lineage.ndjson; do
        path=$state/current/$name
        touch -- "$path" || return
        head -n "$(wc -l <"$path")" -- "$path" >"$path.new" && mv -T -- "$path.new" "$path" || return
    done
    printf %s "$out" >"$state/current/output" && seal "$state/current"
}

check_state() {
    local name latest
    if [[ -e $state/accept-damage ]]; then
        { accept_damage && rm -- "$state/accept-damage"; } || give_up "cannot write in '$state'"
        return
    fi
    if [[ ! -d $state/current ]]; then
        latest=$(run_at "$out/latest")
        [[ ! -L $state/current && ! -e $state/current && ! ($latest && -d $state/runs/$latest) ]] ||
            refuse_state current "should be a link to the last run's folder in 'runs'"
        return
    fi
    for name in "${SEALED_FILES[@]}"; do
        [[ -f $state/current/$name ]] || refuse_state "current/$name" "is missing"
    done
    if [[ -e $state/current/checksums && ! -e $state/erasing ]]; then check_checksums; else check_against_run; fi
}
