#include "common/vocab/unearned.h"

#include "common/base/glob.h"
#include "common/base/strset.h"
#include "common/base/table.h"

typedef struct {
    Str pattern, reason;
} Wildcard;

/* `plain` holds "name", "folder/", "folder/folder/" and, for "*.suffix", "/.suffix". */
static StrSet plain;
static StrList plain_reasons;
static VECTOR(Wildcard) wildcards;
static Buf key;

static Str suffix_key(Str suffix) {
    buf_set(&key, STR("/"));
    buf_add(&key, suffix);
    return buf_str(&key);
}

static void read_pattern(void *context, const TableRow *row) {
    (void)context;
    Str pattern = row->cells[0];
    if (str_starts(pattern, STR("*.")) && str_find_last(pattern, '*') == 0)
        pattern = suffix_key(str_from(pattern, 1));
    if (str_find_byte(pattern, '*') != NOT_FOUND)
        VECTOR_PUSH(wildcards, (Wildcard){pattern, row->cells[1]});
    else if (strset_add_new(&plain, pattern))
        VECTOR_PUSH(plain_reasons, row->cells[1]);
}

static Str plain_reason(Str text) {
    const uint32_t id = strset_find(&plain, text);
    return id == NO_ID ? NO_STR : plain_reasons.items[id];
}

static Str name_reason(Str name) {
    Str reason = plain_reason(name);
    for (size_t i = 0; i < name.length && !reason.length; i++)
        if (name.data[i] == '.')
            reason = plain_reason(suffix_key(str_from(name, i)));
    VECTOR_EACH(wildcard, wildcards)
        if (!reason.length && str_ends(name, str_after_last(wildcard->pattern, '*')) &&
            glob_match(wildcard->pattern, name))
            reason = wildcard->reason;
    return reason;
}

Str unearned_reason(Str path) {
    if (!strset_count(&plain))
        table_read("unearned-paths", "pattern,reason", read_pattern, NULL);
    size_t start = 0, outer_start = 0;
    for (size_t i = 0; i < path.length; i++) {
        if (path.data[i] != '/')
            continue;
        const Str through_slash = str_head(path, i + 1);
        const Str reason =
            str_or(plain_reason(str_from(through_slash, start)), plain_reason(str_from(through_slash, outer_start)));
        if (reason.length)
            return reason;
        outer_start = start;
        start = i + 1;
    }
    return name_reason(str_from(path, start));
}
