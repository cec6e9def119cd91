#include "emit/site/topic_list.h"

#include "common/base/json_writer.h"
#include "common/vocab/topic_key.h"

enum { FILE_BYTES = 64 << 10 };

static Str key_of(TopicList *list, Str spelling) {
    buf_clear(&list->key);
    buf_add_topic_key(&list->key, spelling);
    return buf_str(&list->key);
}

void topic_list_add(TopicList *list, const Json *profile) {
    JSON_EACH(topic, json_get(profile, "topics")) {
        const Str text = json_get_str(topic, "text"), key = key_of(list, text);
        const double strength = json_get_real(topic, "strength");
        if (!key.length)
            continue;
        const uint32_t number = strset_add(&list->keys, key);
        VECTOR_COVER(list->topics, number);
        ListedTopic *listed = &list->topics.items[number];
        listed->key = strset_at(&list->keys, number);
        if (listed->people++ && strength <= listed->strength)
            continue;
        listed->strength = strength;
        if (!str_equal(listed->text, text))
            listed->text = str_copy(&list->texts, text);
    }
}

Str topic_list_find(TopicList *list, Str spelling) {
    const uint32_t number = strset_find(&list->keys, key_of(list, spelling));
    return number == NO_ID ? NO_STR : list->topics.items[number].text;
}

void topic_list_finish(TopicList *list, SiteFolder *folder) {
    Dictionary dictionary = {folder, "topics", FILE_BYTES};
    Buf entry = {0};
    VECTOR_SORT(list->topics, str_compare_items);
    VECTOR_EACH(topic, list->topics) {
        buf_clear(&entry);
        json_open_array(&entry, NULL);
        json_write_str(&entry, NULL, topic->text);
        json_write_int(&entry, NULL, topic->people);
        json_close_array(&entry);
        dictionary_add(&dictionary, topic->key, buf_str(&entry));
    }
    dictionary_close(&dictionary);
    buf_free(&entry);
    buf_free(&list->key);
    arena_free(&list->texts);
    VECTOR_FREE(list->topics);
    strset_free(&list->keys);
}
