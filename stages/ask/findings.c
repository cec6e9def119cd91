#include "ask/findings.h"

static bool is_away(const Inquiry *inquiry, uint32_t person) {
    return strset_has(&inquiry->away, strset_at(&inquiry->people.ids, person));
}

/* With people away, only what their going makes worse is of interest. */
static bool is_found(const Inquiry *inquiry, const Cover *before, const Cover *after) {
    const Verdict was = cover_verdict(before), is = cover_verdict(after);
    if (is != COVER_ONE_PERSON && is != COVER_ORPHANED)
        return false;
    if (inquiry->wants_orphans && was == COVER_ORPHANED)
        return true;
    return strset_count(&inquiry->away) ? is != was : is == COVER_ONE_PERSON;
}

static bool is_same_finding(const Cover *a, const Cover *b) {
    return cover_verdict(a) == cover_verdict(b) && cover_keeper(a).person == cover_keeper(b).person;
}

void examine_repo(Findings *findings, const Inquiry *inquiry, Str repo) {
    CodeMap map = load_code_map(inquiry->run, &inquiry->people, repo);
    VECTOR(Cover) before = {0};
    VECTOR_EACH(place, map.places)
        VECTOR_PUSH(before, place->cover);
    VECTOR_EACH(entry, map.entries)
        entry->holder.is_active = entry->holder.is_active && !is_away(inquiry, entry->holder.person);
    code_map_judge(&map);
    VECTOR_PUSH(findings->repos, (RepoFinding){repo, code_map_truck_factor(&map)});
    const Cover **listed_above = allocate_zeroed(before.count + 1, sizeof(const Cover *));
    for (uint32_t i = 0; i < before.count; i++) {
        const MapPlace *place = &map.places.items[i];
        listed_above[i] = i ? listed_above[place->parent] : NULL;
        if (!place->is_folder || !place->files || !is_found(inquiry, &before.items[i], &place->cover) ||
            (listed_above[i] && is_same_finding(listed_above[i], &place->cover)))
            continue;
        listed_above[i] = &place->cover;
        const Str path = str_copy(&inquiry->run->arena, strset_at(&map.paths, i));
        VECTOR_PUSH(findings->folders, (Finding){repo, path, .files = place->files, .cover = place->cover});
    }
    free(listed_above);
    VECTOR_FREE(before);
    code_map_free(&map);
}

typedef struct {
    Str name;
    Cover before, after;
} SkillCovers;

void examine_skills(Findings *findings, const Inquiry *inquiry, Str repo) {
    enum { DEVELOPER, SKILL, NAME, STRENGTH, LAST };
    Run *run = inquiry->run;
    StrSet ids = {0};
    VECTOR(SkillCovers) skills = {0};
    sqlite3_stmt *row =
        SELECT(run,
               "SELECT developer_id, skill_id, name, strength, last_date FROM skills WHERE curated AND strength > 0"
               " AND (?1 = '' OR developer_id IN (SELECT developer_id FROM contributions WHERE repo = ?1))",
               repo);
    while (run_step(run, row)) {
        const uint32_t person = strset_find(&inquiry->people.ids, database_bytes(row, DEVELOPER));
        if (person == NO_ID)
            continue;
        const uint32_t skill = strset_add(&ids, database_bytes(row, SKILL));
        if (skill == skills.count)
            VECTOR_PUSH(skills, (SkillCovers){run_keep(run, row, NAME)});
        Holder holder = {person, sqlite3_column_double(row, STRENGTH), day_of_text(database_bytes(row, LAST)),
                         inquiry->people.is_active.items[person]};
        cover_offer(&skills.items[skill].before, holder);
        holder.is_active = holder.is_active && !is_away(inquiry, person);
        cover_offer(&skills.items[skill].after, holder);
    }
    for (uint32_t i = 0; i < skills.count; i++)
        if (is_found(inquiry, &skills.items[i].before, &skills.items[i].after))
            VECTOR_PUSH(findings->skills,
                        (Finding){repo, skills.items[i].name, str_copy(&run->arena, strset_at(&ids, i)),
                                  .cover = skills.items[i].after});
    strset_free(&ids);
    VECTOR_FREE(skills);
}

static int worst_first(const void *a, const void *b) {
    const Finding *left = a, *right = b;
    int order = COMPARE(cover_verdict(&left->cover), cover_verdict(&right->cover));
    if (!order)
        order = COMPARE(cover_keeper(&right->cover).strength, cover_keeper(&left->cover).strength);
    if (!order)
        order = str_compare(left->repo, right->repo);
    return order ? order : str_compare(left->name, right->name);
}

static int lowest_factor_first(const void *a, const void *b) {
    const RepoFinding *left = a, *right = b;
    int order = COMPARE(left->truck.people.count, right->truck.people.count);
    if (!order)
        order = COMPARE(right->truck.files, left->truck.files);
    return order ? order : str_compare(left->repo, right->repo);
}

void findings_rank(Findings *findings) {
    VECTOR_SORT(findings->repos, lowest_factor_first);
    VECTOR_SORT(findings->folders, worst_first);
    VECTOR_SORT(findings->skills, worst_first);
}
