#include "enrich/affiliations.h"

#include "common/base/json_writer.h"
#include "common/record/affiliations.h"
#include "common/record/months.h"
#include "enrich/companies.h"
#include "enrich/gitdm.h"
#include "enrich/sightings.h"

/* Someone has left if they commit under other addresses for longer than the first, or do anything for longer than the
 * second, without the work address. */
enum { DAYS_UNDER_OTHER_ADDRESSES = 183, DAYS_WITHOUT_THE_ADDRESS = 365 };

static Day day_or(Str text, Day fallback) {
    Day day = 0;
    return day_parse(text, &day) ? day : fallback;
}

static void add_overrides(Spans *spans, Arena *arena, const Json *developer) {
    JSON_EACH(stated, json_get(developer, "worked")) {
        Span span = {.first = day_or(json_get_str(stated, "first"), OPEN_START),
                     .last = day_or(json_get_str(stated, "last"), OPEN_END),
                     .source = FROM_OVERRIDES};
        if (read_stated_company(arena, json_get_str(stated, "company"), &span.company))
            VECTOR_PUSH(*spans, span);
    }
}

/* Leaves of each span what lies before and after `taken`. */
static void cut_out(Spans *spans, const Span *taken) {
    Spans left = {0};
    VECTOR_EACH(span, *spans) {
        Span before = *span, after = *span;
        before.last = MIN(span->last, taken->first - 1);
        after.first = MAX(span->first, taken->last + 1);
        if (before.first <= before.last)
            VECTOR_PUSH(left, before);
        if (after.first <= after.last)
            VECTOR_PUSH(left, after);
    }
    VECTOR_FREE(*spans);
    *spans = left;
}

static void move_spans(Spans *to, Spans from) {
    VECTOR_EACH(span, from)
        VECTOR_PUSH(*to, *span);
    VECTOR_FREE(from);
}

static int latest_first(const void *a, const void *b) {
    const Span *left = a, *right = b;
    int order = COMPARE(right->last, left->last);
    if (!order)
        order = COMPARE(right->first, left->first);
    return order ? order : str_compare(left->company.text, right->company.text);
}

Spans list_affiliations(Arena *arena, const Json *developer) {
    Spans spans = {0}, listed = {0};
    add_overrides(&spans, arena, developer);
    add_gitdm_spans(&listed, arena, developer);
    VECTOR_EACH(override, spans)
        cut_out(&listed, override);
    move_spans(&spans, listed);
    move_spans(&spans, infer_spans(arena, developer, &spans));
    VECTOR_SORT(spans, latest_first);
    return spans;
}

static bool has_moved_on(const Span *span, const Json *developer) {
    JSON_EACH(address, json_get(developer, "addresses"))
        if (day_of_text(json_get_str(address, "last")) > span->last + DAYS_UNDER_OTHER_ADDRESSES)
            return true;
    JSON_EACH(repo, json_get(developer, "repos"))
        JSON_EACH(month, json_get(repo, "months"))
            if (month_row_read(month).last > span->last + DAYS_WITHOUT_THE_ADDRESS)
                return true;
    return false;
}

const Span *latest_employer(const Spans *spans, const Json *developer) {
    VECTOR_EACH(span, *spans) {
        if (span->is_academic)
            continue;
        const bool lasts =
            str_equal(span->source, FROM_DOMAIN) ? !has_moved_on(span, developer) : span->last == OPEN_END;
        return lasts && span->company.key.length ? span : NULL;
    }
    return NULL;
}

static void write_evidence(Buf *out, const Span *span) {
    Buf reason = {0};
    buf_add(&reason, STR("seen with an address at "));
    json_open_array(out, "domains");
    for (Str rest = span->domains, domain; str_split(&rest, ',', &domain);) {
        json_write_str(out, NULL, domain);
        buf_format(&reason, "%.*s%s", STR_ARG(domain), rest.length ? " or " : "");
    }
    json_close_array(out);
    if (span->days > 2)
        buf_format(&reason, " on %lld days", (long long)span->days);
    else if (span->first == span->last)
        buf_add(&reason, STR(" on one day"));
    json_write_str(out, "reason", buf_str(&reason));
    buf_free(&reason);
}

void write_affiliations(Buf *out, const Spans *spans) {
    const size_t mark = json_open_array(out, "affiliations");
    VECTOR_EACH(span, *spans) {
        if (!span->company.key.length)
            continue;
        json_open_object(out, NULL);
        json_write_str(out, "company", span->company.text);
        json_put_day(out, "first", MAX(span->first, 0));
        json_put_day(out, "last", span->last == OPEN_END ? 0 : span->last);
        json_write_str(out, "source", span->source);
        json_put_flag(out, "academic", span->is_academic);
        if (span->domains.length)
            write_evidence(out, span);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}
