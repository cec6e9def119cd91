#include "dedupe/day_totals.h"

#include "common/base/json_writer.h"
#include "common/vocab/addresses.h"

static Str domain_of(const Identity *identity) {
    const Str address = str_or(identity_address(identity), identity->email_hashed);
    return is_no_reply_address(address) ? NO_STR : address_domain(address);
}

Str domain_of_actor(const Json *activity) {
    const Identity actor = identity_read(json_get(activity, "actor"));
    return domain_of(&actor);
}

static void add_entry(DayTotals *totals, Str domain, Moment moment, bool is_commit) {
    buf_clear(&totals->members);
    json_open_object(&totals->members, NULL);
    json_put_str(&totals->members, "domain", domain);
    if (is_commit && moment.has_offset)
        json_write_int(&totals->members, "offset_minutes", moment.offset_minutes);
    const uint32_t group = strset_add(&totals->groups, buf_str(&totals->members));
    VECTOR_PUSH(totals->entries, (DayEntry){group, day_of_seconds(moment.seconds), is_commit});
}

/* Many write under a private address, and sign off or commit under the one from work. */
static void add_own_signature(DayTotals *totals, const Identity *author, const Json *signature, Moment moment) {
    const Identity signer = identity_read(signature);
    if (identity_name(&signer).length && str_equal_any_case(identity_name(&signer), identity_name(author)) &&
        domain_of(&signer).length)
        add_entry(totals, domain_of(&signer), moment, false);
}

void day_totals_add(DayTotals *totals, const Json *activity, ActivityKind kind, bool is_corroborated) {
    const Identity actor = identity_read(json_get(activity, "actor"));
    const Str domain = domain_of(&actor);
    /* A trailer is another's word, and must not place a stranger at a company on that alone. */
    const bool tells_domain = domain.length && (is_corroborated || !activity_is_trailer(activity, kind));
    Moment moment;
    if ((kind != ACTIVITY_AUTHOR && !tells_domain) || !moment_parse(json_get_str(activity, "date"), &moment) ||
        day_of_seconds(moment.seconds) <= 0)
        return;
    add_entry(totals, domain, moment, kind == ACTIVITY_AUTHOR);
    if (kind != ACTIVITY_AUTHOR)
        return;
    add_own_signature(totals, &actor, json_get(activity, "signer"), moment);
    add_own_signature(totals, &actor, json_get(activity, "committer"), moment);
}

static int by_group_then_day(const void *a, const void *b) {
    const DayEntry *left = a, *right = b;
    return left->group != right->group ? COMPARE(left->group, right->group) : COMPARE(left->day, right->day);
}

/* Returns where the next day's entries start. */
static const DayEntry *write_day(Buf *out, const DayEntry *first, const DayEntry *end) {
    const DayEntry *next = first;
    int64_t commits = 0;
    for (; next < end && !by_group_then_day(first, next); next++)
        commits += next->is_commit;
    json_open_array(out, NULL);
    json_write_int(out, NULL, first->day);
    json_write_int(out, NULL, commits);
    json_close_array(out);
    return next;
}

void day_totals_write(Buf *out, DayTotals *totals) {
    if (!totals->entries.count)
        return;
    VECTOR_SORT(totals->entries, by_group_then_day);
    const DayEntry *next = totals->entries.items, *end = next + totals->entries.count;
    json_open_array(out, "days");
    while (next < end) {
        const uint32_t group = next->group;
        json_write_source(out, NULL, strset_at(&totals->groups, group));
        json_open_array(out, "rows");
        while (next < end && next->group == group)
            next = write_day(out, next, end);
        json_close_array(out);
        json_close_object(out);
    }
    json_close_array(out);
    strset_clear(&totals->groups);
    totals->entries.count = 0;
}

void day_totals_free(DayTotals *totals) {
    strset_free(&totals->groups);
    VECTOR_FREE(totals->entries);
    buf_free(&totals->members);
}
