#include "dedupe/people/colleagues.h"

#include "common/base/json_writer.h"
#include "common/record/address_finder.h"

enum { COLLEAGUES_NAMED = 5, LEAST_INTERACTIONS = 3 };

uint32_t colleagues_add(Colleagues *colleagues, const Roster *roster, const Encounter *encounter) {
    const Str id = strset_at(&roster->ids, encounter->other);
    const uint32_t number = strset_add(&colleagues->ids, id);
    if (number == colleagues->list.count)
        VECTOR_PUSH(colleagues->list, (Colleague){id, roster->people.items[encounter->other].name});
    Colleague *colleague = &colleagues->list.items[number];
    const InteractionKind kind = encounter->kind == INTERACTION_SQUASHED ? INTERACTION_COAUTHORED : encounter->kind;
    (encounter->is_received ? colleague->received : colleague->given)[kind]++;
    colleague->total++;
    colleague->last = MAX(colleague->last, encounter->day);
    colleague->in_repo = colleague->repo == encounter->repo ? colleague->in_repo + 1 : 1;
    colleague->repo = encounter->repo;
    if (colleague->in_repo > colleague->in_main_repo) {
        colleague->in_main_repo = colleague->in_repo;
        colleague->main_repo = colleague->repo;
    }
    return number;
}

/* Names come before ids, which differ between a run with a state and one without. */
static int closest_first(const void *a, const void *b) {
    const Colleague *left = a, *right = b;
    int order = COMPARE(right->total, left->total);
    if (!order)
        order = COMPARE(right->last, left->last);
    if (!order)
        order = str_compare(left->name, right->name);
    return order ? order : str_compare(left->id, right->id);
}

/* "merged 3, committed 1 and reviewed 12". Returns whether there were any. */
static bool add_counts(Buf *out, const char *opening, const int64_t *counts) {
    static const char *const VERBS[INTERACTION_KIND_COUNT] = {[INTERACTION_MERGED] = "merged",
                                                              [INTERACTION_COMMITTED] = "committed",
                                                              [INTERACTION_COAUTHORED] = "co-authored",
                                                              [INTERACTION_REVIEWED] = "reviewed"};
    size_t kinds = 0, said = 0;
    for (InteractionKind kind = 0; kind < INTERACTION_KIND_COUNT; kind++)
        kinds += counts[kind] > 0;
    for (InteractionKind kind = 0; kind < INTERACTION_KIND_COUNT; kind++) {
        if (!counts[kind])
            continue;
        const char *between = ++said == kinds ? " and " : ", ";
        buf_format(out, "%s%s %lld", said == 1 ? opening : between, VERBS[kind], (long long)counts[kind]);
    }
    return kinds > 0;
}

static void add_reason(Buf *out, const Colleague *colleague) {
    const bool has_given = add_counts(out, "", colleague->given);
    buf_add(out, has_given ? STR(" of this colleague's changes") : NO_STR);
    if (add_counts(out, has_given ? "; the colleague " : "this colleague ", colleague->received))
        buf_add(out, has_given ? STR(" in return") : STR(" of their changes"));
}

/* Only a person's own profile can tell whether a name such as "ada at acme.org" is their address. */
static bool may_hold_address(Str name) {
    AddressFinder finder = {0};
    find_addresses(&finder, name);
    const bool found = finder.found.count > 0;
    address_finder_free(&finder);
    return found;
}

void colleagues_write(Buf *out, Colleagues *colleagues, const Roster *roster) {
    VECTOR_SORT(colleagues->list, closest_first);
    Buf reason = {0};
    const size_t mark = json_open_array(out, "works_with");
    for (size_t i = 0; i < MIN(colleagues->list.count, (size_t)COLLEAGUES_NAMED); i++) {
        const Colleague *colleague = &colleagues->list.items[i];
        if (colleague->total < LEAST_INTERACTIONS)
            break;
        buf_clear(&reason);
        add_reason(&reason, colleague);
        json_open_object(out, NULL);
        json_write_str(out, "id", colleague->id);
        json_put_str(out, "name", may_hold_address(colleague->name) ? NO_STR : colleague->name);
        json_write_str(out, "repo", strset_at(&roster->repos, colleague->main_repo));
        json_write_int(out, "interactions", colleague->total);
        json_put_day(out, "last", colleague->last);
        json_write_str(out, "reason", buf_str(&reason));
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    buf_free(&reason);
    strset_clear(&colleagues->ids);
    colleagues->list.count = 0;
}

void colleagues_free(Colleagues *colleagues) {
    strset_free(&colleagues->ids);
    VECTOR_FREE(colleagues->list);
}
