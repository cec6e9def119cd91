#include "dedupe/words/themes.h"

#include "common/base/json_writer.h"
#include "common/vocab/english.h"
#include "common/vocab/skills.h"
#include "common/vocab/topic_key.h"
#include "common/vocab/weights.h"
#include "dedupe/words/grounds.h"

enum {
    THEMES_ALWAYS_WANTED = 2,
    COMMITS_CITED = 3,
    VOTES_OF_CAPITALS = 4,
    SHORTEST_SHARED_PART = 4,
    SHORTEST_INNER_PART = 3,
    LONGEST_REPO_NAME = 140
};
/* With fewer commits than this, one solid commit makes a theme. */
enum { COMMITS_FOR_A_PATTERN = 12 };
/* With this many, there is choice enough to ask more of a theme. */
enum { COMMITS_FOR_A_CHOICE = 15 };
/* With this many, a theme takes three commits. */
enum { COMMITS_OF_A_LONG_HISTORY = 120 };
enum { COMMITS_IN_A_PLACE = 3 };
enum { STATED_FOR_A_PLAIN_WORD = 5, SHORTEST_SHARED_STEM = 5, LONGEST_ENDING = 3, PIECES_OF_A_READABLE_NAME = 3 };

typedef struct {
    uint32_t phrase;
    double factor; /* what its words are worth, whichever commits are left */
    Grounds grounds;
} Candidate;

typedef struct {
    Mentions *mentions;
    const Background *background;
    VECTOR(Candidate) candidates;
    VECTOR(double) left; /* by commit: how much of it no theme has covered */
    Buf text;
} Chooser;

/* "uv" of libuv, "Pay" of payserver, and "SHOP-14" in shop. Two letters count only at an end of the name. */
static bool is_part_of_name(Str word, Str name) {
    if (word.length >= SHORTEST_INNER_PART ? str_contains(name, word) : str_starts(name, word) || str_ends(name, word))
        return true;
    Str letters = word;
    while (letters.length && is_digit(letters.data[letters.length - 1]))
        letters.length--;
    return letters.length >= SHORTEST_INNER_PART && str_ends(name, letters);
}

/* The project's own name, and each part of it, says nothing within the project. */
static void discount_own_name(Chooser *chooser, Str repo) {
    Mentions *mentions = chooser->mentions;
    for (Str name; str_split(&repo, '/', &name);) {
        buf_clear(&chooser->text);
        for (size_t i = 0; i < name.length; i++)
            if (is_alphanumeric(name.data[i]))
                buf_add_byte(&chooser->text, to_lower(name.data[i]));
        for (uint32_t id = 0; id < mentions->words.count; id++)
            if (is_part_of_name(strset_at(&mentions->word_keys, id), buf_str(&chooser->text)))
                mentions->words.items[id].worth = MIN(mentions->words.items[id].worth, WORD_MODIFIER);
    }
}

/* How far the word sets them apart from the repository's other authors, from 0 to 1. A lone author stands out in all.
 */
static double distinction(const Chooser *chooser, uint32_t word) {
    const Mentions *mentions = chooser->mentions;
    const double own = (double)mentions->words.items[word].commits, all_own = (double)mentions->commits.count;
    const double everyones =
        (double)tally_amount(&chooser->background->common_words, strset_at(&mentions->word_keys, word));
    const double others_rate =
        MAX(0, everyones - own) / MAX(COMMITS_FOR_A_PATTERN, (double)chooser->background->commits_with_words - all_own);
    const double rarity = THEME_COMMON_RATE / (THEME_COMMON_RATE + others_rate);
    const double own_part = own / (own + others_rate * all_own);
    return own_part * sqrt(rarity);
}

/* Two letters are as often someone's initials, or a locale, as a name. */
static bool is_initials(Str key) { return key.length <= 2 && !skill_named(key); }

/* "paste" or "hit" alone may be anything, unless the code has a part of that name. */
static double worth_of_lone_word(const Chooser *chooser, const Phrase *phrase) {
    const PhraseWord *word = &chooser->mentions->words.items[phrase->words[0]];
    const Str key = strset_at(&chooser->mentions->word_keys, phrase->words[0]);
    if (word->worth < WORD_TELLING)
        return word->worth == WORD_BROAD && word->pieces > 1 ? THEME_OF_BROAD_WORDS : 0;
    /* The skills already say which language they wrote. */
    const Skill *skill = skill_named(key);
    if (skill && str_is(skill->category, "language"))
        return 0;
    if (facts_of_word(key).is_name)
        return 1;
    if (word->pieces > PIECES_OF_A_READABLE_NAME)
        return THEME_OF_LONG_NAME;
    if (word->pieces > 1)
        return phrase->stated ? THEME_OF_COMPOUND : 1;
    const bool has_choice = chooser->mentions->commits.count >= COMMITS_FOR_A_CHOICE;
    if (is_plain_english(key)) {
        const bool is_habit = phrase->stated >= STATED_FOR_A_PLAIN_WORD && (phrase->is_in_a_path || !has_choice);
        return phrase->names_a_path || is_habit ? THEME_OF_PLAIN_WORD : 0;
    }
    if (skill)
        return THEME_OF_SKILL;
    /* Otherwise it may be a rare word, a misspelling, a handle or another language's "added". */
    return !is_initials(key) &&
           (phrase->is_in_a_path || !has_choice || is_spelled_as_a_name(chooser->mentions, phrase));
}

static bool is_often_stated(const Phrase *phrase) {
    return (double)phrase->stated >= (double)phrase->commits * THEME_LEAST_STATED;
}

/* For a word that is in their paths but hardly in their subjects. If it is a piece of a name, a plain word, or a folder
 * that everybody works in, it is only where the code is. */
static double worth_of_place(const Chooser *chooser, const Phrase *phrase, double own) {
    const bool is_plain = is_plain_english(strset_at(&chooser->mentions->word_keys, phrase->words[0]));
    return phrase->names_a_path && !is_plain && own >= THEME_LEAST_DISTINCTION ? THEME_NEVER_STATED : 0;
}

static double factor_of(const Chooser *chooser, const Phrase *phrase) {
    if (phrase->length == 1) {
        const double own = distinction(chooser, phrase->words[0]);
        return own * worth_of_lone_word(chooser, phrase) *
               (is_often_stated(phrase) ? 1 : worth_of_place(chooser, phrase, own));
    }
    double best = 0;
    for (size_t i = 0; i < phrase->length; i++) {
        const WordWorth worth = chooser->mentions->words.items[phrase->words[i]].worth;
        const double of_word = worth == WORD_TELLING ? 1 : worth == WORD_BROAD ? THEME_OF_BROAD_WORDS : 0;
        if (!is_initials(strset_at(&chooser->mentions->word_keys, phrase->words[i])))
            best = MAX(best, of_word * distinction(chooser, phrase->words[i]));
    }
    return best * (phrase->length == 2 ? THEME_OF_TWO_WORDS : THEME_OF_THREE_WORDS);
}

static double sureness_of(const Mention *mention) {
    if (mention->is_stated)
        return 1 + THEME_ALSO_IN_PATH * mention->path_share;
    return MAX(mention->in_subject ? THEME_INSIDE_A_NAME : 0, THEME_ONLY_IN_PATH * mention->path_share);
}

static double weight_of_commits(const Mentions *mentions, const Phrase *phrase) {
    double weight = 0;
    EACH_MENTION(mention, mentions, phrase)
        weight += mentions->commits.items[mention->commit].weight;
    return weight;
}

/* A phrase from one commit must be borne out by a path, or be more than one word. */
static bool has_enough_support(const Mentions *mentions, const Phrase *phrase) {
    if (phrase->commits > 2)
        return true;
    /* Two slight commits with a word in common are chance. */
    if (phrase->commits == 2)
        return mentions->commits.count < COMMITS_FOR_A_CHOICE ||
               (mentions->commits.count < COMMITS_OF_A_LONG_HISTORY &&
                weight_of_commits(mentions, phrase) >= 2 * THEME_SOLID_COMMIT);
    const Mention *mention = mention_at(mentions, phrase->last_mention);
    const bool is_solid = mentions->commits.items[mention->commit].weight >= THEME_SOLID_COMMIT;
    return mentions->commits.count < COMMITS_FOR_A_PATTERN && is_solid &&
           (mention->is_stated ? mention->path_share > 0 || phrase->length > 1 : mention->path_share >= 0.5);
}

static double score_of(const Chooser *chooser, const Candidate *candidate) {
    const Mentions *mentions = chooser->mentions;
    double mass = 0;
    EACH_MENTION(mention, mentions, &mentions->phrases.items[candidate->phrase])
        mass += mentions->commits.items[mention->commit].weight * chooser->left.items[mention->commit] *
                sureness_of(mention);
    return mass * candidate->factor;
}

/* "rotating" and "rotation" */
static bool are_forms_of_one_word(Str a, Str b) {
    const size_t stem = str_common_start(a, b);
    return str_equal(a, b) || (stem >= SHORTEST_SHARED_STEM && stem + LONGEST_ENDING >= MIN(a.length, b.length));
}

static bool overlap(const Mentions *mentions, uint32_t a, uint32_t b) {
    const Phrase *left = &mentions->phrases.items[a], *right = &mentions->phrases.items[b];
    /* "memory promotion" and "register promotion" are two things. */
    const bool may_share_head = left->length == 2 && right->length == 2 && left->words[1] == right->words[1] &&
                                MIN(left->stated, right->stated) >= STATED_FOR_A_PLAIN_WORD;
    for (size_t i = 0; i < left->length - may_share_head; i++) {
        const Str word = strset_at(&mentions->word_keys, left->words[i]);
        if (mentions->words.items[left->words[i]].worth < WORD_BROAD)
            continue;
        if (word.length >= SHORTEST_SHARED_PART && str_contains(strset_at(&mentions->phrase_keys, b), word))
            return true;
        for (size_t j = 0; j < right->length; j++)
            if (are_forms_of_one_word(word, strset_at(&mentions->word_keys, right->words[j])))
                return true;
    }
    return false;
}

/* Its commits now count less for other themes, and no later theme repeats a word of it. */
static void use_up(Chooser *chooser, uint32_t phrase) {
    const Mentions *mentions = chooser->mentions;
    EACH_MENTION(mention, mentions, &mentions->phrases.items[phrase])
        chooser->left.items[mention->commit] *= THEME_COVERED_COMMIT;
    size_t kept = 0;
    VECTOR_EACH(candidate, chooser->candidates)
        if (candidate->phrase != phrase && !overlap(mentions, phrase, candidate->phrase) &&
            !overlap(mentions, candidate->phrase, phrase))
            chooser->candidates.items[kept++] = *candidate;
    chooser->candidates.count = kept;
}

/* The commonest in subjects, else in paths. Who writes "MHLO" knows better than who writes "mhlo". */
static Str spelling_of(const Mentions *mentions, const Phrase *phrase) {
    Tally votes = {0};
    EACH_MENTION(mention, mentions, phrase) {
        const Str spelling = mention->spelling == NO_ID ? NO_STR : strset_at(&mentions->spellings, mention->spelling);
        const int64_t of_capitals = has_inner_capital(spelling) && phrase->length == 1 ? VOTES_OF_CAPITALS : 1;
        tally_add(&votes, spelling, of_capitals * (mention->is_stated ? phrase->commits : 1));
    }
    tally_rank(&votes);
    const uint32_t best = strset_find(&mentions->spellings, votes.entries.items[0].name);
    tally_free(&votes);
    return strset_at(&mentions->spellings, best);
}

static double merit_as_evidence(const Mentions *mentions, const Mention *mention) {
    return mentions->commits.items[mention->commit].weight * sureness_of(mention) + (mention->is_stated ? 2 : 0);
}

static void write_evidence(Buf *out, const Mentions *mentions, const Phrase *phrase) {
    const Mention *best[COMMITS_CITED] = {0};
    EACH_MENTION(mention, mentions, phrase) {
        const Mention *offered = mention;
        for (size_t i = 0; i < COMMITS_CITED && offered; i++) {
            if (best[i] && merit_as_evidence(mentions, offered) <= merit_as_evidence(mentions, best[i]))
                continue;
            const Mention *displaced = best[i];
            best[i] = offered;
            offered = displaced;
        }
    }
    json_open_array(out, "evidence");
    for (size_t i = 0; i < COMMITS_CITED && best[i]; i++) {
        json_open_object(out, NULL);
        json_write_str(out, "commit", mentions->commits.items[best[i]->commit].commit);
        json_put_str(out, "subject", mentions->commits.items[best[i]->commit].subject);
        json_close_object(out);
    }
    json_close_array(out);
}

static void write_theme(Buf *out, const Mentions *mentions, const Phrase *phrase) {
    Day first = 0, last = 0;
    EACH_MENTION(mention, mentions, phrase) {
        const Day day = mentions->commits.items[mention->commit].day;
        first = day && (!first || day < first) ? day : first;
        last = MAX(last, day);
    }
    json_open_object(out, NULL);
    json_write_str(out, "text", spelling_of(mentions, phrase));
    json_write_int(out, "commits", phrase->commits);
    json_put_day(out, "first", first);
    json_put_day(out, "last", last);
    write_evidence(out, mentions, phrase);
    json_close_object(out);
}

static bool has_word(const Phrase *phrase, uint32_t word) {
    for (size_t i = 0; i < phrase->length; i++)
        if (phrase->words[i] == word)
            return true;
    return false;
}

/* "depthwise conv" says more than "conv", if that is how the word is often used. A skill's name stands alone. */
static uint32_t fullest_form(const Chooser *chooser, uint32_t chosen) {
    const Mentions *mentions = chooser->mentions;
    const Phrase *lone = &mentions->phrases.items[chosen];
    if (lone->length > 1 || skill_named(strset_at(&mentions->phrase_keys, chosen)))
        return chosen;
    int64_t most = MAX(2, (int64_t)((double)MAX(lone->stated, lone->commits / 2) * THEME_USUAL_SHARE));
    VECTOR_EACH(candidate, chooser->candidates) {
        const Phrase *phrase = &mentions->phrases.items[candidate->phrase];
        if (candidate->grounds == GROUNDS_FIRM && phrase->length > 1 && phrase->stated > most &&
            has_word(phrase, lone->words[0])) {
            most = phrase->stated;
            chosen = candidate->phrase;
        }
    }
    return chosen;
}

static bool is_stop_phrase(const Mentions *mentions, uint32_t phrase) {
    return mentions->phrases.items[phrase].length > 1 && is_listed_as_stop(strset_at(&mentions->phrase_keys, phrase));
}

/* A folder or file that they keep coming back to, whatever their subjects call the work. */
static bool is_own_place(const Chooser *chooser, const Phrase *phrase) {
    const Str key = strset_at(&chooser->mentions->word_keys, phrase->words[0]);
    const Skill *skill = skill_named(key);
    return phrase->length == 1 && phrase->names_a_path && phrase->commits >= COMMITS_IN_A_PLACE &&
           chooser->mentions->words.items[phrase->words[0]].worth == WORD_TELLING && !is_initials(key) &&
           !(skill && str_is(skill->category, "language")) &&
           distinction(chooser, phrase->words[0]) >= THEME_LEAST_DISTINCTION;
}

static void list_candidates(Chooser *chooser) {
    const Mentions *mentions = chooser->mentions;
    const bool has_choice = mentions->commits.count >= COMMITS_FOR_A_CHOICE;
    for (uint32_t id = 0; id < mentions->phrases.count; id++) {
        const Phrase *phrase = &mentions->phrases.items[id];
        if (!phrase->length || !has_enough_support(mentions, phrase) || is_stop_phrase(mentions, id))
            continue;
        const double factor = factor_of(chooser, phrase);
        const Grounds grounds = factor <= 0 ? GROUNDS_NONE : has_choice ? grounds_of(mentions, phrase) : GROUNDS_FIRM;
        if (grounds != GROUNDS_NONE)
            VECTOR_PUSH(chooser->candidates, (Candidate){id, factor, grounds});
        else if (has_choice && is_own_place(chooser, phrase))
            VECTOR_PUSH(chooser->candidates,
                        (Candidate){id, distinction(chooser, phrase->words[0]), GROUNDS_PLACE_ALONE});
    }
    for (size_t i = 0; i < mentions->commits.count; i++)
        VECTOR_PUSH(chooser->left, 1);
}

/* The phrase that beats `best_score` by most and raises it, or NO_ID. */
static uint32_t best_candidate(const Chooser *chooser, Grounds grounds, double *best_score) {
    uint32_t best = NO_ID;
    VECTOR_EACH(candidate, chooser->candidates) {
        const double score = candidate->grounds == grounds ? score_of(chooser, candidate) : 0;
        best = score > *best_score ? candidate->phrase : best;
        *best_score = MAX(*best_score, score);
    }
    return best;
}

Themes write_themes(Buf *out, Mentions *mentions, const Background *background, Str repo) {
    Themes themes = {0};
    if (!mentions->phrases.count)
        return themes;
    Chooser chooser = {mentions, background};
    discount_own_name(&chooser, str_tail(repo, LONGEST_REPO_NAME));
    list_candidates(&chooser);
    const size_t mark = json_open_array(out, "themes");
    double leading_score = 0;
    for (size_t chosen = 0; chosen < MIN((size_t)MOST_THEMES, mentions->commits.count); chosen++) {
        const bool is_wanted = chosen < THEMES_ALWAYS_WANTED;
        double best_score = MAX(THEME_LEAST_SCORE, is_wanted ? 0 : leading_score * THEME_LEAST_SHARE);
        uint32_t best = best_candidate(&chooser, GROUNDS_FIRM, &best_score);
        if (best == NO_ID && is_wanted)
            best = best_candidate(&chooser, GROUNDS_LOOSE, &best_score);
        if (best == NO_ID && is_wanted)
            best = best_candidate(&chooser, GROUNDS_PLACE_ALONE, &best_score);
        if (best == NO_ID)
            break;
        leading_score = MAX(leading_score, best_score);
        best = fullest_form(&chooser, best);
        write_theme(out, mentions, &mentions->phrases.items[best]);
        use_up(&chooser, best);
        themes.phrases[themes.count++] = best;
    }
    json_close_or_drop(out, mark);
    VECTOR_FREE(chooser.candidates);
    VECTOR_FREE(chooser.left);
    buf_free(&chooser.text);
    return themes;
}
