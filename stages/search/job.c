#include "search/job.h"

#include "common/base/diagnostics.h"
#include "common/base/input.h"
#include "common/base/strset.h"
#include "common/base/table.h"
#include "common/base/text.h"
#include "search/topics.h"

enum { TEXT_LIMIT_MIB = 1, SKILL_LIMIT = 300, LONGEST_SKILL_WORDS = 4, SHORTEST_SURE_WORD = 3 };

typedef struct {
    Str text, gap; /* the gap is what lies between it and the word before */
} Word;

typedef struct {
    const Skill *skill;
    size_t first, last; /* its words */
    bool sure;
} Mention;

typedef struct {
    VECTOR(Word) words;
    VECTOR(Mention) mentions;
    StrSet ordinary, too_general, before_skills, after_skills, not_before_skills;
    Buf key;
} Job;

static const char BEFORE_SKILLS[] = "in,with,using,of";
static const char AFTER_SKILLS[] = "developer,developers,engineer,engineers,programmer,programmers,programming,"
                                   "experience,expertise,skills,knowledge,development,code,services,api,apis,framework";
static const char NOT_BEFORE_SKILLS[] = "series,plan,grade,vitamin,tier,level,class,type,option";

static Str read_text(Input *input) {
    const Str text = input_peek(input, ((size_t)TEXT_LIMIT_MIB << 20) + 1);
    if (input_error(input))
        die("%s: %s", input_name(input), input_error(input));
    if (text.length > (size_t)TEXT_LIMIT_MIB << 20)
        die("%s: a job description is limited to %d MiB", input_name(input), TEXT_LIMIT_MIB);
    if (str_find_byte(text, '\0') != NOT_FOUND || str_starts(text, STR("%PDF")))
        die("%s: a job description must be plain text", input_name(input));
    return text;
}

/* Dashes, bullets and other signs outside ASCII become plain ones, so that the rest can work on bytes. */
static void add_plain_text(Buf *out, Str text) {
    while (text.length) {
        const int32_t character = text_next(&text);
        if (character == 0x2010 || character == 0x2011)
            buf_add_byte(out, '-');
        else if (character == 0x2019)
            buf_add_byte(out, '\'');
        else if (character == 0xA0 || character == '\r' || character == '\t')
            buf_add_byte(out, ' ');
        else if ((character >= 0x80 && character < 0xC0) || (character >= 0x2000 && character < 0x3040) ||
                 character >= 0xE000)
            buf_add_byte(out, '*');
        else
            text_add_character(out, character);
    }
}

static bool is_word_letter(Str text, size_t at) {
    return at < text.length && (is_alphanumeric(text.data[at]) || !is_ascii(text.data[at]));
}

/* Keeps C++, C#, .NET, Node.js, R&D and addresses whole. */
static bool continues_word(Str text, size_t start, size_t at) {
    if (is_word_letter(text, at))
        return true;
    if (at >= text.length)
        return false;
    if (text.data[at] == '+')
        return at > start && (text.data[at - 1] == '+' || str_starts(str_from(text, at), STR("++")));
    if (text.data[at] == '#')
        return at > start;
    return is_one_of(text.data[at], at > start ? ".&@'" : ".") && is_word_letter(text, at + 1);
}

static void split_words(Job *job, Str text) {
    for (size_t start = 0, previous_end = 0; start < text.length; start++) {
        size_t end = start;
        while (continues_word(text, start, end))
            end++;
        if (str_starts(str_from(text, end), STR("://"))) /* A link is one word, which names nothing. */
            while (end < text.length && !is_space(text.data[end]))
                end++;
        if (end == start)
            continue;
        VECTOR_PUSH(job->words,
                    (Word){{text.data + start, end - start}, {text.data + previous_end, start - previous_end}});
        previous_end = end;
        start = end - 1;
    }
}

static Str lower_case(Job *job, Str text) {
    buf_clear(&job->key);
    buf_add_lower(&job->key, text);
    return buf_str(&job->key);
}

static bool gap_is_within(Str gap, const char *signs) {
    for (size_t i = 0; i < gap.length; i++)
        if (gap.data[i] != ' ' && !is_one_of(gap.data[i], signs))
            return false;
    return true;
}

static bool word_is_in(Job *job, size_t index, const StrSet *set) {
    return job->words.items && index < job->words.count &&
           strset_has(set, lower_case(job, job->words.items[index].text));
}

/* "Python3.11" and "Python's" are Python, and "GPUs" is GPU. */
static const Skill *skill_of_word(Str word) {
    str_drop(&word, STR("'s"));
    if (!skill_named(word) && word.length > SHORTEST_SURE_WORD && is_upper(word.data[word.length - 2]))
        str_drop(&word, STR("s"));
    const Skill *skill = skill_named(word);
    while (word.length && (is_digit(word.data[word.length - 1]) || word.data[word.length - 1] == '.'))
        word.length--;
    return skill || word.length <= SHORTEST_SURE_WORD ? skill : skill_named(word);
}

static const Skill *skill_of_phrase(Job *job, size_t first, size_t last) {
    buf_set(&job->key, job->words.items[first].text);
    for (const Word *word = &job->words.items[first + 1]; word <= &job->words.items[last]; word++) {
        const Str sign = str_trim(word->gap);
        const bool is_joined = word->gap.length == 1 && gap_is_within(sign, "-/");
        if (!is_joined && (sign.length || str_find_byte(word->gap, '\n') != str_find_last(word->gap, '\n')))
            return NULL;
        buf_add(&job->key, str_or(sign, STR(" ")));
        buf_add(&job->key, word->text);
    }
    const Skill *skill = skill_named(buf_str(&job->key));
    if (!skill || !skill_is_spelled(skill, buf_str(&job->key)))
        return NULL;
    const bool is_capitalised = is_upper(job->words.items[last].text.data[0]);
    for (size_t i = 0; i < job->key.length; i++)
        job->key.data[i] = to_lower(job->key.data[i]);
    return is_capitalised || !strset_has(&job->ordinary, buf_str(&job->key)) ? skill : NULL;
}

static bool is_ordinary(Job *job, const Skill *skill, Str word) {
    if (word.length < SHORTEST_SURE_WORD && is_letter(word.data[word.length - 1]))
        return true;
    for (Str rest = skill->detectors, detector; str_split(&rest, ',', &detector);)
        if (str_skip(&detector, STR("weak:")) && str_equal_any_case(detector, word) && !skill_is_built_in(skill))
            return true;
    return strset_has(&job->ordinary, lower_case(job, word));
}

/* The end of the text is like the end of a line. */
static Str gap_before(const Job *job, size_t index) {
    return job->words.items && index < job->words.count ? job->words.items[index].gap : STR("\n");
}

static bool starts_sentence(const Job *job, size_t index) {
    return !index || !gap_is_within(gap_before(job, index), ",/()\"");
}

static bool is_line_start(const Job *job, size_t index) {
    return !index || str_find_byte(gap_before(job, index), '\n') != NOT_FOUND;
}

static bool has_lower_case(Str text) {
    for (size_t i = 0; i < text.length; i++)
        if (is_lower(text.data[i]))
            return true;
    return false;
}

/* "Go-getter", "Series C" and "Spring 2026" are not. */
static bool may_be_name(Job *job, size_t index) {
    const Word *next = index + 1 < job->words.count ? &job->words.items[index + 1] : NULL;
    int64_t number = 0;
    if (next && str_is(next->gap, "-") && !str_is(next->text, "based"))
        return false;
    if (next && str_is(next->gap, " ") && str_to_int(next->text, &number) && number >= 1900)
        return false;
    return !index || starts_sentence(job, index) || !word_is_in(job, index - 1, &job->not_before_skills);
}

/* A capital tells nothing at the start of a sentence, nor beside other capitals as in a heading. */
static bool is_written_as_name(Job *job, const Skill *skill, size_t index) {
    const Word *word = &job->words.items[index];
    const bool follows = !starts_sentence(job, index), leads = !starts_sentence(job, index + 1);
    if (!is_upper(word->text.data[0]) || (!has_lower_case(skill->name) && has_lower_case(word->text)))
        return false;
    if ((leads && word_is_in(job, index + 1, &job->after_skills)) ||
        (follows && word_is_in(job, index - 1, &job->before_skills)))
        return true;
    if (is_line_start(job, index) && is_line_start(job, index + 1))
        return true;
    const bool in_heading = (follows && index > 1 && !starts_sentence(job, index - 1) && str_is(word->gap, " ") &&
                             is_upper(word[-1].text.data[0])) ||
                            (leads && str_is(word[1].gap, " ") && is_upper(word[1].text.data[0]));
    return !in_heading && (follows || (word->text.length > 1 && !has_lower_case(word->text)));
}

static Mention mention_at(Job *job, size_t first) {
    for (size_t last = MIN(first + LONGEST_SKILL_WORDS, job->words.count) - 1; last > first; last--) {
        const Skill *skill = skill_of_phrase(job, first, last);
        if (skill)
            return (Mention){skill, first, last, true};
    }
    const Str word = job->words.items[first].text;
    const Skill *skill = word_is_in(job, first, &job->too_general) ? NULL : skill_of_word(word);
    if (!skill || !is_ordinary(job, skill, word))
        return (Mention){skill, first, first, true};
    return (Mention){may_be_name(job, first) ? skill : NULL, first, first, is_written_as_name(job, skill, first)};
}

static bool is_conjunction(Str word) {
    return str_equal_any_case(word, STR("and")) || str_equal_any_case(word, STR("or"));
}

static bool are_listed_together(const Job *job, const Mention *a, const Mention *b) {
    const Word *between = &job->words.items[a->last + 1], *second = &job->words.items[b->first];
    if (between == second)
        return str_trim(second->gap).length && gap_is_within(second->gap, ",/&(;|");
    return between + 1 == second && is_conjunction(between->text) && gap_is_within(between->gap, ",\n") &&
           gap_is_within(second->gap, "\n");
}

/* "Python and make decisions" goes on after the word, where an item of a list would stop. */
static bool stands_as_item(Job *job, const Mention *mention) {
    const size_t next = mention->last + 1;
    const Word *words = job->words.items;
    return next == job->words.count || !str_is(words[next].gap, " ") || is_conjunction(words[next].text) ||
           is_upper(words[mention->first].text.data[0]) || word_is_in(job, next, &job->after_skills);
}

static void confirm_by_neighbours(Job *job) {
    Mention *mentions = job->mentions.items;
    for (size_t i = 1; i < job->mentions.count; i++)
        if (mentions[i - 1].sure && are_listed_together(job, &mentions[i - 1], &mentions[i]))
            mentions[i].sure |= stands_as_item(job, &mentions[i]);
    for (size_t i = job->mentions.count; i-- > 1;)
        if (mentions[i].sure && are_listed_together(job, &mentions[i - 1], &mentions[i]))
            mentions[i - 1].sure = true;
}

static void read_ordinary_word(void *context, const TableRow *row) {
    Job *job = context;
    if (!str_is(row->cells[1], "name") && !str_is(row->cells[1], "never"))
        table_die(row, "'counts' must be 'name' or 'never'");
    strset_add(str_is(row->cells[1], "name") ? &job->ordinary : &job->too_general, lower_case(job, row->cells[0]));
}

static void find_mentions(Job *job, Str text) {
    table_read("ordinary-words", "word,counts", read_ordinary_word, job);
    strset_add_list(&job->before_skills, str_of(BEFORE_SKILLS));
    strset_add_list(&job->after_skills, str_of(AFTER_SKILLS));
    strset_add_list(&job->not_before_skills, str_of(NOT_BEFORE_SKILLS));
    split_words(job, text);
    for (size_t index = 0; index < job->words.count;) {
        const Mention mention = mention_at(job, index);
        if (mention.skill)
            VECTOR_PUSH(job->mentions, mention);
        index = mention.last + 1;
    }
    confirm_by_neighbours(job);
}

static Node *sum_of_skills(Query *query, const Job *job, const char *path) {
    StrSet ids = {0};
    Node *sum = NULL;
    VECTOR_EACH(mention, job->mentions)
        if (mention->sure && strset_add_new(&ids, mention->skill->id))
            sum = query_join(query, NODE_SUM, sum, skill_node(query, mention->skill, NULL));
    if (!sum)
        die("%s: the job description names no skill that the vocabulary knows", path);
    if (strset_count(&ids) > SKILL_LIMIT)
        die("%s: the job description names more skills than the limit of %d", path, SKILL_LIMIT);
    strset_free(&ids);
    return sum;
}

static void job_free(Job *job) {
    VECTOR_FREE(job->words);
    VECTOR_FREE(job->mentions);
    strset_free(&job->ordinary);
    strset_free(&job->too_general);
    strset_free(&job->before_skills);
    strset_free(&job->after_skills);
    strset_free(&job->not_before_skills);
    buf_free(&job->key);
}

Node *job_read(Query *query, const char *path) {
    Input *input = input_open(path);
    if (!input)
        die_errno("%s: cannot open", path);
    Buf text = {0};
    Job job = {0};
    add_plain_text(&text, read_text(input));
    input_close(input);
    find_mentions(&job, buf_str(&text));
    Node *sum = sum_of_skills(query, &job, path);
    job_free(&job);
    buf_free(&text);
    return sum;
}
