#include "dedupe/words/background.h"

void background_read(Background *background, const Json *survey) {
    background->commits_with_words = bounded_amount(json_get_int(survey, "commits_with_words"));
    tally_add_json(&background->common_words, json_get(survey, "common_words"), 1);
    buf_add(&background->first_commit, json_get_str(survey, "first_commit"));
    Buf settled = {0};
    JSON_EACH(dispute, json_get(survey, "disputed")) {
        strset_add(&background->disputed_paths, json_get_str(dispute, "path"));
        buf_set(&settled, json_get_str(dispute, "commit"));
        buf_add(&settled, json_get_str(dispute, "path"));
        strset_add(&background->settled_disputes, buf_str(&settled));
    }
    buf_free(&settled);
}

bool is_true_beginning(const Background *background, Str commit, Str path) {
    if (!strset_has(&background->disputed_paths, path))
        return true;
    Buf settled = {0};
    buf_add(&settled, commit);
    buf_add(&settled, path);
    const bool has_won = strset_has(&background->settled_disputes, buf_str(&settled));
    buf_free(&settled);
    return has_won;
}

void background_free(Background *background) {
    tally_free(&background->common_words);
    buf_free(&background->first_commit);
    strset_free(&background->disputed_paths);
    strset_free(&background->settled_disputes);
}
