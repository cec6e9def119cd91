#include "state/everyday.h"

#include "common/base/table.h"
#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/english.h"
#include "common/vocab/skills.h"
#include "common/vocab/word_list.h"

static struct {
    StrSet whole, credits;
    Buf text;
} known;

static void add_whole(Str text) {
    buf_clear(&known.text);
    text_add_words(&known.text, text);
    strset_add(&known.whole, buf_str(&known.text));
}

static void read_both_cells(void *context, const TableRow *row) {
    (void)context;
    add_whole(row->cells[0]);
    for (Str rest = row->cells[1], word; str_split(&rest, ',', &word);)
        add_whole(word);
}

static void load(void) {
    if (strset_count(&known.whole))
        return;
    word_list_load(&known.credits, "everyday-words", "words", "credit");
    table_read("common-names", "kind,names", read_both_cells, NULL);
    table_read("nicknames", "name,nicknames", read_both_cells, NULL);
    table_read("path-words", "kind,words", read_both_cells, NULL);
    /* Striking what a skill is detected by would lower someone's score. */
    for (uint32_t i = 0; i < skill_count(); i++)
        for (Str rest = skill_at(i)->detectors, detector; str_split(&rest, ',', &detector);)
            add_whole(str_after_last(detector, ':'));
}

bool is_everyday_word(Str words) {
    load();
    Buf squashed = {0};
    text_add_squashed(&squashed, words);
    const bool found = strset_has(&known.whole, words) || skill_named(words) ||
                       is_generic_mailbox(buf_str(&squashed)) || is_plain_english(buf_str(&squashed));
    buf_free(&squashed);
    return found;
}

bool is_word_of_credit(Str word) {
    load();
    return strset_has(&known.credits, word);
}
