/* Ids and counts in JSON. A warehouse or a data frame may give 42 back as "42" or 42.0. */
#ifndef SKILLMILL_EXTRACT_WHOLE_NUMBER_H
#define SKILLMILL_EXTRACT_WHOLE_NUMBER_H

#include "common/base/json.h"

static inline bool parse_whole_number(Str text, int64_t *number) {
    str_drop(&text, STR(".0"));
    return str_to_int(text, number);
}

static inline bool read_whole_number(const Json *value, int64_t *number) {
    return parse_whole_number(json_is(value, JSON_KIND_NUMBER) ? json_source(value) : json_str(value), number);
}

/* 0 if the member is none. */
static inline int64_t whole_number_at(const Json *object, const char *key) {
    int64_t number = 0;
    return read_whole_number(json_get(object, key), &number) ? number : 0;
}

#endif
