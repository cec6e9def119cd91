#include "dedupe/words/terms.h"

#include "dedupe/words/change_words.h"

enum { MOST_TERMS = 100 * 1000, MOST_PIECES_OF_A_WORD = 4, LONGEST_NAME = 10 };

static WordWorth worth_of(Terms *terms, Str text) { return facts_of_spelling(text, &terms->key).worth; }

/* Its key is in `terms->key`. */
static void add_term(Terms *terms, Str text, bool is_phrase, TermList *found) {
    const Str key = buf_str(&terms->key);
    const uint32_t id =
        terms->terms.count < MOST_TERMS ? strset_add(&terms->keys, key) : strset_find(&terms->keys, key);
    if (id == NO_ID)
        return;
    if (id == terms->terms.count) {
        char *lower = arena_bytes(&terms->arena, text.length);
        for (size_t i = 0; i < text.length; i++)
            lower[i] = to_lower(text.data[i]);
        VECTOR_PUSH(terms->terms, (Term){{lower, text.length}, is_phrase});
    }
    Term *term = &terms->terms.items[id];
    term->is_phrase &= is_phrase;
    if (term->last_list != terms->lists)
        VECTOR_PUSH(*found, id);
    term->last_list = terms->lists;
}

static void take_piece(Terms *terms, Str piece, TermList *found) {
    const WordWorth worth = worth_of(terms, piece), previous = terms->previous_worth;
    if (worth >= WORD_BROAD)
        add_term(terms, piece, false, found);
    if (previous != WORD_STOP && worth > WORD_MODIFIER && MAX(previous, worth) >= WORD_BROAD) {
        buf_set(&terms->text, terms->previous_piece);
        /* "OpenBMC" is one name, where "EagerMode" is two words. */
        const bool is_one_name = terms->previous_piece.data + terms->previous_piece.length == piece.data &&
                                 piece.length > 1 && is_upper(piece.data[1]);
        buf_add(&terms->text, is_one_name ? NO_STR : STR(" "));
        buf_add(&terms->text, piece);
        if (worth_of(terms, buf_str(&terms->text)) >= WORD_BROAD)
            add_term(terms, buf_str(&terms->text), true, found);
    }
    terms->previous_piece = piece;
    terms->previous_worth = worth;
}

/* "FreeIPA", "SPIR-V" and "io_uring" are names, which their pieces do not spell. */
static void take_word(Terms *terms, Str word, TermList *found) {
    for (Str rest = word, piece; next_piece(&rest, &piece);)
        take_piece(terms, piece, found);
    size_t pieces;
    const WordWorth worth = worth_of_compound(word, &terms->key, &pieces);
    if (pieces < 2 || pieces > MOST_PIECES_OF_A_WORD || worth < WORD_BROAD)
        return;
    worth_of(terms, word);
    add_term(terms, word, word.length > LONGEST_NAME, found);
}

static void start_list(Terms *terms, TermList *found) {
    terms->lists++;
    found->count = 0;
}

Str terms_of_path(Terms *terms, Str path, TermList *found) {
    const uint32_t id = strset_add(&terms->paths, path);
    start_list(terms, found);
    if (id < terms->path_ends.count) {
        for (size_t i = id ? terms->path_ends.items[id - 1] : 0; i < terms->path_ends.items[id]; i++)
            VECTOR_PUSH(*found, terms->of_paths.items[i]);
        return strset_at(&terms->paths, id);
    }
    for (Str name; next_path_name(&path, &name, &terms->key);) {
        terms->previous_worth = WORD_STOP;
        take_word(terms, name, found);
    }
    VECTOR_EACH(term, *found)
        VECTOR_PUSH(terms->of_paths, *term);
    VECTOR_PUSH(terms->path_ends, (uint32_t)terms->of_paths.count);
    return strset_at(&terms->paths, id);
}

void terms_of_phrases(Terms *terms, Str phrases, TermList *found) {
    start_list(terms, found);
    for (Str run; str_split(&phrases, ',', &run);) {
        terms->previous_worth = WORD_STOP;
        for (Str word; str_split(&run, ' ', &word);)
            take_word(terms, word, found);
    }
}

void terms_clear(Terms *terms) {
    strset_clear(&terms->keys);
    strset_clear(&terms->paths);
    arena_clear(&terms->arena);
    terms->terms.count = terms->of_paths.count = terms->path_ends.count = 0;
}

void terms_free(Terms *terms) {
    strset_free(&terms->keys);
    strset_free(&terms->paths);
    VECTOR_FREE(terms->terms);
    VECTOR_FREE(terms->of_paths);
    VECTOR_FREE(terms->path_ends);
    arena_free(&terms->arena);
    buf_free(&terms->key);
    buf_free(&terms->text);
}
