#include "extract/content/comments.h"

#include "common/base/table.h"

typedef enum { SPAN_CODE, SPAN_COMMENT, SPAN_STRING, SPAN_DOCSTRING } SpanKind;

typedef struct {
    Str open, close; /* without a `close`, it runs to the end of the line */
    SpanKind kind;
    bool starts_line;
} Delimiter;

struct CommentSyntax {
    VECTOR(Delimiter) delimiters; /* the first that fits is taken */
    bool is_special[UINT8_MAX + 1], is_quote[UINT8_MAX + 1];
    bool nests;
};

/* Code up to a line's end, or one whole comment or long string. */
typedef struct {
    SpanKind kind;
    Str text;
} Span;

enum { LANGUAGES, LINE, BLOCK, STRINGS, DOCSTRINGS, QUOTES, NESTED, DIRECTIVES };

enum { LONGEST_COMMENT = 6 * 1024 };

static VECTOR(CommentSyntax *) by_language;
static Arena table_memory;

static void add_delimiters(CommentSyntax *syntax, const TableRow *row, int column, SpanKind kind) {
    const bool in_pairs = column != LINE && column != DIRECTIVES;
    for (Str rest = row->cells[column], open, close = NO_STR; str_split(&rest, ' ', &open);) {
        const bool starts_line = str_skip(&open, STR("^"));
        if (!open.length || (in_pairs && (!str_split(&rest, ' ', &close) || !close.length)))
            table_die(row, "'%.*s' must be delimiters, with one space between them", STR_ARG(row->cells[column]));
        open = table_text_with_spaces(&table_memory, open);
        VECTOR_PUSH(syntax->delimiters, (Delimiter){open, close, kind, starts_line});
        syntax->is_special[(uint8_t)open.data[0]] = true;
    }
}

static void read_syntax(void *context, const TableRow *row) {
    (void)context;
    CommentSyntax *syntax = arena_allocate(&table_memory, 1, sizeof *syntax);
    add_delimiters(syntax, row, DIRECTIVES, SPAN_CODE);
    add_delimiters(syntax, row, BLOCK, SPAN_COMMENT);
    add_delimiters(syntax, row, LINE, SPAN_COMMENT);
    add_delimiters(syntax, row, STRINGS, SPAN_STRING);
    add_delimiters(syntax, row, DOCSTRINGS, SPAN_DOCSTRING);
    for (Str rest = row->cells[QUOTES], quote; str_split(&rest, ' ', &quote) && quote.length;)
        syntax->is_special[(uint8_t)quote.data[0]] = syntax->is_quote[(uint8_t)quote.data[0]] = true;
    syntax->is_special['\n'] = syntax->is_special['\\'] = true;
    syntax->nests = str_is(row->cells[NESTED], "yes");
    for (Str rest = row->cells[LANGUAGES], name; str_split(&rest, ',', &name);) {
        const Language *language = language_named(str_trim(name));
        if (!language)
            table_die(row, "unknown language '%.*s'", STR_ARG(name));
        by_language.items[language->index] = syntax;
    }
}

const CommentSyntax *comment_syntax_of(const Language *language) {
    if (!by_language.count) {
        VECTOR_COVER(by_language, language_count());
        table_read("comment-syntax", "languages,line,block,strings,docstrings,quotes,nested,directives", read_syntax,
                   NULL);
    }
    return language ? by_language.items[language->index] : NULL;
}

/* "$#" and "https://" start no comment. */
static bool may_follow(const Delimiter *delimiter, char before) {
    if (delimiter->starts_line)
        return before == '\n';
    if (delimiter->close.length)
        return true;
    return delimiter->open.data[0] == '#' ? is_space(before) : before != ':';
}

static const Delimiter *delimiter_at(const CommentSyntax *syntax, Str text, size_t at) {
    VECTOR_EACH(delimiter, syntax->delimiters)
        if (delimiter->open.data[0] == text.data[at] && str_starts(str_from(text, at), delimiter->open) &&
            may_follow(delimiter, (char)(at ? text.data[at - 1] : '\n')))
            return delimiter;
    return NULL;
}

/* A quote that the line does not close, such as a Rust lifetime's, is a character like any other. */
static size_t after_quoted(Str text, size_t at) {
    for (size_t i = at + 1; i < text.length && text.data[i] != '\n'; i += text.data[i] == '\\' ? 2 : 1)
        if (text.data[i] == text.data[at])
            return i + 1;
    return at + 1;
}

/* The length of what follows an opener, through its closer; NOT_FOUND if it is never closed. */
static size_t length_through_closer(Str rest, const Delimiter *delimiter, bool nests) {
    size_t end = 0;
    for (size_t depth = 1; depth; depth--) {
        Str inside = str_from(rest, end);
        const size_t length = str_find(inside, delimiter->close);
        if (length == NOT_FOUND)
            return NOT_FOUND;
        inside.length = length;
        for (size_t at; nests && (at = str_find(inside, delimiter->open)) != NOT_FOUND; depth++)
            inside = str_from(inside, at + delimiter->open.length);
        end += length + delimiter->close.length;
    }
    return end;
}

/* Whether a string that opens after `before` starts a statement, rather than being a value in one. */
static bool stands_alone(Str before) {
    if (before.length && is_one_of(before.data[before.length - 1], "rRuU"))
        before.length--;
    bool starts_line = false;
    for (; before.length && is_space(before.data[before.length - 1]); before.length--)
        starts_line |= before.data[before.length - 1] == '\n';
    return !before.length || (starts_line && !is_one_of(before.data[before.length - 1], "([{,=+\\"));
}

static Span delimited_span(const CodeReader *reader, const Delimiter *delimiter) {
    const Str rest = str_from(reader->text, reader->at);
    if (!delimiter->close.length)
        return (Span){delimiter->kind, str_before(rest, '\n')};
    const size_t length = length_through_closer(str_from(rest, delimiter->open.length), delimiter,
                                                reader->syntax->nests && delimiter->kind == SPAN_COMMENT);
    if (length == NOT_FOUND) /* Probably misread, so it must not pass for a comment. */
        return (Span){SPAN_STRING, rest};
    SpanKind kind = delimiter->kind;
    if (kind == SPAN_DOCSTRING)
        kind = stands_alone(str_head(reader->text, reader->at)) ? SPAN_COMMENT : SPAN_STRING;
    return (Span){kind, str_head(rest, delimiter->open.length + length)};
}

static Span span_at(const CodeReader *reader) {
    const CommentSyntax *syntax = reader->syntax;
    const Str text = reader->text, rest = str_from(text, reader->at);
    if (!syntax)
        return (Span){SPAN_CODE, str_head(rest, str_before(rest, '\n').length + 1)};
    for (size_t at = reader->at; at < text.length;) {
        const uint8_t byte = (uint8_t)text.data[at];
        if (!syntax->is_special[byte]) {
            at++;
            continue;
        }
        if (byte == '\n')
            return (Span){SPAN_CODE, str_head(rest, at + 1 - reader->at)};
        const Delimiter *delimiter = delimiter_at(syntax, text, at);
        if (delimiter)
            return at == reader->at ? delimited_span(reader, delimiter)
                                    : (Span){SPAN_CODE, str_head(rest, at - reader->at)};
        const bool escapes = byte == '\\' && at + 1 < text.length && text.data[at + 1] != '\n';
        at = syntax->is_quote[byte] ? after_quoted(text, at) : at + 1 + escapes;
    }
    return (Span){SPAN_CODE, rest};
}

static Span next_span(CodeReader *reader) {
    const Span span = span_at(reader);
    reader->at += span.text.length;
    return span;
}

static bool ends_line(const CodeReader *reader) {
    return reader->at == reader->text.length || reader->text.data[reader->at - 1] == '\n';
}

bool next_code_line(CodeReader *reader, Buf *scratch, Str *line) {
    if (reader->at >= reader->text.length)
        return false;
    Span span = next_span(reader);
    if (span.kind == SPAN_CODE && ends_line(reader)) {
        *line = str_trim(span.text);
        return true;
    }
    for (buf_clear(scratch);; span = next_span(reader)) {
        buf_add(scratch, span.kind == SPAN_CODE ? span.text : span.kind == SPAN_STRING ? STR("\"\"") : STR(" "));
        if (ends_line(reader))
            break;
    }
    *line = str_trim(buf_str(scratch));
    return true;
}

void skip_code_to(CodeReader *reader, size_t position) {
    while (reader->at < MIN(position, reader->text.length))
        next_span(reader);
}

void add_code_lines(Buf *out, const CommentSyntax *syntax, Str text) {
    CodeReader reader = {syntax, text};
    Buf scratch = {0};
    for (Str line; next_code_line(&reader, &scratch, &line);) {
        buf_add(out, line);
        buf_add_byte(out, '\n');
    }
    buf_free(&scratch);
}

bool is_plainly_code(const CommentSyntax *syntax, Str line) {
    line = str_trim(line);
    if (!line.length || is_one_of(line.data[0], "*>"))
        return false;
    /* Prose ends in a comma or a bracket too, but seldom has a call or a quoted value before it. */
    const char last = line.data[line.length - 1];
    bool has_call = false, has_assignment = false;
    for (size_t i = 0; i < line.length; i++) {
        if (syntax->is_special[(uint8_t)line.data[i]] && delimiter_at(syntax, line, i))
            return false;
        has_call |= i && line.data[i] == '(' && is_alphanumeric(line.data[i - 1]);
        has_assignment |= i && line.data[i] == '=' && is_one_of(line.data[i - 1], " :");
    }
    return is_one_of(last, ";{}([") || (has_call && has_assignment) ||
           ((has_call || has_assignment) && is_one_of(last, "),:"));
}

/* Makes `pending` start with a byte that counts, and says whether there is one. Spacing counts inside a string. */
static bool refill(CodeReader *reader, Span *pending) {
    for (;; *pending = next_span(reader)) {
        if (pending->kind == SPAN_CODE)
            pending->text = str_trim(pending->text);
        if (pending->text.length && pending->kind != SPAN_COMMENT)
            return true;
        if (reader->at >= reader->text.length)
            return false;
    }
}

static bool is_same_code_from(const CommentSyntax *syntax, Str a, Str b, size_t start, size_t same_end) {
    CodeReader readers[] = {{syntax, a, start}, {syntax, b, start}};
    Span left = {0}, right = {0};
    for (;;) {
        const size_t rest = a.length - readers[0].at;
        if (!left.text.length && !right.text.length && rest <= same_end && rest == b.length - readers[1].at)
            return true;
        const bool has_left = refill(&readers[0], &left), has_right = refill(&readers[1], &right);
        if (!has_left || !has_right)
            return has_left == has_right;
        const size_t same = str_common_start(left.text, right.text);
        if (!same)
            return false;
        left.text = str_from(left.text, same);
        right.text = str_from(right.text, same);
    }
}

/* Judged by the delimiter that comes next. A docstring that follows a colon is only just opening. */
static bool may_start_inside_comment(const CommentSyntax *syntax, Str rest) {
    rest = str_head(rest, LONGEST_COMMENT);
    VECTOR_EACH(delimiter, syntax->delimiters) {
        const bool spans_lines = delimiter->close.length && delimiter->kind != SPAN_STRING;
        const size_t end = spans_lines ? str_find(rest, delimiter->close) : NOT_FOUND;
        if (end == NOT_FOUND)
            continue;
        Str before = str_head(rest, end);
        str_drop(&before, STR("r"));
        if (delimiter->kind == SPAN_DOCSTRING ? !str_ends(str_trim(before), STR(":"))
                                              : !str_contains(before, delimiter->open))
            return true;
    }
    return false;
}

bool have_same_code(const CommentSyntax *syntax, Str a, Str b, size_t same_start, size_t same_end) {
    /* Most changes fail this test, which reads only a little. */
    if (!is_same_code_from(syntax, a, b, same_start, same_end) &&
        !may_start_inside_comment(syntax, str_from(a, same_start)))
        return false;
    size_t start = 0;
    for (CodeReader shared = {syntax, a}; shared.at < same_start; next_span(&shared))
        start = shared.at;
    return is_same_code_from(syntax, a, b, start, same_end);
}
