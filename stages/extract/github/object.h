/* One of GitHub's objects: a user, a repository, a pull request. It has the same members inside an event, which the
 * stream reader parses, as in a REST reply, which Jansson parses; work.c reads both through this view.
 * An absent object gives "nothing" for every member. Inline, since events come by the million. */
#ifndef SKILLMILL_EXTRACT_GITHUB_OBJECT_H
#define SKILLMILL_EXTRACT_GITHUB_OBJECT_H

#include "common/base/json_writer.h"
#include "extract/json_document.h"
#include "extract/whole_number.h"

/* At most one is set. */
typedef struct {
    const Json *in_event;
    const json_t *in_reply;
} GithubObject;

static inline GithubObject from_event(const Json *json) { return (GithubObject){.in_event = json}; }
static inline GithubObject from_reply(const json_t *json) { return (GithubObject){.in_reply = json}; }

static inline GithubObject github_get(GithubObject object, const char *key) {
    return object.in_reply ? from_reply(doc_get(object.in_reply, key)) : from_event(json_get(object.in_event, key));
}

static inline bool github_has(GithubObject object, const char *key) {
    const GithubObject member = github_get(object, key);
    return member.in_event || member.in_reply;
}

static inline Str github_get_str(GithubObject object, const char *key) {
    return object.in_reply ? doc_get_str(object.in_reply, key) : json_get_str(object.in_event, key);
}

static inline bool github_get_flag(GithubObject object, const char *key) {
    return object.in_reply ? doc_get_flag(object.in_reply, key) : json_get_flag(object.in_event, key);
}

/* `fallback` if the member is not a whole number. */
static inline int64_t github_get_number(GithubObject object, const char *key, int64_t fallback) {
    int64_t number = 0;
    const bool is_whole = object.in_reply ? doc_read_whole_number(object.in_reply, key, &number)
                                          : read_whole_number(json_get(object.in_event, key), &number);
    return is_whole ? number : fallback;
}

/* Writes the member `key` as `name` if it is a count, even zero. */
static inline void github_copy_count(Buf *record, const char *name, GithubObject object, const char *key) {
    const int64_t count = github_get_number(object, key, -1);
    if (count >= 0)
        json_write_int(record, name, count);
}

/* Writes the strings of the list `key` under the same name, unless it has none. */
static inline void github_copy_strs(Buf *record, GithubObject object, const char *key) {
    const GithubObject list = github_get(object, key);
    const size_t mark = json_open_array(record, key);
    JSON_EACH(element, list.in_event)
        json_put_str(record, NULL, json_str(element));
    for (size_t i = 0; i < json_array_size(list.in_reply); i++)
        json_put_str(record, NULL, doc_str(json_array_get(list.in_reply, i)));
    json_close_or_drop(record, mark);
}

#endif
