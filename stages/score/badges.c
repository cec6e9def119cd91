#include "score/badges.h"

#include "common/base/json_writer.h"
#include "common/vocab/weights.h"

static void explain_rockstar(Buf *reason, const Json *developer, const SkillSheet *sheet) {
    (void)developer;
    VECTOR_EACH(skill, sheet->skills) {
        if (!skill->curated || skill->score < ROCKSTAR_SCORE || skill->corroborated_months < ROCKSTAR_MONTHS)
            continue;
        buf_format(reason, "Scores %d in %.*s, from work in %lld different months", skill->score,
                   STR_ARG(skill->curated->name), (long long)skill->corroborated_months);
        return;
    }
}

static void explain_top_school(Buf *reason, const Json *developer, const SkillSheet *sheet) {
    (void)sheet;
    JSON_EACH(degree, json_get(developer, "education"))
        if (!reason->length && json_get_flag(degree, "top_school"))
            buf_format(reason, "Studied at %.*s, which is on the list of top schools",
                       STR_ARG(json_get_str(degree, "school")));
}

static const struct {
    const char *id, *as_claimed;
    void (*explain)(Buf *reason, const Json *developer, const SkillSheet *sheet);
} BADGES[] = {{"rockstar", "Rockstar", explain_rockstar}, {"top-school", "Top School", explain_top_school}};

static void explain_claim(Buf *reason, const Json *developer, const char *badge) {
    JSON_EACH(claim, json_get(developer, "claims"))
        JSON_EACH(name, json_get(claim, "badges"))
            if (!reason->length && str_equal_any_case(json_str(name), str_of(badge)))
                buf_format(reason, "Only claimed, by the %.*s; the evidence here does not earn it",
                           STR_ARG(json_get_str(claim, "source")));
}

void write_badges(Buf *out, const Json *developer, const SkillSheet *sheet) {
    Buf reason = {0};
    json_open_array(out, "badges");
    for (size_t i = 0; i < COUNT_OF(BADGES); i++) {
        buf_clear(&reason);
        BADGES[i].explain(&reason, developer, sheet);
        const bool earned = reason.length > 0;
        explain_claim(&reason, developer, BADGES[i].as_claimed);
        if (!reason.length)
            continue;
        json_open_object(out, NULL);
        json_write_str(out, "id", str_of(BADGES[i].id));
        json_write_str(out, "reason", buf_str(&reason));
        json_put_flag(out, "claimed", !earned);
        json_close_object(out);
    }
    json_close_array(out);
    buf_free(&reason);
}
