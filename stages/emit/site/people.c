#include "emit/site/people.h"

#include "common/base/json_writer.h"
#include "common/present/wording.h"

enum { SKILLS_IN_A_ROW = 6 };

static void open_person(Buf *out, const Json *profile) {
    Buf place = {0};
    buf_add_place(&place, profile);
    buf_clear(out);
    json_open_object(out, NULL);
    json_write_str(out, "name", profile_name(profile));
    json_put_str(out, "place", buf_str(&place));
    buf_free(&place);
}

static void add_top_skills(Buf *out, const Json *profile) {
    size_t count = 0;
    Buf caveats = {0};
    json_open_array(out, "skills");
    JSON_EACH(skill, json_get(profile, "skills")) {
        if (count++ == SKILLS_IN_A_ROW)
            break;
        json_open_array(out, NULL);
        json_write_str(out, NULL, json_get_str(skill, "id"));
        json_write_str(out, NULL, json_get_str(skill, "name"));
        json_write_int(out, NULL, skill_is_claimed(skill) ? 0 : json_get_int(skill, "score"));
        buf_clear(&caveats);
        buf_add_skill_caveats(&caveats, skill);
        json_put_str(out, NULL, buf_str(&caveats));
        json_close_array(out);
    }
    json_close_array(out);
    buf_free(&caveats);
}

void buf_set_row(Buf *out, const Json *profile) {
    static const char *const COPIED[] = {"id", "bot", "headline", "last_active", "years_coding", "commits"};
    open_person(out, profile);
    for (size_t i = 0; i < COUNT_OF(COPIED); i++)
        json_put_value(out, COPIED[i], json_get(profile, COPIED[i]));
    json_put_str(out, "role", json_str(json_first(json_get(profile, "roles"))));
    const size_t badges = json_open_array(out, "badges");
    JSON_EACH(badge, json_get(profile, "badges")) {
        json_open_object(out, NULL);
        json_copy_members(out, badge, KEYS("reason"));
        json_close_object(out);
    }
    json_close_or_drop(out, badges);
    add_top_skills(out, profile);
    json_close_object(out);
}

void buf_set_page(Buf *out, const Json *profile) {
    open_person(out, profile);
    json_copy_members(out, profile, KEYS("type", "schema", "name", "place", "location", "aliases"));
    json_open_array(out, "aliases");
    JSON_EACH(alias, json_get(profile, "aliases")) {
        json_open_object(out, NULL);
        json_copy_members(out, alias, KEYS("email_sha256"));
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
}
