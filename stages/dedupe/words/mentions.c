#include "dedupe/words/mentions.h"

#include "common/base/text.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/topic_key.h"
#include "common/vocab/weights.h"
#include "dedupe/words/change_words.h"

/* Commits come in the order of their hashes, so those within the limit are a fair sample. */
enum { MOST_COMMITS = 50 * 1000, LONGEST_PHRASE = 40, SHORTEST_NAMESPACE = 3 };

static Str span_of(Str first, Str last) { return (Str){first.data, (size_t)(last.data - first.data) + last.length}; }

static Str key_of(Mentions *mentions, Str text) {
    buf_clear(&mentions->key);
    buf_add_topic_key(&mentions->key, text);
    return buf_str(&mentions->key);
}

static uint32_t phrase_of(Mentions *mentions, Str text) {
    const uint32_t id = strset_add(&mentions->phrase_keys, key_of(mentions, text));
    VECTOR_COVER(mentions->phrases, id);
    return id;
}

/* "memory_promotion_heuristic" bears out "memory promotion". */
static void list_inner_phrases(Mentions *mentions, Str word) {
    Str previous = NO_STR;
    for (Str piece; next_piece(&word, &piece); previous = piece) {
        VECTOR_PUSH(mentions->inner_phrases, phrase_of(mentions, piece));
        if (previous.length)
            VECTOR_PUSH(mentions->inner_phrases, phrase_of(mentions, span_of(previous, piece)));
    }
}

static uint32_t note_word(Mentions *mentions, Str text) {
    const uint32_t id = strset_add(&mentions->word_keys, key_of(mentions, text));
    if (id == mentions->words.count) {
        PhraseWord new_word = {.first_inner = mentions->inner_phrases.count};
        new_word.worth = worth_of_compound(text, &mentions->key, &new_word.pieces);
        if (new_word.pieces > 1 && new_word.worth >= WORD_BROAD)
            list_inner_phrases(mentions, text);
        new_word.inner_count = mentions->inner_phrases.count - new_word.first_inner;
        VECTOR_PUSH(mentions->words, new_word);
    }
    PhraseWord *word = &mentions->words.items[id];
    word->commits += word->last_commit != mentions->commits.count;
    word->last_commit = mentions->commits.count;
    return id;
}

/* The present commit's mention of the phrase. */
static Mention *mention_of(Mentions *mentions, Phrase *phrase) {
    const uint32_t commit = (uint32_t)mentions->commits.count - 1;
    if (!phrase->last_mention || mention_at(mentions, phrase->last_mention)->commit != commit) {
        VECTOR_PUSH(mentions->mentions, (Mention){commit, NO_ID, phrase->last_mention});
        phrase->last_mention = mentions->mentions.count;
        phrase->commits++;
    }
    return &mentions->mentions.items[phrase->last_mention - 1];
}

/* A share of 0 stands for the subject. */
static Mention *note_mention(Mentions *mentions, Phrase *phrase, double path_share) {
    Mention *mention = mention_of(mentions, phrase);
    mention->in_subject |= path_share <= 0;
    mention->path_share = MIN(1, mention->path_share + path_share);
    phrase->is_in_a_path |= path_share > 0;
    return mention;
}

static void note_inner_phrases(Mentions *mentions, uint32_t id, double path_share) {
    const PhraseWord *word = &mentions->words.items[id];
    for (size_t i = word->first_inner; i < word->first_inner + word->inner_count; i++)
        note_mention(mentions, &mentions->phrases.items[mentions->inner_phrases.items[i]], path_share);
}

static void note_phrase(Mentions *mentions, Str text, const uint32_t *words, size_t length, double path_share) {
    const uint32_t id = phrase_of(mentions, text);
    Phrase *phrase = &mentions->phrases.items[id];
    if (length > phrase->length) {
        memcpy(phrase->words, words, length * sizeof *words);
        phrase->length = length;
    }
    Mention *mention = note_mention(mentions, phrase, path_share);
    if (mention->spelling == NO_ID)
        mention->spelling = strset_add(&mentions->spellings, text);
    phrase->names_a_path |= path_share > 0;
    phrase->stated += path_share <= 0 && !mention->is_stated;
    mention->is_stated |= path_share <= 0;
}

static bool may_be_theme(const Mentions *mentions, const uint32_t *words, size_t length) {
    WordWorth best = WORD_STOP;
    for (size_t i = 0; i < length; i++)
        best = MAX(best, mentions->words.items[words[i]].worth);
    const WordWorth first = mentions->words.items[words[0]].worth,
                    last = mentions->words.items[words[length - 1]].worth;
    return first != WORD_STOP && last > WORD_MODIFIER && best >= WORD_BROAD;
}

static void offer_phrase(Mentions *mentions, Str text, const uint32_t *words, size_t length, double path_share) {
    if (text.length <= LONGEST_PHRASE && may_be_theme(mentions, words, length))
        note_phrase(mentions, text, words, length, path_share);
}

/* "linalg.conv" and "asio::socket" state their namespaces. */
static void note_namespace(Mentions *mentions, Str word) {
    const Str space = str_before(str_before(word, '.'), ':');
    if (space.length == word.length || space.length < SHORTEST_NAMESPACE)
        return;
    const uint32_t id = note_word(mentions, space);
    offer_phrase(mentions, space, &id, 1, 0);
}

static void note_run(Mentions *mentions, Str run) {
    uint32_t words[WORDS_PER_PHRASE];
    Str spellings[WORDS_PER_PHRASE];
    size_t count = 0;
    for (Str word; str_split(&run, ' ', &word);) {
        if (count == WORDS_PER_PHRASE) {
            count--;
            memmove(words, words + 1, count * sizeof *words);
            memmove(spellings, spellings + 1, count * sizeof *spellings);
        }
        spellings[count] = word;
        words[count++] = note_word(mentions, word);
        for (size_t first = 0; first < count; first++)
            offer_phrase(mentions, span_of(spellings[first], word), words + first, count - first, 0);
        note_namespace(mentions, word);
        note_inner_phrases(mentions, words[count - 1], 0);
    }
}

static void note_path(Mentions *mentions, PathShare path) {
    for (Str name; next_path_name(&path.path, &name, &mentions->key);) {
        const uint32_t word = note_word(mentions, name);
        offer_phrase(mentions, name, &word, 1, path.share);
        note_inner_phrases(mentions, word, path.share);
    }
}

static void note_file(Mentions *mentions, Str path) {
    buf_clear(&mentions->key);
    for (size_t i = 0; i < path.length; i++)
        if (path.data[i] != '_' && path.data[i] != '-')
            buf_add_byte(&mentions->key, to_lower(path.data[i]));
    VECTOR_PUSH(mentions->files, strset_add(&mentions->file_keys, buf_str(&mentions->key)));
    mentions->commits.items[mentions->commits.count - 1].file_count++;
}

void mentions_add(Mentions *mentions, const Json *commit, Day day) {
    const Json *work = json_get(commit, "work");
    const WorkKind *kind = work_kind_with_id(json_get_str(work, "kind"));
    const int64_t points = bounded_amount(json_get_int(work, "points"));
    const double weight = pow((double)points / POINTS_PER_UNIT, THEME_SIZE_EXPONENT) * (kind ? kind->theme_weight : 1);
    const Str hash = json_get_str(commit, "commit");
    if (points < LEAST_POINTS_FOR_A_THEME || weight <= 0 || !hash.length || mentions->commits.count == MOST_COMMITS)
        return;
    int64_t files_started = 0;
    JSON_EACH(part, json_get(work, "started"))
        files_started += MAX(1, bounded_amount(json_get_int(part, "files")));
    const Str subject = text_head(json_get_str(commit, "subject"), LONGEST_QUOTED_SUBJECT);
    VECTOR_PUSH(mentions->commits,
                (MentioningCommit){str_copy(&mentions->arena, hash), str_copy(&mentions->arena, subject), day, weight,
                                   files_started, mentions->files.count});
    for (Str phrases = json_get_str(work, "phrases"), run; str_split(&phrases, ',', &run);)
        note_run(mentions, run);
    /* A catalogue's path names only a locale. */
    if (str_is(json_get_str(json_first(json_get(work, "roles")), "name"), "translator"))
        return;
    PathShares paths = path_shares_of(work);
    for (PathShare path; path_shares_next(&paths, &path);) {
        note_file(mentions, path.path);
        if (is_main_path(path))
            note_path(mentions, path);
    }
}

void mentions_clear(Mentions *mentions) {
    strset_clear(&mentions->word_keys);
    strset_clear(&mentions->phrase_keys);
    strset_clear(&mentions->spellings);
    strset_clear(&mentions->file_keys);
    arena_clear(&mentions->arena);
    mentions->commits.count = mentions->words.count = mentions->phrases.count = mentions->mentions.count = 0;
    mentions->inner_phrases.count = mentions->files.count = 0;
}

void mentions_free(Mentions *mentions) {
    strset_free(&mentions->word_keys);
    strset_free(&mentions->phrase_keys);
    strset_free(&mentions->spellings);
    strset_free(&mentions->file_keys);
    VECTOR_FREE(mentions->files);
    VECTOR_FREE(mentions->commits);
    VECTOR_FREE(mentions->words);
    VECTOR_FREE(mentions->phrases);
    VECTOR_FREE(mentions->mentions);
    VECTOR_FREE(mentions->inner_phrases);
    arena_free(&mentions->arena);
    buf_free(&mentions->key);
}
