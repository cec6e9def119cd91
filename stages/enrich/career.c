#include "enrich/career.h"

#include "common/base/json_writer.h"
#include "enrich/companies.h"
#include "enrich/schools.h"

/* How many stays at one organisation a further one is compared with, which keeps the time linear. */
enum { MERGE_WINDOW = 100 };

/* A time at a school or an employer. */
typedef struct {
    Name organisation, role, field; /* the role is a degree or a title */
    Str start, end;
    const Json *gpa;
    size_t rank;
} Stay;

typedef VECTOR(Stay) Stays;
typedef Stay (*StayReader)(Arena *arena, const Json *item);

static Name plain_name(Arena *arena, Str text) { return (Name){cleaned(arena, text), name_key(arena, text)}; }

static Stay read_study(Arena *arena, const Json *item) {
    const Json *gpa = json_get(item, "gpa");
    return (Stay){.organisation = school_named(arena, json_get_str(item, "school")),
                  .role = degree_named(arena, json_get_str(item, "degree")),
                  .field = plain_name(arena, json_get_str(item, "field")),
                  .gpa = json_is(gpa, JSON_KIND_NUMBER) ? gpa : NULL};
}

static Stay read_position(Arena *arena, const Json *item) {
    const Str company = json_get_str(item, "company");
    return (Stay){.organisation = (json_get(item, "end") ? former_company_named : company_named)(arena, company),
                  .role = plain_name(arena, json_get_str(item, "title"))};
}

static bool names_agree(Name a, Name b) { return !a.key.length || !b.key.length || str_equal(a.key, b.key); }

/* Sources often differ by a month or two on the same event. */
static bool years_agree(Str a, Str b) {
    return !a.length || !b.length || str_equal(str_before(a, '-'), str_before(b, '-'));
}

static bool is_same_stay(const Stay *a, const Stay *b) {
    const bool is_apart = (a->end.length && str_compare(a->end, str_head(b->start, a->end.length)) < 0) ||
                          (b->end.length && str_compare(b->end, str_head(a->start, b->end.length)) < 0);
    return !is_apart && names_agree(a->role, b->role) && names_agree(a->field, b->field) &&
           years_agree(a->start, b->start) && years_agree(a->end, b->end);
}

static Str more_precise(Str kept, Str other) { return str_starts(other, kept) ? other : kept; }

static void fill_gaps(Stay *kept, const Stay *other) {
    if (!kept->role.text.length)
        kept->role = other->role;
    if (!kept->field.text.length)
        kept->field = other->field;
    if (!kept->gpa)
        kept->gpa = other->gpa;
    kept->start = more_precise(kept->start, other->start);
    kept->end = more_precise(kept->end, other->end);
}

static int compare_by_organisation(const void *left, const void *right) {
    const Stay *a = left, *b = right;
    const int order = str_compare(a->organisation.key, b->organisation.key);
    return order ? order : COMPARE(a->rank, b->rank);
}

static int compare_newest_first(const void *left, const void *right) {
    const Stay *a = left, *b = right;
    const int order = str_compare(str_or(b->start, b->end), str_or(a->start, a->end));
    return order ? order : COMPARE(a->rank, b->rank);
}

static void merge_repeats(Stays *stays) {
    VECTOR_SORT(*stays, compare_by_organisation);
    size_t kept = 0, first = 0;
    VECTOR_EACH(stay, *stays) {
        if (!str_equal(stays->items[first].organisation.key, stay->organisation.key))
            first = kept;
        size_t same = kept - MIN(kept - first, MERGE_WINDOW);
        while (same < kept && !is_same_stay(&stays->items[same], stay))
            same++;
        if (same < kept)
            fill_gaps(&stays->items[same], stay);
        else
            stays->items[kept++] = *stay;
    }
    stays->count = kept;
}

static Stays gather(Claims *claims, const char *key, StayReader read) {
    Stays stays = {0};
    VECTOR_EACH(claim, claims->ranked) {
        JSON_EACH(item, json_get(claim->json, key)) {
            Stay stay = read(&claims->arena, item);
            stay.start = json_get_str(item, "start");
            stay.end = json_get_str(item, "end");
            stay.rank = stays.count;
            if (stay.organisation.text.length || stay.role.text.length || stay.field.text.length || stay.start.length)
                VECTOR_PUSH(stays, stay);
        }
    }
    merge_repeats(&stays);
    VECTOR_SORT(stays, compare_newest_first);
    return stays;
}

static void open_stay(Buf *out, const Stay *stay, const char *organisation_key, const char *role_key) {
    json_open_object(out, NULL);
    json_put_str(out, organisation_key, stay->organisation.text);
    json_put_str(out, role_key, stay->role.text);
    json_put_str(out, "field", stay->field.text);
    json_put_value(out, "gpa", stay->gpa);
    json_put_str(out, "start", stay->start);
    json_put_str(out, "end", stay->end);
}

void write_education(Buf *out, Claims *claims) {
    Stays stays = gather(claims, "education", read_study);
    const size_t mark = json_open_array(out, "education");
    VECTOR_EACH(stay, stays) {
        open_stay(out, stay, "school", "degree");
        json_put_flag(out, "top_school", is_top_school(stay->organisation));
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    VECTOR_FREE(stays);
}

void write_positions(Buf *out, Claims *claims) {
    Stays stays = gather(claims, "positions", read_position);
    const size_t mark = json_open_array(out, "positions");
    VECTOR_EACH(stay, stays) {
        open_stay(out, stay, "company", "title");
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    VECTOR_FREE(stays);
}
