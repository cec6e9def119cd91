/* The phrases of one to three words that one developer's commits in one repository mention, in subjects or as the names
 * of folders and files: what themes are chosen from. It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_MENTIONS_H
#define SKILLMILL_DEDUPE_MENTIONS_H

#include "common/base/date.h"
#include "common/base/tally.h"
#include "common/vocab/subject_words.h"

enum { WORDS_PER_PHRASE = 3 };

typedef struct {
    Str commit, subject;
    Day day;
    double weight;                 /* by its size and kind */
    int64_t files_started;         /* as many as there are now */
    size_t first_file, file_count; /* in `files` */
} MentioningCommit;

typedef struct {
    WordWorth worth;
    size_t pieces;
    int64_t commits;
    size_t last_commit;              /* counted from 1 */
    size_t first_inner, inner_count; /* in `inner_phrases` */
} PhraseWord;

typedef struct {
    uint32_t words[WORDS_PER_PHRASE];
    size_t length;
    int64_t commits, stated;         /* that mention it at all, and as whole words of their subject */
    bool names_a_path, is_in_a_path; /* as the whole name of a folder or file, and at all */
    size_t last_mention;             /* counted from 1; the others follow from it */
} Phrase;

typedef struct {
    uint32_t commit;
    uint32_t spelling;          /* NO_ID if it is only inside a longer name */
    size_t previous;            /* of the same phrase, counted from 1 */
    bool is_stated, in_subject; /* the second also inside a longer name */
    double path_share;
} Mention;

typedef struct {
    VECTOR(MentioningCommit) commits;
    StrSet word_keys, phrase_keys, spellings;
    StrSet file_keys; /* paths, in lower case and without the separators inside their names */
    VECTOR(uint32_t) files;
    VECTOR(PhraseWord) words;
    VECTOR(Phrase) phrases;
    VECTOR(Mention) mentions;
    VECTOR(uint32_t) inner_phrases; /* the pieces of each word, alone and in pairs */
    Arena arena;
    Buf key;
} Mentions;

/* Takes an author's activity that earns. */
void mentions_add(Mentions *mentions, const Json *commit, Day day);
void mentions_clear(Mentions *mentions);
void mentions_free(Mentions *mentions);

#define EACH_MENTION(mention, all, phrase)                                                                             \
    for (const Mention *(mention) = mention_at(all, (phrase)->last_mention); (mention);                                \
         (mention) = mention_at(all, (mention)->previous))

static inline const Mention *mention_at(const Mentions *mentions, size_t number) {
    return number ? &mentions->mentions.items[number - 1] : NULL;
}

#endif
