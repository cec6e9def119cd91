#include "dedupe/link/reach.h"

void reach_add(Reach *reach, const Json *repos) {
    JSON_EACH(item, repos) {
        const RepoUse use = repo_use_read(item);
        const uint32_t id = strset_add(&reach->repos, use.repo);
        VECTOR_COVER(reach->uses, id);
        RepoUse *total = &reach->uses.items[id];
        total->activities += use.activities;
        total->depth = MAX(total->depth, use.depth);
        total->time = MAX(total->time, use.time);
    }
}

/* An author writes the trailers, so a reviewer whom they name counts only if he or she has worked there too. */
void reach_write(Buf *out, Reach *reach) {
    const size_t mark = json_open_array(out, "reach");
    for (uint32_t id = 0; id < reach->uses.count; id++) {
        const RepoUse *use = &reach->uses.items[id];
        if (!use->activities || (!use->depth && !use->time))
            continue;
        json_open_object(out, NULL);
        json_write_str(out, "repo", strset_at(&reach->repos, id));
        json_put_int(out, "depth", use->depth);
        json_put_int(out, "time", use->time);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    strset_clear(&reach->repos);
    reach->uses.count = 0;
}

void reach_free(Reach *reach) {
    strset_free(&reach->repos);
    VECTOR_FREE(reach->uses);
}
