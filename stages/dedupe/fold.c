#include "dedupe/fold.h"

#include "common/base/json_writer.h"
#include "common/record/catalogue.h"
#include "dedupe/developer.h"
#include "dedupe/joins.h"

/* A sort key is the id, one of these, and for an activity its repository, its thing and its kind. */
enum { LINK_FIRST = '0', THEN_CLAIMS = '1', THEN_REPOSITORIES = '2', THEN_SITES = '3' };
/* In place of a thing, which puts a repository's interactions after its activities. No key part has a capital. */
#define INTERACTIONS_LAST STR("~ Interaction")

static Str developer_of(const Fold *fold, Str alias_key) {
    const KnownDeveloper *developer = judge_developer_of(&fold->judge, alias_key);
    if (!developer)
        die("no 'link' record lists the alias %.*s; the step 'fold' needs the output of 'link' as well",
            STR_ARG(alias_key));
    return (Str){developer->id.hex, DEVELOPER_ID_LENGTH};
}

static AliasKey actor_key(const Json *record) {
    const Identity actor = identity_read(json_get(record, "actor"));
    return alias_key_of(&actor, json_get_str(record, "project"));
}

/* Empty if no link lists the alias. */
static Str developer_if_any(const Judge *judge, Str alias_key) {
    const KnownDeveloper *developer = judge_developer_of(judge, alias_key);
    return developer ? (Str){developer->id.hex, DEVELOPER_ID_LENGTH} : NO_STR;
}

void fold_learn_link(Fold *fold, const Json *link) {
    judge_learn_link(&fold->judge, link);
    roster_learn_link(&fold->teamwork.roster, link);
}

void fold_key(Fold *fold, Buf *key, const Record *record) {
    if (record->type == RECORD_LINK) {
        buf_add(key, str_head(json_get_str(record->json, "key"), DEVELOPER_ID_LENGTH));
    } else if (record->type == RECORD_INTERACTION) {
        buf_add(key, developer_if_any(&fold->judge, json_get_str(record->json, "key")));
    } else {
        const AliasKey alias = actor_key(record->json);
        buf_add(key, developer_of(fold, alias_key_text(&alias)));
    }
}

static void wait_for_links(Fold *fold, Str line) {
    buf_add_byte(&fold->key, '\t');
    if (!fold->waiting.output)
        fold->waiting = spool_new();
    output_write(fold->waiting.output, buf_str(&fold->key));
    output_line(fold->waiting.output, line);
}

static void take_interaction(Fold *fold, const Record *record) {
    buf_add_key_part(&fold->key, json_get_str(record->json, "key"));
    fold->key.length = ALIAS_KEY_LENGTH;
    buf_add_byte(&fold->key, THEN_REPOSITORIES);
    buf_add_key_part(&fold->key, json_get_str(record->json, "repo"));
    buf_add(&fold->key, INTERACTIONS_LAST);
    wait_for_links(fold, record->line);
}

void fold_take(Fold *fold, const Record *record) {
    Buf *key = &fold->key;
    buf_clear(key);
    if (record->type == RECORD_LINK) {
        fold_learn_link(fold, record->json);
        fold_key(fold, key, record);
        buf_add_byte(key, LINK_FIRST);
        sorter_add(&fold->sorter, buf_str(key), record->line);
        return;
    }
    if (record->type == RECORD_INTERACTION) {
        take_interaction(fold, record);
        return;
    }
    const AliasKey alias = actor_key(record->json);
    const ActivityKind kind = activity_kind_of(record->json);
    buf_add(key, alias_key_text(&alias));
    if (record->type == RECORD_PERSON) {
        buf_add_byte(key, THEN_CLAIMS);
    } else {
        buf_add_byte(key, ACTIVITY_KINDS[kind].is_on_site ? THEN_SITES : THEN_REPOSITORIES);
        buf_add_key_part(key, json_get_str(record->json, activity_place_key(kind)));
        buf_add_thing(key, record->json, kind);
        buf_add_byte(key, ' ');
        buf_add_byte(key, (char)('a' + kind));
    }
    wait_for_links(fold, record->line);
}

static void sort_waiting(Fold *fold) {
    if (fold->waiting.output) {
        Input *waiting = spool_read(&fold->waiting);
        for (Str line, key; input_line(waiting, &line) && str_split(&line, '\t', &key);) {
            if (str_ends(key, INTERACTIONS_LAST) && !judge_developer_of(&fold->judge, str_head(key, ALIAS_KEY_LENGTH)))
                continue;
            buf_set(&fold->key, developer_of(fold, str_head(key, ALIAS_KEY_LENGTH)));
            buf_add(&fold->key, str_from(key, ALIAS_KEY_LENGTH));
            sorter_add(&fold->sorter, buf_str(&fold->key), line);
        }
        spool_close(waiting);
    }
}

typedef struct {
    const Judge *judge;
    Repos *repos;
    const DedupeSettings *settings;
    Sink sink;
    Output *activities;
    PathStream *paths;
    Developer developer;
    bool is_open, is_bot;
    Buf last_thing, row;
    unsigned kinds_in_thing;
} Folding;

static void end_developer(Folding *folding) {
    if (!folding->is_open)
        return;
    developer_end(&folding->developer, folding->repos);
    if (folding->developer.has_content)
        sink_put(folding->sink, &folding->developer.record);
    folding->is_open = false;
}

/* Under two aliases, someone may have reviewed one pull request twice, or be the co-author of their own commit.
 * Nor does reviewing one's own work count. */
static bool is_repeat(Folding *folding, Str key, ActivityKind kind) {
    const Str thing = str_head(key, key.length - 1);
    if (!str_equal(thing, buf_str(&folding->last_thing))) {
        buf_set(&folding->last_thing, thing);
        folding->kinds_in_thing = 0;
    }
    const unsigned before = folding->kinds_in_thing;
    folding->kinds_in_thing |= 1U << kind;
    const bool did_same = before >> kind & 1;
    const bool is_own_work = before & (1U << ACTIVITY_AUTHOR | 1U << ACTIVITY_PULL);
    return did_same || (ACTIVITY_KINDS[kind].is_shared && is_own_work);
}

static void fold_activity(Folding *folding, Str key, const Json *activity) {
    const ActivityKind kind = activity_kind_of(activity);
    if (is_repeat(folding, key, kind)) {
        count_other("repeats", 1);
        return;
    }
    count_other("activities", 1);
    const Str id = str_head(key, DEVELOPER_ID_LENGTH);
    Credit credit = judge_activity(folding->judge, activity, kind, id);
    const double weight = developer_add_activity(&folding->developer, activity, kind, &credit, folding->repos);
    path_stream_add_activity(folding->paths, activity, weight > 0 && !folding->is_bot ? id : NO_STR);
    if (!folding->activities)
        return;
    buf_clear(&folding->row);
    json_open_object(&folding->row, NULL);
    json_copy_members(
        &folding->row, activity,
        keys_with_rule("activity", "internal", KEYS("work", "repeat", "corroborated", "domain", "developer")));
    write_earned_work(&folding->row, json_get(activity, "work"), weight);
    json_put_flag(&folding->row, "repeat", credit.is_repeat);
    json_write_bool(&folding->row, "corroborated", credit.is_corroborated);
    json_put_str(&folding->row, "domain", domain_of_actor(activity));
    json_write_str(&folding->row, "developer", id);
    json_close_object(&folding->row);
    output_line(folding->activities, buf_str(&folding->row));
}

static void fold_interaction(Folding *folding, Str id, const Json *interaction) {
    Developer *developer = &folding->developer;
    if (!folding->is_open || !str_equal(json_get_str(interaction, "repo"), buf_str(&developer->repo)))
        return;
    const Str other_key = json_get_str(interaction, "other"), other = developer_if_any(folding->judge, other_key);
    teamwork_add(developer->teamwork, interaction, other);
    if (other.length && !folding->is_bot && !judge_developer_of(folding->judge, other_key)->is_bot)
        path_stream_add_help(folding->paths, interaction, id, other);
}

static void fold_line(Folding *folding, JsonParser *parser, Str key, Str line) {
    const char part = key.data[MIN(key.length - 1, (size_t)DEVELOPER_ID_LENGTH)];
    if (part == LINK_FIRST) {
        const Json *link = json_parse_own(parser, line);
        end_developer(folding);
        folding->is_bot = json_get_flag(link, "bot");
        folding->is_open = folding->settings->keep_bots || !folding->is_bot;
        if (folding->is_open)
            developer_start(&folding->developer, link);
        else
            count_other("bots", 1);
    } else if (str_ends(key, INTERACTIONS_LAST)) {
        fold_interaction(folding, str_head(key, DEVELOPER_ID_LENGTH), json_parse_own(parser, line));
    } else if (!folding->is_open) {
        count_other("of_bots", 1);
        if (folding->paths->output)
            path_stream_add_activity(folding->paths, json_parse_own(parser, line), NO_STR);
    } else if (part == THEN_CLAIMS) {
        count_other("claims", 1);
        developer_add_claim(&folding->developer, json_parse_own(parser, line));
    } else {
        fold_activity(folding, key, json_parse_own(parser, line));
    }
}

void fold_finish(Fold *fold, Repos *repos, const DedupeSettings *settings, Sink sink) {
    sort_waiting(fold);
    Folding folding = {
        &fold->judge, repos, settings, sink, settings->activities ? output_open(settings->activities) : NULL,
        &fold->paths};
    teamwork_prepare(&fold->teamwork, repos);
    folding.developer.teamwork = &fold->teamwork;
    JsonParser parser = {0};
    for (Str key, line; sorter_next(&fold->sorter, &key, &line);)
        fold_line(&folding, &parser, key, line);
    end_developer(&folding);
    output_close(folding.activities);
    path_stream_close(&fold->paths, repos);
    developer_free(&folding.developer);
    buf_free(&folding.last_thing);
    buf_free(&folding.row);
    json_parser_free(&parser);
    judge_free(&fold->judge);
    teamwork_free(&fold->teamwork);
    sorter_free(&fold->sorter);
    buf_free(&fold->key);
}
