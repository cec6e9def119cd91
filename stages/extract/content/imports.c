#include "extract/content/imports.h"

#include "common/base/table.h"
#include "extract/content/comments.h"

enum {
    CODE_LINES_AFTER_IMPORTS = 25,
    TOP_BYTES = 16 * 1024,
    LINES_SEARCHED = 400,
    LONGEST_LINE = 400,
    LONGEST_STATEMENT = 4000,
    LONGEST_NAME = 120,
    NAMES_PER_FILE = 200
};

typedef enum { FIND_WORD, FIND_LIST, FIND_MEMBERS, FIND_QUOTED, FIND_CALL, FIND_GO, FIND_END, FINDER_COUNT } Finder;
static const char *const FINDER_NAMES[FINDER_COUNT] = {"word", "list", "members", "quoted", "call", "go", "end"};

typedef enum { LINE_OTHER, LINE_IMPORT, LINE_ENDS_IMPORTS } LineKind;

typedef struct {
    Str ecosystem, start, skip, then, unless;
    Finder finder;
    int64_t depth;
} Form;

typedef struct {
    VECTOR(Form) forms;
} ImportSyntax;

typedef struct {
    const ImportSyntax *syntax;
    CodeReader code;
    StrSet *found;
} ImportReader;

static StrSet syntax_names;
static VECTOR(ImportSyntax) syntaxes;
static Arena table_text;
static Buf scratch, line_text, statement, member_name;

static void read_form(void *context, const TableRow *row) {
    (void)context;
    Form form = {row->cells[1], table_text_with_spaces(&table_text, row->cells[2]), row->cells[5],
                 table_text_with_spaces(&table_text, row->cells[6]), row->cells[7]};
    while (form.finder < FINDER_COUNT && !str_is(row->cells[3], FINDER_NAMES[form.finder]))
        form.finder++;
    if (form.finder == FINDER_COUNT || !str_to_int(row->cells[4], &form.depth))
        table_die(row, "the row needs a known finder and a depth");
    const uint32_t id = strset_add(&syntax_names, row->cells[0]);
    VECTOR_COVER(syntaxes, id);
    VECTOR_PUSH(syntaxes.items[id].forms, form);
}

static const ImportSyntax *import_syntax_of(const Language *language) {
    if (!syntaxes.count)
        table_read("import-syntax", "syntax,ecosystem,start,finder,depth,skip,then,unless", read_form, NULL);
    const uint32_t id = language ? strset_find(&syntax_names, language->import_syntax) : NO_ID;
    return id == NO_ID ? NULL : &syntaxes.items[id];
}

static bool is_separator(char c) { return c == '.' || c == '/' || c == ':' || c == '\\'; }

static bool is_name_character(char c) {
    return is_alphanumeric(c) || is_separator(c) || c == '_' || c == '-' || c == '@' || c == '+';
}

static Str leading_name(Str text) {
    size_t length = 0;
    while (length < text.length && is_name_character(text.data[length]))
        length++;
    return str_head(text, length);
}

void add_package(StrSet *found, Str ecosystem, Str name) {
    if (!name.length || name.length > LONGEST_NAME || leading_name(name).length != name.length ||
        strset_count(found) >= NAMES_PER_FILE)
        return;
    if (!is_alphanumeric(name.data[0]) && !(name.data[0] == '@' && name.length > 1 && is_alphanumeric(name.data[1])))
        return;
    buf_set(&scratch, ecosystem);
    buf_add_byte(&scratch, ':');
    buf_add(&scratch, name);
    strset_add(found, buf_str(&scratch));
}

static Str first_parts(Str name, int64_t depth) {
    size_t length = 0;
    while (length < name.length &&
           !(is_separator(name.data[length]) && length && !is_separator(name.data[length - 1]) && --depth == 0))
        length++;
    while (length && is_separator(name.data[length - 1]))
        length--;
    return str_head(name, length);
}

static Str next_word(Str text, Str skipped) {
    text = str_trim(text);
    for (Str word; str_split(&skipped, ',', &word);)
        if (str_equal(str_before(text, ' '), word))
            text = str_trim(str_from(text, word.length));
    if (!str_skip(&text, STR("\"")) && !str_skip(&text, STR("::")))
        str_skip(&text, STR("\\"));
    return leading_name(text);
}

static Str next_quoted(Str text) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] != '"' && text.data[i] != '\'' && text.data[i] != '<')
            continue;
        const Str rest = str_from(text, i + 1), name = leading_name(rest);
        return name.length < rest.length && is_one_of(rest.data[name.length], "\"'>") ? name : NO_STR;
    }
    return NO_STR;
}

static Str quoted_argument(Str line, Str function) {
    const size_t at = str_find(line, function);
    if (at == NOT_FOUND ||
        (at && is_letter(function.data[0]) && (is_alphanumeric(line.data[at - 1]) || line.data[at - 1] == '_')))
        return NO_STR;
    Str rest = str_trim(str_from(line, at + function.length));
    str_skip(&rest, STR("("));
    return rest.length && is_one_of(rest.data[0], "\"'") ? next_quoted(rest) : NO_STR;
}

/* Elsewhere in Go, a line that ends in a string has an operator or a keyword before it. */
static Str go_path(Str line) {
    if (line.data[line.length - 1] != '"' || str_starts(line, STR("return ")))
        return NO_STR;
    const Str rest = str_trim(str_from(line, leading_name(line).length));
    const Str path = str_starts(rest, STR("\"")) ? next_quoted(rest) : NO_STR;
    return path.length + 2 == rest.length && str_find_byte(leading_name(line), ':') == NOT_FOUND ? path : NO_STR;
}

static Str name_in(const Form *form, Str line) {
    if (form->finder == FIND_GO)
        return go_path(line);
    if (form->finder == FIND_CALL)
        return quoted_argument(line, form->start);
    line = str_from(line, form->start.length);
    return form->finder == FIND_QUOTED ? next_quoted(line) : next_word(line, form->skip);
}

/* Prose in a here-document or a template can start with "import" or "use" too, but goes on with more words. */
static bool reads_as_prose(Str line, Str name) {
    Str after = str_from(line, (size_t)(name.data - line.data) + name.length);
    if (!str_skip(&after, STR(" ")) || !after.length || !is_lower(after.data[0]))
        return false;
    const Str word = leading_name(after);
    return !str_is(word, "as") && !str_is(word, "import") && !str_is(word, "cimport") && !str_is(word, "hiding") &&
           !str_is(word, "qualified") && !str_is(word, "qw") && line.data[0] != '#';
}

static int nesting_of(char c) { return is_one_of(c, "({[") - is_one_of(c, ")}]"); }

/* Moves the text up to the next comma outside brackets to `item`. */
static bool take_item(Str *rest, Str *item) {
    size_t length = 0;
    for (int depth = 0; length < rest->length && (depth > 0 || rest->data[length] != ','); length++)
        depth += nesting_of(rest->data[length]);
    *item = str_trim(str_head(*rest, length));
    *rest = str_from(*rest, length + 1);
    return length > 0;
}

/* "a, b as c", or all of it in braces. After "a: x", as Julia has it, come members of the one package. */
static void add_list(const Form *form, Str list, StrSet *found) {
    list = str_trim(list);
    str_skip(&list, STR("{"));
    for (Str item; take_item(&list, &item);) {
        const Str name = next_word(item, form->skip);
        const bool members_follow = !str_contains(name, STR("::")) && str_find_byte(name, ':') != NOT_FOUND;
        if (!name.length || (!members_follow && reads_as_prose(item, name)))
            return;
        add_package(found, form->ecosystem, first_parts(members_follow ? str_before(name, ':') : name, form->depth));
        if (members_follow)
            return;
    }
}

static void add_members(const Form *form, Str line, StrSet *found) {
    const Str parent = name_in(form, line);
    Str list = str_trim(str_from(line, str_find(line, form->then) + form->then.length));
    str_skip(&list, STR("("));
    for (Str item; take_item(&list, &item) && leading_name(item).length;) {
        buf_clear(&member_name);
        buf_format(&member_name, "%.*s.%.*s", STR_ARG(parent), STR_ARG(leading_name(item)));
        add_package(found, form->ecosystem, first_parts(buf_str(&member_name), form->depth));
    }
}

static bool is_unfinished(Str text) {
    int depth = 0;
    for (size_t i = 0; i < text.length; i++)
        depth += nesting_of(text.data[i]);
    return depth > 0 || str_ends(text, STR(",")) || str_ends(text, STR("\\"));
}

/* The line, with those that continue it. */
static Str whole_statement(ImportReader *reader, Str line) {
    if (!is_unfinished(line))
        return line;
    buf_set(&statement, line);
    Buf next_text = {0};
    while (statement.length < LONGEST_STATEMENT && is_unfinished(buf_str(&statement)) &&
           next_code_line(&reader->code, &next_text, &line)) {
        statement.length -= str_ends(buf_str(&statement), STR("\\"));
        if (line.length)
            buf_add_byte(&statement, ' ');
        buf_add(&statement, line);
    }
    buf_free(&next_text);
    return buf_str(&statement);
}

static bool may_hold(const Form *form, Str line) {
    if (form->finder != FIND_CALL && form->start.length &&
        (form->start.data[0] != line.data[0] || !str_starts(line, form->start)))
        return false;
    return (!form->then.length || str_contains(line, form->then)) &&
           !(form->unless.length && str_contains(line, form->unless));
}

static bool read_form_in(ImportReader *reader, const Form *form, Str line) {
    if (form->finder == FIND_LIST) {
        add_list(form, str_before(str_from(whole_statement(reader, line), form->start.length), ';'), reader->found);
        return true;
    }
    if (form->finder == FIND_MEMBERS) {
        add_members(form, whole_statement(reader, line), reader->found);
        return true;
    }
    const Str name = name_in(form, line);
    if (!name.length || (form->finder == FIND_WORD && reads_as_prose(line, name)))
        return false;
    add_package(reader->found, form->ecosystem, first_parts(name, form->depth));
    return true;
}

static LineKind read_statement(ImportReader *reader, Str text) {
    VECTOR_EACH(form, reader->syntax->forms) {
        if (!may_hold(form, text))
            continue;
        if (form->finder == FIND_END)
            return LINE_ENDS_IMPORTS;
        if (read_form_in(reader, form, text))
            return LINE_IMPORT;
    }
    return LINE_OTHER;
}

/* Other statements may follow an import on its line. */
static LineKind read_line(ImportReader *reader, Str line) {
    LineKind first = LINE_OTHER;
    while (line.length && line.length <= LONGEST_LINE) {
        const Str text = str_head(line, str_before(line, ';').length + 1);
        const LineKind kind = read_statement(reader, text);
        if (kind != LINE_IMPORT)
            return first ? first : kind;
        first = kind;
        line = str_trim(str_from(line, text.length));
    }
    return first;
}

size_t find_imports_at_top(const Language *language, Str content, StrSet *found) {
    ImportReader reader = {import_syntax_of(language), {comment_syntax_of(language), content}, found};
    size_t code_lines = 0;
    for (Str line; reader.syntax && code_lines < CODE_LINES_AFTER_IMPORTS && reader.code.at < TOP_BYTES &&
                   next_code_line(&reader.code, &line_text, &line);) {
        const LineKind kind = read_line(&reader, line);
        if (kind == LINE_ENDS_IMPORTS)
            break;
        code_lines = kind == LINE_IMPORT ? 0 : code_lines + (line.length && line.data[0] != '#');
    }
    return reader.code.at;
}

static bool resembles(const Form *form, Str line) {
    if (form->finder == FIND_GO)
        return line.data[0] != '/' && str_find_byte(line, '"') != NOT_FOUND &&
               go_path(str_trim(str_head(line, str_find(line, STR(" //"))))).length > 0;
    if (form->finder == FIND_CALL)
        return str_contains(line, form->start);
    return form->finder != FIND_END && may_hold(form, line);
}

/* Judged out of context, which spares most changes a reading of the file from its start. */
static bool may_be_import(const ImportSyntax *syntax, Str line) {
    if (!line.length || line.length > LONGEST_LINE)
        return false;
    VECTOR_EACH(form, syntax->forms)
        if (resembles(form, line))
            return true;
    return false;
}

static bool has_end_of_imports(const ImportSyntax *syntax) {
    VECTOR_EACH(form, syntax->forms)
        if (form->finder == FIND_END)
            return true;
    return false;
}

/* Moves to `position`. False if no import can stand there or later. */
static bool advance_to(ImportReader *reader, size_t position) {
    if (!has_end_of_imports(reader->syntax))
        skip_code_to(&reader->code, position);
    for (Str line; reader->code.at < position && next_code_line(&reader->code, &line_text, &line);)
        VECTOR_EACH(form, reader->syntax->forms)
            if (form->finder == FIND_END && line.length && may_hold(form, line))
                return false;
    return true;
}

void find_imports_in_lines(const Language *language, Str content, const StrList *lines, StrSet *found) {
    ImportReader reader = {import_syntax_of(language), {comment_syntax_of(language), content}, found};
    const size_t reach = reader.syntax && has_end_of_imports(reader.syntax) ? TOP_BYTES : content.length;
    for (size_t i = 0; reader.syntax && i < MIN(lines->count, (size_t)LINES_SEARCHED); i++) {
        Str line = lines->items[i];
        const size_t position = (size_t)(line.data - content.data);
        if (position > reach)
            return;
        if (!may_be_import(reader.syntax, str_trim(line)))
            continue;
        if (!advance_to(&reader, position))
            return;
        if (reader.code.at == position && next_code_line(&reader.code, &line_text, &line))
            read_line(&reader, line);
    }
}
