#include "common/base/tally.h"
#include "common/present/wording.h"
#include "common/vocab/topic_key.h"
#include "score/gloss.h"
#include "score/phrases.h"
#include "score/summary.h"

enum {
    LEAST_AREA_PERCENT = 15,
    COMMITS_FOR_A_PATTERN = 4,
    PARTS_NAMED = 2,
    FILES_OF_A_NOTABLE_PART = 4,
    SKILLS_NAMED = 4,
    LEAST_PERCENT_SHOWN = 2
};

void add_project(Buf *out, const Contribution *contribution) {
    const Json *described = json_get(contribution->repo, "description") ? contribution->repo : contribution->claim;
    add_glossed_name(out, contribution->name, json_get_str(described, "description"));
}

/* "34 of the project's 410 commits (8%)". Only a whole history can be shared out. Returns whether it could be. */
static bool add_share(Buf *out, const Contribution *contribution) {
    const int64_t own = contribution->total.counts[ACTIVITY_AUTHOR];
    const int64_t all = bounded_amount(json_get_int(contribution->repo, "repo_commits"));
    if (own < COMMITS_FOR_A_PATTERN || own > all || json_get_flag(contribution->repo, "shallow") ||
        contribution->claimed_kinds >> ACTIVITY_AUTHOR & 1)
        return false;
    if (own == all)
        buf_add(out, STR("all"));
    else
        buf_add_grouped(out, own);
    buf_add(out, STR(" of the project's "));
    buf_add_grouped(out, all);
    buf_add(out, STR(" commits"));
    if (own < all && own * 100 >= all * LEAST_PERCENT_SHOWN)
        buf_format(out, " (%lld%%)", (long long)MIN(99, (own * 100 + all / 2) / all));
    return true;
}

/* Beside commits, pull requests and merges mostly count the same work again. */
static void add_amount(Buf *out, const Contribution *contribution, Detail detail) {
    MonthRow rest = contribution->total;
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++)
        if (detail < TELL_IN_FULL && kind != ACTIVITY_AUTHOR && kind != ACTIVITY_REVIEW &&
            rest.counts[kind] <= 2 * contribution->total.counts[ACTIVITY_AUTHOR])
            rest.counts[kind] = 0;
    if (add_share(out, contribution)) {
        rest.counts[ACTIVITY_AUTHOR] = 0;
        buf_add(out, month_row_activities(&rest) ? STR(", with ") : NO_STR);
    }
    add_counts(out, &rest);
    if (contribution->total.first && contribution->total.counts[ACTIVITY_AUTHOR] >= COMMITS_FOR_A_PATTERN)
        buf_add_byte(out, ',');
    add_span(out, &contribution->total);
    if (contribution->claimed_kinds)
        buf_format(out, ", %saccording to the %.*s", contribution->repo ? "partly " : "",
                   STR_ARG(contribution->claimed_by));
    buf_add_byte(out, '.');
}

static bool is_mentioned(const ShortList *texts, Str theme) {
    Buf key = {0}, text = {0};
    buf_add_topic_key(&key, theme);
    for (size_t i = 0; i < texts->count; i++)
        buf_add_topic_key(&text, texts->items[i]);
    const bool found = str_contains(buf_str(&text), buf_str(&key));
    buf_free(&key);
    buf_free(&text);
    return found;
}

/* "rdma" reads better as "RDMA". */
static Str properly_spelled(Str theme) {
    const Skill *skill = skill_named(theme);
    const bool is_its_name = skill && str_equal_any_case(skill->name, theme);
    return is_its_name && !str_is(skill->category, "practice") && str_find_byte(theme, ' ') == NOT_FOUND ? skill->name
                                                                                                         : theme;
}

/* A language is said among the skills, and a small theme that a highlight names would be the same commit again. */
static bool is_worth_naming(const Json *theme, const ShortList *deeds) {
    const Str text = json_get_str(theme, "text");
    const int64_t commits = json_get_int(theme, "commits");
    if (skill_named(text) && str_is(skill_named(text)->category, "language"))
        return false;
    return commits >= COMMITS_FOR_A_PATTERN || !deeds->count || (commits > 1 && !is_mentioned(deeds, text));
}

static ShortList list_themes(const Contribution *contribution, const ShortList *deeds, Detail detail) {
    ShortList themes = {.most = detail == TELL_IN_FULL ? LONGEST_LIST : ITEMS_PER_LIST};
    JSON_EACH(theme, json_get(contribution->repo, "themes"))
        if (is_worth_naming(theme, deeds))
            short_list_add(&themes, properly_spelled(json_get_str(theme, "text")));
    return themes;
}

static ShortList list_areas(const Contribution *contribution) {
    ShortList areas = {.most = 2};
    JSON_EACH(area, json_get(contribution->repo, "areas"))
        if (bounded_amount(json_get_int(area, "points")) >= contribution->total.points / 100 * LEAST_AREA_PERCENT)
            short_list_add(&areas, json_get_str(area, "name"));
    return areas;
}

/* The end of a long path says enough. */
static Str short_path(Str path) {
    const Str above = str_head(path, str_find_last(path, '/') + 1);
    const size_t slash = above.length ? str_find_last(str_head(above, above.length - 1), '/') : NOT_FOUND;
    return str_from(path, slash + 1);
}

/* A person's summary names only folders, which are whole parts of a project. */
static void add_started(Buf *out, const Json *repo, Detail detail) {
    const char *before = " It started ";
    if (json_get_flag(repo, "made_first_commit")) {
        buf_add(out, STR(" It began with the project's first commit"));
        before = ", and started ";
    }
    size_t named = 0;
    JSON_EACH(part, json_get(repo, "started")) {
        const int64_t files = json_get_int(part, "files");
        if (named == PARTS_NAMED || (detail < TELL_IN_FULL && files < FILES_OF_A_NOTABLE_PART))
            break;
        buf_format(out, "%s%.*s", named++ ? " and " : before, STR_ARG(short_path(json_get_str(part, "path"))));
        if (files)
            buf_format(out, " (%lld files today)", (long long)files);
    }
    if (named || json_get_flag(repo, "made_first_commit"))
        buf_add_byte(out, '.');
}

void add_account(Buf *out, Str opening, const Contribution *contribution, Detail detail) {
    ShortList deeds = {.most = detail == TELL_IN_FULL ? ITEMS_PER_LIST : 2};
    JSON_EACH(highlight, json_get(contribution->repo, "highlights"))
        short_list_add(&deeds, json_get_str(highlight, "text"));
    const ShortList themes = list_themes(contribution, &deeds, detail), areas = list_areas(contribution);
    const bool has_pattern = contribution->total.counts[ACTIVITY_AUTHOR] >= COMMITS_FOR_A_PATTERN;
    buf_add(out, opening);
    add_list_sentence(out, has_pattern ? STR(" centred on ") : STR(" was on "), &themes);
    if (deeds.count) {
        buf_add(out, themes.count ? STR(" It ") : STR(" "));
        add_deeds(out, &deeds);
        buf_add_byte(out, '.');
    } else if (!themes.count) {
        add_list_sentence(out, STR(" was in "), &areas);
    }
    const bool has_said_something = themes.count || deeds.count || areas.count;
    if (has_said_something && detail > TELL_BRIEFLY)
        add_started(out, contribution->repo, detail);
    buf_add(out, has_said_something ? STR(" In all, it comes to ") : STR(" comes to "));
    add_amount(out, contribution, detail);
}

void summarise_contribution(Buf *out, const Contribution *contribution, const TopSkills *top) {
    if (!month_row_activities(&contribution->total))
        return;
    buf_add(out, STR("In "));
    add_project(out, contribution);
    add_account(out, STR(", the work"), contribution, TELL_IN_FULL);
    ShortList skills = {.most = SKILLS_NAMED};
    for (size_t i = 0; i < top->count; i++)
        short_list_add(&skills, top->items[i].name);
    add_list_sentence(out, STR(" It drew mainly on "), &skills);
    if (json_get_flag(contribution->repo, "shallow"))
        buf_add(out, STR(" The clone is shallow, so this history is partial."));
}
