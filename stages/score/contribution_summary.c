#include "common/base/tally.h"
#include "common/vocab/job_roles.h"
#include "score/phrases.h"
#include "score/summary.h"

/* An area, a kind of work or a skill is named if it has at least this share of the work. */
enum { LEAST_AREA_PERCENT = 4, LEAST_KIND_PERCENT = 8, LEAST_SKILL_PERCENT = 8 };
enum { COMMITS_FOR_A_PATTERN = 4, POINTS_FOR_SKILLS = 1000, SKILLS_CONSIDERED = 12 };

static int64_t percent_of(int64_t whole, int64_t percent) {
    return whole / 100 * percent + whole % 100 * percent / 100;
}

/* Lists the entries with `least` points or more, and returns the sum of theirs. */
static int64_t list_leading(ShortList *list, const Json *entries, int64_t least, Str (*describe)(Str name)) {
    int64_t listed = 0;
    JSON_EACH(entry, entries) {
        const int64_t points = bounded_amount(json_get_int(entry, "points"));
        const size_t before = list->count;
        if (points >= least)
            short_list_add(list, describe(json_get_str(entry, "name")));
        if (list->count > before)
            listed += points;
    }
    return listed;
}

static Str as_it_is(Str name) { return name; }

static Str phrase_of_kind(Str id) { return work_kind_with_id(id) ? work_kind_with_id(id)->phrase : NO_STR; }

static void add_areas(Buf *out, const Contribution *contribution, uint64_t seed) {
    const int64_t whole = contribution->total.points;
    ShortList areas = {0};
    const int64_t listed =
        list_leading(&areas, json_get(contribution->repo, "areas"), percent_of(whole, LEAST_AREA_PERCENT), as_it_is);
    const Str if_most =
        ONE_OF(seed, " The work centres on ", " Most of the work is in ", " The effort goes mainly to ");
    const Str if_spread =
        ONE_OF(seed, " The work is spread widely, and takes in ", " The work spans many areas, among them ");
    add_list_sentence(out, listed > whole / 2 ? if_most : if_spread, &areas);
}

static void add_kinds(Buf *out, const Contribution *contribution, uint64_t seed) {
    const int64_t commits = contribution->total.counts[ACTIVITY_AUTHOR];
    if (commits < COMMITS_FOR_A_PATTERN)
        return;
    ShortList kinds = {0};
    const int64_t listed = list_leading(&kinds, json_get(contribution->repo, "kinds"),
                                        percent_of(commits, LEAST_KIND_PERCENT), phrase_of_kind);
    if (listed > commits / 2)
        add_list_sentence(out, ONE_OF(seed, " The commits are mostly ", " Most changes are "), &kinds);
    else if (kinds.count > 1)
        add_list_sentence(out, ONE_OF(seed, " The commits include ", " Among the changes are "), &kinds);
}

/* Whether a narrower skill accounts for half of the entry. */
static bool is_only_a_parent(const Tally *skills, const TallyEntry *entry) {
    const Skill *skill = skill_with_id(entry->name);
    VECTOR_EACH(other, skills->entries)
        if (other->amount >= entry->amount / 2 && skill_descends_from(skill_with_id(other->name), skill))
            return true;
    return false;
}

static void add_technologies(Buf *out, const Contribution *contribution, uint64_t seed) {
    if (contribution->total.points < POINTS_FOR_SKILLS)
        return;
    Tally skills = {0};
    JSON_EACH(item, json_get(contribution->repo, "skills")) {
        const Skill *skill = skill_with_id(json_get_str(item, "id"));
        if (!skill || is_everyday(skill) || str_is(skill->category, "language"))
            continue;
        JSON_EACH(row, json_get(item, "months"))
            tally_add(&skills, skill->id, month_row_read(row).points);
    }
    tally_rank(&skills);
    skills.entries.count = MIN(skills.entries.count, (size_t)SKILLS_CONSIDERED);
    ShortList leading = {0};
    VECTOR_EACH(entry, skills.entries)
        if (entry->amount >= percent_of(contribution->total.points, LEAST_SKILL_PERCENT) &&
            !is_only_a_parent(&skills, entry))
            short_list_add(&leading, skill_with_id(entry->name)->name);
    add_list_sentence(out, ONE_OF(seed, " This work involves ", " The changes draw on "), &leading);
    tally_free(&skills);
}

static void add_languages(Buf *out, const Json *languages, uint64_t seed) {
    const Json *first = NULL, *second = NULL;
    JSON_EACH(language, languages) {
        if (json_get_int(language, "lines") > json_get_int(first, "lines")) {
            second = first;
            first = language;
        } else if (json_get_int(language, "lines") > json_get_int(second, "lines")) {
            second = language;
        }
    }
    if (!first)
        return;
    const Str if_several = ONE_OF(seed, " The leading language is ", " The largest share of the lines is ",
                                  " By lines, the main language is ");
    buf_add(out, json_count(languages) == 1 ? STR(" The code is ") : if_several);
    buf_add(out, json_get_str(first, "name"));
    if (second && json_get_int(second, "lines") >= json_get_int(first, "lines") / 5)
        buf_format(out, ", followed by %.*s", STR_ARG(json_get_str(second, "name")));
    buf_add_byte(out, '.');
}

void summarise_contribution(Buf *out, const Contribution *contribution) {
    const MonthRow *total = &contribution->total;
    if (!month_row_activities(total))
        return;
    const uint64_t seed = str_hash(contribution->name) % 97 + (uint64_t)total->first + (uint64_t)total->last;
    add_counts(out, total);
    add_span(out, total, seed);
    if (contribution->claimed_kinds)
        buf_format(out, ", %saccording to the %.*s", contribution->repo ? "partly " : "",
                   STR_ARG(contribution->claimed_by));
    buf_add_byte(out, '.');
    add_areas(out, contribution, seed / 2);
    add_technologies(out, contribution, seed / 4);
    add_kinds(out, contribution, seed / 6);
    add_languages(out, json_get(contribution->repo, "languages"), seed / 12);
    if (json_get_flag(contribution->repo, "shallow"))
        buf_add(out, STR(" The clone is shallow, so this history is partial."));
}
