#include "dedupe/words/topics.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "common/vocab/weights.h"
#include "dedupe/words/change_words.h"

static Topic *touch(Topics *topics, uint32_t term) {
    VECTOR_COVER(topics->topics, term);
    Topic *topic = &topics->topics.items[term];
    if (topic->share <= 0 && !topic->in_subject)
        VECTOR_PUSH(topics->in_activity, term);
    return topic;
}

static void find_topics(Topics *topics, const Json *work) {
    PathShares paths = path_shares_of(work);
    for (PathShare path; path_shares_next(&paths, &path);) {
        if (path.share <= 0)
            continue;
        const Str kept_path = terms_of_path(&topics->terms, path.path, &topics->found);
        VECTOR_EACH(term, topics->found) {
            Topic *topic = touch(topics, *term);
            topic->share += path.share;
            if (path.share > topic->best_path_share)
                topic->present_path = kept_path;
            topic->best_path_share = MAX(topic->best_path_share, path.share);
        }
    }
    terms_of_phrases(&topics->terms, json_get_str(work, "phrases"), &topics->found);
    VECTOR_EACH(term, topics->found)
        touch(topics, *term)->in_subject = true;
}

static const CitedChange *cite(Topics *topics, const Json *activity, Day day) {
    CitedChange *change = arena_allocate(&topics->arena, 1, sizeof *change);
    change->commit = str_copy(&topics->arena, json_get_str(activity, "commit"));
    change->subject = str_copy(&topics->arena, text_head(json_get_str(activity, "subject"), LONGEST_QUOTED_SUBJECT));
    change->pull = change->commit.length ? 0 : json_get_int(activity, "pull");
    change->day = day;
    return change;
}

void topics_add(Topics *topics, const Json *activity, MonthEntry entry) {
    const double whole = (double)entry.row.points, recency = recency_of(entry.row.first);
    const CitedChange *change = NULL;
    topics->activities++;
    topics->in_activity.count = 0;
    find_topics(topics, json_get(activity, "work"));
    VECTOR_EACH(term, topics->in_activity) {
        Topic *topic = &topics->topics.items[*term];
        const double share = topic->share + (topic->in_subject ? BY_SUBJECT * (1 - topic->share) : 0);
        entry.row.points = (int64_t)(whole * share + 0.5);
        /* A subject that names the topic is the easier evidence to read. */
        const double weight = (double)entry.row.points * recency, merit = topic->in_subject ? 2 * weight : weight;
        if (entry.row.points >= LEAST_POINTS) {
            month_cells_add(&topics->months, *term, &entry);
            topic->weight += weight;
            topic->activities++;
        }
        if (merit > topic->merit) {
            change = change ? change : cite(topics, activity, entry.row.first);
            topic->change = change;
            topic->path = topic->present_path;
            topic->points = entry.row.points;
            topic->merit = merit;
        }
        topic->share = topic->best_path_share = 0;
        topic->present_path = NO_STR;
        topic->in_subject = false;
    }
}

typedef struct {
    double rank;
    uint32_t term;
} RankedTopic;

static int highest_first(const void *a, const void *b) {
    const RankedTopic *left = a, *right = b;
    const int order = COMPARE(right->rank, left->rank);
    return order ? order : COMPARE(left->term, right->term);
}

/* A phrase yields to words, since its words find the same people. One that came up once is mostly an accident. */
static void choose_kept(Topics *topics) {
    VECTOR(RankedTopic) ranked = {0};
    for (uint32_t term = 0; term < topics->topics.count; term++) {
        const Topic *topic = &topics->topics.items[term];
        const double of_phrase = topic->activities > 1 ? PHRASE_RANK : LONE_PHRASE_RANK;
        if (topic->activities)
            VECTOR_PUSH(ranked,
                        (RankedTopic){topic->weight * (term_is_phrase(&topics->terms, term) ? of_phrase : 1), term});
    }
    VECTOR_SORT(ranked, highest_first);
    for (size_t i = 0; i < MIN(ranked.count, most_topics_for(topics->activities)); i++)
        topics->topics.items[ranked.items[i].term].is_kept = true;
    VECTOR_FREE(ranked);
}

static void write_evidence(Buf *out, const Topic *topic) {
    json_open_array(out, "evidence");
    json_open_object(out, NULL);
    json_put_str(out, "commit", topic->change->commit);
    json_put_int(out, "pull", topic->change->pull);
    json_put_str(out, "subject", topic->change->subject);
    json_put_str(out, "path", topic->path);
    json_put_day(out, "date", topic->change->day);
    json_write_int(out, "points", topic->points);
    json_close_object(out);
    json_close_array(out);
}

void topics_write(Buf *out, Topics *topics) {
    choose_kept(topics);
    size_t kept = 0, next = 0;
    VECTOR_EACH(cell, topics->months.cells)
        if (topics->topics.items[cell->thing].is_kept)
            topics->months.cells.items[kept++] = *cell;
    topics->months.cells.count = kept;
    month_cells_sort(&topics->months);
    const size_t mark = json_open_array(out, "words");
    for (uint32_t term = 0; term < topics->topics.count; term++) {
        if (!topics->topics.items[term].is_kept)
            continue;
        json_open_object(out, NULL);
        json_write_str(out, "text", term_text(&topics->terms, term));
        month_cells_write(out, &topics->months, term, &next);
        write_evidence(out, &topics->topics.items[term]);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    terms_clear(&topics->terms);
    month_cells_clear(&topics->months);
    arena_clear(&topics->arena);
    topics->topics.count = 0;
    topics->activities = 0;
}

void topics_free(Topics *topics) {
    terms_free(&topics->terms);
    month_cells_free(&topics->months);
    VECTOR_FREE(topics->topics);
    VECTOR_FREE(topics->in_activity);
    VECTOR_FREE(topics->found);
    arena_free(&topics->arena);
}
