# Bash completion for skillmill. Commands, options and the fields of a query are read from --help.
# shellcheck shell=bash

_skillmill() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -n 's/^  \([a-z][a-z]*\)   .*/\1/p; /^  extract  normalize/p')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ ${COMP_WORDS[1]} == search ]] && ((COMP_CWORD == 2)); then
        choices=$("$1" search --help | grep -E '^[a-z]+: [a-z]+: ' | grep -oE '[a-z]+:')
        compopt -o nospace 2>/dev/null || true
    else
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _skillmill skillmill
