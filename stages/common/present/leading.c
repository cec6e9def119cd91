#include "common/present/leading.h"

#include "common/base/strset.h"
#include "common/base/text.h"
#include "common/vocab/subject_words.h"
#include "common/vocab/topic_key.h"

/* A profile has ten. The limit keeps a damaged one from taking quadratic time. */
enum { MOST_TOP_SKILLS = 32 };
static const double SHARE_FOR_A_PHRASE = 0.6;

static bool is_among(const JsonList *list, size_t count, const Json *item) {
    for (size_t i = 0; i < count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

static const Json *skill_of_id(const Json *profile, Str id) {
    JSON_EACH(skill, json_get(profile, "skills"))
        if (str_equal(json_get_str(skill, "id"), id))
            return skill;
    return NULL;
}

size_t list_skills_top_first(JsonList *skills, const Json *profile) {
    size_t tried = 0;
    JSON_EACH(id, json_get(profile, "top_skills")) {
        const Json *skill = tried++ < MOST_TOP_SKILLS ? skill_of_id(profile, json_str(id)) : NULL;
        if (skill && !is_among(skills, skills->count, skill))
            VECTOR_PUSH(*skills, skill);
    }
    const size_t top_count = skills->count;
    JSON_EACH(skill, json_get(profile, "skills"))
        if (!is_among(skills, top_count, skill))
            VECTOR_PUSH(*skills, skill);
    return top_count;
}

typedef struct {
    StrSet keys;
    Buf key, subject;
} Said;

static Str key_of(Said *said, Str text) {
    buf_clear(&said->key);
    buf_add_topic_key(&said->key, text);
    return buf_str(&said->key);
}

/* Whether the text has been said, whole or word for word. */
static bool was_said(Said *said, Str text) {
    if (strset_has(&said->keys, key_of(said, text)))
        return true;
    for (Str word; str_split(&text, ' ', &word);)
        if (!strset_has(&said->keys, key_of(said, word)))
            return false;
    return true;
}

static void say(Said *said, Str text) {
    strset_add(&said->keys, key_of(said, text));
    for (Str word; str_split(&text, ' ', &word);)
        strset_add(&said->keys, key_of(said, word));
}

/* A word with an underscore, or that only paths have, is mostly the name of a file. A broad one ("buffer") describes
 * nobody. */
static bool is_worth_saying(Said *said, const Json *topic) {
    const Json *evidence = json_first(json_get(topic, "evidence"));
    const Str text = json_get_str(topic, "text");
    if (str_find_byte(text, '_') != NOT_FOUND)
        return false;
    if (was_said(said, text) || facts_of_word(key_of(said, text)).worth != WORD_TELLING)
        return false;
    buf_clear(&said->subject);
    text_add_squashed(&said->subject, json_get_str(evidence, "subject"));
    return !json_get(evidence, "path") || str_contains(buf_str(&said->subject), key_of(said, text));
}

/* "eager mode" for "eager", if that is mostly what the word was about; otherwise the topic itself. */
static const Json *fuller_topic(const Json *topics, const Json *topic, Said *said) {
    const Str word = json_get_str(topic, "text");
    const double least = json_get_real(topic, "strength") * SHARE_FOR_A_PHRASE;
    for (const Json *other = json_next(topics, topic); other && json_get_real(other, "strength") >= least;
         other = json_next(topics, other)) {
        const Str text = json_get_str(other, "text");
        const bool has_word = str_equal(str_before(text, ' '), word) || str_equal(str_after_last(text, ' '), word);
        if (has_word && is_worth_saying(said, other))
            return other;
    }
    return topic;
}

void list_leading_topics(JsonList *topics, const Json *profile, size_t most) {
    const Json *all = json_get(profile, "topics");
    Said said = {0};
    if (!json_first(all))
        return;
    JSON_EACH(skill, json_get(profile, "skills"))
        strset_add(&said.keys, key_of(&said, json_get_str(skill, "name")));
    JSON_EACH(contribution, json_get(profile, "contributions"))
        strset_add(&said.keys, key_of(&said, str_after_last(json_get_str(contribution, "repo"), '/')));
    JSON_EACH(topic, all) {
        if (topics->count == most)
            break;
        if (!is_worth_saying(&said, topic))
            continue;
        const Json *chosen = fuller_topic(all, topic, &said);
        say(&said, json_get_str(chosen, "text"));
        VECTOR_PUSH(*topics, chosen);
    }
    strset_free(&said.keys);
    buf_free(&said.key);
    buf_free(&said.subject);
}
