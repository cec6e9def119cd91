#include "dedupe/copies.h"

#include "common/base/json_writer.h"

void copies_key(Buf *key, const Record *record) {
    const Str commit = json_get_str(record->json, "commit");
    if (commit.length)
        buf_add_key_part(key, commit);
    else
        buf_add_int(key, (int64_t)(str_hash(record->line) >> 1));
}

void copies_take(Copies *copies, const Record *record) {
    if (json_get_str(record->json, "commit").length) {
        buf_clear(&copies->key);
        copies_key(&copies->key, record);
        sorter_add(&copies->commits, buf_str(&copies->key), record->line);
        return;
    }
    if (!copies->others.output)
        copies->others = spool_new();
    output_line(copies->others.output, record->line);
}

static void end_in_repo(Buf *out, Repo repo, Sink sink) {
    json_put_str(out, "repo", repo.name);
    json_put_str(out, "project", repo.project);
    json_close_object(out);
    sink_put(sink, out);
}

/* A shallow clone of the upstream names the commit, even though a fork knows more of it. */
static Repo upstream_of(const Copy *copies, size_t count) {
    Repo best = copies[0].repo;
    for (size_t i = 1; i < count; i++)
        if (copies[i].repo.authority > best.authority &&
            json_get_flag(copies[i].json, "indirect") == json_get_flag(copies[0].json, "indirect"))
            best = copies[i].repo;
    return best;
}

/* When git says that a commit earns nothing, a mention of it elsewhere does not overrule that. */
static const Json *work_of(const Copy *copies, size_t count) {
    return member_of_copies(copies, str_is(json_get_str(copies[0].json, "source"), "git") ? 1 : count, "work");
}

static void reduce_commit(Group *group, Buf *out, Sink sink) {
    const Copy *copies = group->copies.items;
    const size_t authors = copies[0].kind == ACTIVITY_AUTHOR ? group_run(group, 0) : 0;
    const Json *work = authors ? work_of(copies, authors) : NULL;
    for (size_t first = 0, count; first < group->copies.count; first += count) {
        count = group_run(group, first);
        const Copy *run = &copies[first];
        /* A pull request's number means something only in the repository where a forge reported it. */
        const bool follows_commit =
            authors && (kind_facts(run).is_authorship || str_is(json_get_str(run->json, "source"), "git"));
        group_merge(group, out, run, count, KEYS("repo", "repo_id", "project", "work"));
        json_put_value(out, "work",
                       follows_commit ? (run->kind == ACTIVITY_MERGE ? NULL : work)
                                      : member_of_copies(run, count, "work"));
        if (follows_commit && first && !member_of_copies(run, count, "subject"))
            json_put_value(out, "subject", member_of_copies(copies, authors, "subject"));
        if (follows_commit && first && !member_of_copies(run, count, "patch"))
            json_put_value(out, "patch", member_of_copies(copies, authors, "patch"));
        end_in_repo(out, follows_commit ? upstream_of(copies, authors) : upstream_of(run, count), sink);
    }
}

static void pass_on(Buf *out, const Json *record, Repos *repos, Sink sink) {
    buf_clear(out);
    json_open_object(out, NULL);
    json_copy_members(out, record, KEYS("repo", "repo_id", "project", "contributions"));
    const size_t mark = json_open_array(out, "contributions");
    JSON_EACH(claimed, json_get(record, "contributions")) {
        const Repo repo = repos_find(repos, json_get_str(claimed, "repo"), 0);
        json_open_object(out, NULL);
        json_put_str(out, "repo", repo.name);
        json_put_str(out, "project", repo.project);
        json_copy_members(out, claimed, KEYS("repo", "project"));
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    end_in_repo(out, repos_find(repos, json_get_str(record, "repo"), json_get_int(record, "repo_id")), sink);
}

void copies_finish(Copies *copies, Repos *repos, Sink sink) {
    Group group = {0};
    Buf out = {0};
    while (group_read(&group, &copies->commits, repos))
        reduce_commit(&group, &out, sink);
    group_free(&group);
    sorter_free(&copies->commits);
    if (copies->others.output) {
        JsonParser parser = {0};
        Input *others = spool_read(&copies->others);
        for (Str line; input_line(others, &line);)
            pass_on(&out, json_parse_own(&parser, line), repos, sink);
        spool_close(others);
        json_parser_free(&parser);
    }
    buf_free(&out);
    buf_free(&copies->key);
}
