#include "common/present/skill_topics.h"

#include "common/base/strset.h"
#include "common/base/table.h"
#include "common/vocab/topic_key.h"

enum { SHORTEST_SURE_KEY = 3 };

static StrSet ordinary_keys;

bool may_be_topic(Str text) {
    bool has_letter = false;
    for (size_t i = 0; i < text.length; i++) {
        if (is_one_of(text.data[i], "+#*"))
            return false;
        has_letter |= is_alphanumeric(text.data[i]) || !is_ascii(text.data[i]);
    }
    return has_letter && text.data[0] != '.';
}

static void read_ordinary_word(void *context, const TableRow *row) {
    Buf *key = context;
    buf_clear(key);
    buf_add_topic_key(key, row->cells[0]);
    strset_add(&ordinary_keys, buf_str(key));
}

void list_skill_topics(StrList *spellings, const Skill *skill) {
    Buf key = {0};
    StrSet listed = {0};
    if (!strset_count(&ordinary_keys))
        table_read("ordinary-words", "word,counts", read_ordinary_word, &key);
    const Str lists[] = {skill->id, skill->name, skill->aliases};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (Str rest = lists[i], spelling; str_split(&rest, ',', &spelling);) {
            buf_clear(&key);
            buf_add_topic_key(&key, spelling);
            const bool is_sure = key.length >= SHORTEST_SURE_KEY && !strset_has(&ordinary_keys, buf_str(&key));
            if (is_sure && may_be_topic(spelling) && strset_add_new(&listed, buf_str(&key)))
                VECTOR_PUSH(*spellings, spelling);
        }
    }
    strset_free(&listed);
    buf_free(&key);
}
