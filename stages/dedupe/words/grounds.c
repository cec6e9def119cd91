#include "dedupe/words/grounds.h"

#include "common/vocab/english.h"
#include "common/vocab/skills.h"

/* Enough for a share, and the rest would only cost time. */
enum { COMMITS_SAMPLED = 40, SHORTEST_SOUGHT_WORD = 3 };
enum { COMMITS_OF_A_FIRM_THEME = 3 };

bool has_inner_capital(Str text) {
    for (size_t i = 1; i < text.length; i++)
        if (is_upper(text.data[i]) && text.data[i - 1] != ' ')
            return true;
    return false;
}

bool is_spelled_as_a_name(const Mentions *mentions, const Phrase *phrase) {
    EACH_MENTION(mention, mentions, phrase)
        if (mention->spelling != NO_ID && has_inner_capital(strset_at(&mentions->spellings, mention->spelling)))
            return true;
    return false;
}

/* "categories" is sought as "categor", so that it finds "CategoryManager". */
static Str stem_of(Str key) { return key.length > SHORTEST_SOUGHT_WORD + 1 ? str_head(key, key.length - 1) : key; }

static bool has_word_of(const Mentions *mentions, Str path, const Phrase *phrase) {
    for (size_t i = 0; i < phrase->length; i++) {
        const Str key = strset_at(&mentions->word_keys, phrase->words[i]);
        if (mentions->words.items[phrase->words[i]].worth >= WORD_BROAD && key.length >= SHORTEST_SOUGHT_WORD &&
            str_contains(path, stem_of(key)))
            return true;
    }
    return false;
}

static bool changes_path_named(const Mentions *mentions, const MentioningCommit *commit, const Phrase *phrase) {
    for (size_t i = commit->first_file; i < commit->first_file + commit->file_count; i++)
        if (has_word_of(mentions, strset_at(&mentions->file_keys, mentions->files.items[i]), phrase))
            return true;
    return false;
}

static bool is_mostly_named_in_paths(const Mentions *mentions, const Phrase *phrase) {
    size_t sampled = 0, named = 0;
    EACH_MENTION(mention, mentions, phrase) {
        named += changes_path_named(mentions, &mentions->commits.items[mention->commit], phrase);
        if (++sampled == COMMITS_SAMPLED)
            break;
    }
    return named * 2 >= sampled;
}

static bool is_mostly_in_one_file(const Mentions *mentions, const Phrase *phrase) {
    Tally commits_by_file = {0};
    size_t sampled = 0;
    EACH_MENTION(mention, mentions, phrase) {
        const MentioningCommit *commit = &mentions->commits.items[mention->commit];
        for (size_t i = commit->first_file; i < commit->first_file + commit->file_count; i++)
            tally_add(&commits_by_file, strset_at(&mentions->file_keys, mentions->files.items[i]), 1);
        if (++sampled == COMMITS_SAMPLED)
            break;
    }
    int64_t most = 0;
    VECTOR_EACH(file, commits_by_file.entries)
        most = MAX(most, file->amount);
    tally_free(&commits_by_file);
    return most * 2 > (int64_t)sampled;
}

static bool has_telling_word(const Mentions *mentions, const Phrase *phrase) {
    for (size_t i = 0; i < phrase->length; i++)
        if (mentions->words.items[phrase->words[i]].worth == WORD_TELLING)
            return true;
    return false;
}

/* By its spelling, since its key has lost the plural of "GitHub Actions". */
static bool names_a_skill(const Mentions *mentions, const Phrase *phrase) {
    EACH_MENTION(mention, mentions, phrase)
        if (mention->spelling != NO_ID)
            return skill_named(strset_at(&mentions->spellings, mention->spelling));
    return false;
}

/* A name, as in "Norwegian Bokmal" and "RSS feeds", or a word that some path of theirs has: "sparse histograms". */
static bool holds_a_known_word(const Mentions *mentions, const Phrase *phrase) {
    if (names_a_skill(mentions, phrase))
        return true;
    for (size_t i = 0; i < phrase->length; i++) {
        const Str key = strset_at(&mentions->word_keys, phrase->words[i]);
        if (mentions->words.items[phrase->words[i]].worth != WORD_TELLING)
            continue;
        const uint32_t alone = strset_find(&mentions->phrase_keys, key);
        if (alone != NO_ID && mentions->phrases.items[alone].names_a_path)
            return true;
        if (facts_of_word(key).is_name || (skill_named(key) && !is_plain_english(key)))
            return true;
    }
    return false;
}

Grounds grounds_of(const Mentions *mentions, const Phrase *phrase) {
    const bool is_telling = has_telling_word(mentions, phrase);
    const Grounds by_count = phrase->commits >= COMMITS_OF_A_FIRM_THEME ? GROUNDS_FIRM : GROUNDS_LOOSE;
    if (holds_a_known_word(mentions, phrase))
        return by_count;
    if (phrase->length == 1)
        return is_telling ? by_count : GROUNDS_LOOSE;
    const int signs = is_telling + is_mostly_named_in_paths(mentions, phrase) + is_mostly_in_one_file(mentions, phrase);
    return signs >= 2 ? by_count : GROUNDS_NONE;
}
