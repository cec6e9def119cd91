#include "normalize/skills/detectors.h"

#include "common/base/diagnostics.h"
#include "common/base/glob.h"
#include "common/base/table.h"
#include "common/vocab/languages.h"
#include "common/vocab/word_list.h"
#include "normalize/skills/ecosystems.h"
#include "normalize/skills/pieces.h"

enum { MOST_PIECES_PER_WORD = 4, SHORTEST_GLUED_WORD = 4, SHORTEST_FOLDER_NAME = 3, OUTLINE_BITS = 15 };

typedef struct {
    uint32_t skill, next; /* the next rule with the same key, or NO_ID */
    Str value;
    bool in_paths, in_subjects, only_as_folder, weak, needs_field, is_phrase, names_folder;
} Rule;

typedef struct {
    StrSet keys;
    VECTOR(uint32_t) first_rules;
} RuleIndex;

static const struct {
    const char *name;
    Rule rule;
} WORD_KINDS[] = {
    {"word", {.in_paths = true, .in_subjects = true}},
    {"path", {.in_paths = true}},
    {"folder", {.in_paths = true, .only_as_folder = true}},
    {"subject", {.in_subjects = true}},
    {"weak", {.in_paths = true, .in_subjects = true, .weak = true}},
    {"near", {.in_paths = true, .in_subjects = true, .needs_field = true}},
};

static struct {
    VECTOR(Rule) rules;
    RuleIndex languages, words, packages, files, folders;
    bool is_outline_of_word[1 << OUTLINE_BITS];
    StrSet suffixes;
    Pieces pieces;
    Buf key;
} detectors;

static void add_rule(RuleIndex *index, Str key, Rule rule) {
    const uint32_t id = strset_add(&index->keys, key);
    if (id == index->first_rules.count)
        VECTOR_PUSH(index->first_rules, NO_ID);
    rule.next = index->first_rules.items[id];
    index->first_rules.items[id] = (uint32_t)detectors.rules.count;
    VECTOR_PUSH(detectors.rules, rule);
}

static const Rule *rule_at(uint32_t index) { return index == NO_ID ? NULL : &detectors.rules.items[index]; }

static const Rule *first_rule(const RuleIndex *index, Str key) {
    const uint32_t id = strset_find(&index->keys, key);
    return id == NO_ID ? NULL : rule_at(index->first_rules.items[id]);
}

void buf_add_package_key(Buf *out, Str package) {
    const size_t start = out->length;
    buf_add_lower(out, package);
    for (size_t i = start; i < out->length; i++)
        if (out->data[i] == '_')
            out->data[i] = '-';
}

/* File rules are filed under their extension, or under nothing if a wildcard leaves it open. */
static Str file_key(Str pattern) {
    const Str ending = str_after_last(str_after_last(pattern, '/'), '.');
    for (size_t i = 0; i < ending.length; i++)
        if (is_one_of(ending.data[i], "*?["))
            return NO_STR;
    return ending;
}

/* Nearly every run of pieces is no word, which its length and three of its letters mostly show. */
static bool *outline_flag(Str word) {
    const uint8_t *bytes = (const uint8_t *)word.data;
    const size_t last = word.length - 1,
                 outline = word.length ? last << 24 | (size_t)(bytes[0] << 16 | bytes[last / 2] << 8 | bytes[last]) : 0;
    return &detectors.is_outline_of_word[(uint32_t)outline * 0x9E3779B1U >> (32 - OUTLINE_BITS)];
}

/* Files the rule under the letters of `detectors.pieces`. detect_words finds only rules that were added here. */
static void add_rule_for_pieces(RuleIndex *index, Rule rule) {
    add_rule(index, buf_str(&detectors.pieces.letters), rule);
    *outline_flag(buf_str(&detectors.pieces.letters)) = true;
}

static bool add_word_rule(Str kind, uint32_t skill, Str value) {
    for (size_t i = 0; i < COUNT_OF(WORD_KINDS); i++) {
        if (!str_is(kind, WORD_KINDS[i].name))
            continue;
        Rule rule = WORD_KINDS[i].rule;
        rule.skill = skill;
        rule.value = value;
        rule.is_phrase = str_find_byte(value, ' ') != NOT_FOUND;
        split_into_pieces(&detectors.pieces, value);
        add_rule_for_pieces(&detectors.words, rule);
        return true;
    }
    return false;
}

static void add_detector(const Skill *skill, Str detector) {
    const Str kind = str_before(detector, ':'), value = str_trim(str_from(detector, kind.length + 1));
    const Rule rule = {.skill = skill->index, .value = value, .names_folder = str_find_byte(value, '/') != NOT_FOUND};
    const TableRow row = {.file = skill->file, .line = skill->line};
    if (!value.length)
        table_die(&row, "the detector '%.*s' must be written kind:value", STR_ARG(detector));
    if (str_is(kind, "lang")) {
        if (!language_named(value))
            table_die(&row, "unknown language '%.*s'", STR_ARG(value));
        add_rule(&detectors.languages, value, rule);
    } else if (str_is(kind, "file")) {
        add_rule(&detectors.files, file_key(value), rule);
    } else if (is_ecosystem(kind)) {
        buf_clear(&detectors.key);
        buf_add_package_key(&detectors.key, detector);
        add_rule(&detectors.packages, buf_str(&detectors.key), rule);
    } else if (!add_word_rule(kind, skill->index, value)) {
        table_die(&row, "unknown kind of detector '%.*s'", STR_ARG(kind));
    } else if (detectors.pieces.list.count > MOST_PIECES_PER_WORD) {
        warn("%s:%lld: the detector '%.*s' is over the limit of %d pieces, so it does not find that spelling",
             skill->file, (long long)skill->line, STR_ARG(detector), MOST_PIECES_PER_WORD);
    }
}

static void add_detectors(const Skill *skill) {
    for (Str rest = skill->detectors, detector; str_split(&rest, ',', &detector);)
        if (str_trim(detector).length)
            add_detector(skill, str_trim(detector));
}

/* Without any detector, a folder that is named for a skill is a weak sign of it. */
static void add_folder_rules(void) {
    StrSet generic = {0};
    word_list_load(&generic, "path-words", "words", "generic");
    word_list_load(&generic, "path-words", "words", "ambiguous");
    for (uint32_t i = 0; i < skill_count(); i++) {
        const Skill *skill = skill_at(i);
        split_into_pieces(&detectors.pieces, skill->id);
        const Str name = buf_str(&detectors.pieces.letters);
        if (name.length >= SHORTEST_FOLDER_NAME && !strset_has(&generic, name) && !str_is(skill->category, "language"))
            add_rule_for_pieces(&detectors.folders, (Rule){.skill = i});
    }
    strset_free(&generic);
}

void detectors_load(void) {
    if (detectors.rules.count)
        return;
    add_folder_rules();
    word_list_load(&detectors.suffixes, "path-words", "words", "suffix");
    for (uint32_t i = 0; i < skill_count(); i++)
        add_detectors(skill_at(i));
}

static void add_hits(const Rule *rule, HitKind kind, Hits *hits) {
    for (; rule; rule = rule_at(rule->next))
        VECTOR_PUSH(*hits, (Hit){rule->skill, kind, NO_STR});
}

void detect_in_language(Str language, Hits *hits) {
    add_hits(first_rule(&detectors.languages, language), HIT_LANGUAGE, hits);
}

void detect_in_package(Str package, Hits *hits) {
    Buf *key = &detectors.key;
    buf_clear(key);
    buf_add_package_key(key, package);
    buf_add_byte(key, '/');
    for (size_t end = str_before(package, ':').length + 2; end < key->length; end++) {
        const char boundary = key->data[end];
        if (!is_one_of(boundary, "/.:\\-"))
            continue;
        if (boundary != '-')
            add_hits(first_rule(&detectors.packages, str_head(buf_str(key), end)), HIT_PACKAGE, hits);
        key->data[end] = '*';
        add_hits(first_rule(&detectors.packages, str_head(buf_str(key), end + 1)), HIT_PACKAGE, hits);
        key->data[end] = boundary;
    }
}

typedef struct {
    bool in_path, crosses_gap, is_whole_folder;
} WordPlace;

static HitKind kind_of_word(const Rule *rule, WordPlace place) {
    if (rule->needs_field || (rule->weak && place.is_whole_folder))
        return HIT_FIELD_WORD;
    return rule->weak ? HIT_WEAK_WORD : HIT_WORD;
}

static bool add_word_hits(Str word, WordPlace place, Hits *hits) {
    const size_t before = hits->count;
    for (const Rule *rule = first_rule(&detectors.words, word); rule; rule = rule_at(rule->next)) {
        if (!(place.in_path ? rule->in_paths : rule->in_subjects) || (place.crosses_gap && !rule->is_phrase) ||
            (rule->only_as_folder && !place.is_whole_folder))
            continue;
        VECTOR_PUSH(*hits, (Hit){rule->skill, kind_of_word(rule, place), rule->value});
    }
    return hits->count > before;
}

static void detect_glued(Str piece, Hits *hits) {
    for (size_t length = SHORTEST_GLUED_WORD; length + 2 <= piece.length; length++)
        if (*outline_flag(str_head(piece, length)) && strset_has(&detectors.suffixes, str_from(piece, length)) &&
            add_word_hits(str_head(piece, length), (WordPlace){.in_path = true}, hits))
            return;
}

/* At each piece the longest word wins, and a word inside another does not count: "GitHub" is not Git. */
static void detect_words(Str text, bool in_path, Hits *hits) {
    Pieces *pieces = &detectors.pieces;
    split_into_pieces(pieces, text);
    size_t covered = 0;
    for (size_t first = 0; first < pieces->list.count; first++) {
        for (size_t end = MIN(first + MOST_PIECES_PER_WORD, pieces->list.count); end > MAX(first, covered); end--) {
            if (!*outline_flag(joined_pieces(pieces, first, end)))
                continue;
            WordPlace place = {.in_path = in_path};
            for (size_t i = first + 1; i < end; i++)
                place.crosses_gap |= pieces->list.items[i].after_gap;
            place.is_whole_folder =
                in_path && pieces->list.items[first].after_gap && pieces->list.items[end - 1].before_slash;
            if (place.is_whole_folder && !place.crosses_gap)
                add_hits(first_rule(&detectors.folders, joined_pieces(pieces, first, end)), HIT_FIELD_WORD, hits);
            if (add_word_hits(joined_pieces(pieces, first, end), place, hits))
                covered = end;
        }
        if (in_path && covered <= first)
            detect_glued(joined_pieces(pieces, first, first + 1), hits);
    }
}

void detect_in_subject(Str subject, Hits *hits) { detect_words(subject, false, hits); }

void detect_in_repository_name(Str name, Hits *hits) { detect_words(name, true, hits); }

/* Whether plain letters at the ends of the pattern already differ, which is the usual case and quick to see. */
static bool ends_differ(Str pattern, Str text) {
    if (!text.length)
        return false;
    const char first = pattern.data[0], last = pattern.data[pattern.length - 1];
    return ((is_letter(first) || first == '.') && first != text.data[0]) ||
           (is_letter(last) && last != text.data[text.length - 1]);
}

static bool matches_last_parts(const Rule *rule, Str path, Str name) {
    const Str pattern = rule->value;
    if (!rule->names_folder)
        return !ends_differ(pattern, name) && glob_match(pattern, name);
    for (Str part; path.length; str_split(&path, '/', &part))
        if ((pattern.data[0] == '*' || pattern.data[0] == path.data[0]) && !ends_differ(pattern, path) &&
            glob_match(pattern, path))
            return true;
    return false;
}

static void add_file_hits(Str key, Str path, Hits *hits) {
    const Str name = str_after_last(path, '/');
    bool starts_a_part[UINT8_MAX + 1] = {['*'] = true};
    for (Str rest = path, part; rest.length; str_split(&rest, '/', &part))
        starts_a_part[(uint8_t)rest.data[0]] = true;
    for (const Rule *rule = first_rule(&detectors.files, key); rule; rule = rule_at(rule->next))
        if ((!rule->names_folder || starts_a_part[(uint8_t)rule->value.data[0]]) &&
            matches_last_parts(rule, path, name))
            VECTOR_PUSH(*hits, (Hit){rule->skill, HIT_FILE, NO_STR});
}

void detect_in_path(Str path, Hits *hits) {
    const Str name = str_after_last(path, '/'), extension = str_after_last(name, '.');
    if (extension.length) {
        add_file_hits(extension, path, hits);
        add_file_hits(NO_STR, path, hits);
    }
    detect_words(extension.length + 1 < name.length ? str_head(path, path.length - extension.length - 1) : path, true,
                 hits);
}
