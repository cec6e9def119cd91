#include "extract/content/imports.h"

#include "common/base/table.h"

enum {
    CODE_LINES_AFTER_IMPORTS = 25,
    TOP_BYTES = 16 * 1024,
    LONGEST_LINE = 400,
    LONGEST_NAME = 120,
    NAMES_PER_FILE = 200
};

typedef enum { FIND_WORD, FIND_QUOTED, FIND_CALL, FIND_GO, FINDER_COUNT } Finder;
static const char *const FINDER_NAMES[FINDER_COUNT] = {"word", "quoted", "call", "go"};

typedef struct {
    Str ecosystem, start, skip, then, unless;
    Finder finder;
    int64_t depth;
} Form;

struct ImportSyntax {
    VECTOR(Form) forms;
};

static StrSet syntax_names;
static VECTOR(ImportSyntax) syntaxes;
static Arena table_text;
static Buf scratch;

static Str with_final_space(Str cell) {
    if (!str_drop(&cell, STR("\\s")))
        return cell;
    buf_set(&scratch, cell);
    buf_add_byte(&scratch, ' ');
    return str_copy(&table_text, buf_str(&scratch));
}

static void read_form(void *context, const TableRow *row) {
    (void)context;
    Form form = {row->cells[1], with_final_space(row->cells[2]), row->cells[5], with_final_space(row->cells[6]),
                 row->cells[7]};
    while (form.finder < FINDER_COUNT && !str_is(row->cells[3], FINDER_NAMES[form.finder]))
        form.finder++;
    if (form.finder == FINDER_COUNT || !str_to_int(row->cells[4], &form.depth))
        table_die(row, "the row needs a known finder and a depth");
    const uint32_t id = strset_add(&syntax_names, row->cells[0]);
    VECTOR_COVER(syntaxes, id);
    VECTOR_PUSH(syntaxes.items[id].forms, form);
}

const ImportSyntax *import_syntax_of(const Language *language) {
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
    if (!str_skip(&text, STR("\"")))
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
    if (at == NOT_FOUND || (at && (is_alphanumeric(line.data[at - 1]) || line.data[at - 1] == '_')))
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

static bool is_comment(Str line) {
    return line.data[0] == '*' || line.data[0] == '#' || str_starts(line, STR("//")) || str_starts(line, STR("/*")) ||
           str_starts(line, STR("--"));
}

static Str name_in(const Form *form, Str line) {
    if (form->finder == FIND_GO)
        return go_path(line);
    if (form->finder == FIND_CALL)
        return is_comment(line) ? NO_STR : quoted_argument(line, form->start);
    if (!str_skip(&line, form->start))
        return NO_STR;
    return form->finder == FIND_WORD ? next_word(line, form->skip) : next_quoted(line);
}

/* Prose in a comment or a string can start with "import" or "use" too, but goes on with more words. */
static bool reads_as_prose(const Form *form, Str line, Str name) {
    Str after = str_from(line, (size_t)(name.data - line.data) + name.length);
    if (form->finder != FIND_WORD || !str_skip(&after, STR(" ")) || !after.length || !is_lower(after.data[0]))
        return false;
    const Str word = leading_name(after);
    return !str_is(word, "as") && !str_is(word, "import") && !str_is(word, "cimport") && !str_is(word, "hiding") &&
           !str_is(word, "qualified") && !str_is(word, "qw") && line.data[0] != '#';
}

static bool read_line(const ImportSyntax *syntax, Str line, StrSet *found) {
    if (!line.length || line.length > LONGEST_LINE)
        return false;
    VECTOR_EACH(form, syntax->forms) {
        if (form->finder <= FIND_QUOTED && form->start.length && form->start.data[0] != line.data[0])
            continue;
        const Str name = name_in(form, line);
        if (!name.length || (form->then.length && !str_contains(line, form->then)) ||
            (form->unless.length && str_contains(line, form->unless)) || reads_as_prose(form, line, name))
            continue;
        add_package(found, form->ecosystem, first_parts(name, form->depth));
        return true;
    }
    return false;
}

void find_import_in_line(const ImportSyntax *syntax, Str line, StrSet *found) {
    read_line(syntax, str_trim(line), found);
}

static bool toggles_long_string(Str line) {
    const size_t first = str_find(line, STR("\"\"\""));
    return first != NOT_FOUND && !str_contains(str_from(line, first + 3), STR("\"\"\""));
}

size_t find_imports_at_top(const ImportSyntax *syntax, Str content, StrSet *found) {
    Str rest = content;
    bool in_long_string = false;
    size_t code_lines = 0;
    for (Str line; code_lines < CODE_LINES_AFTER_IMPORTS && content.length - rest.length < TOP_BYTES &&
                   str_split(&rest, '\n', &line);) {
        line = str_trim(line);
        if (!line.length)
            continue;
        if ((in_long_string || line.data[0] == '"' || str_starts(line, STR("r\""))) && toggles_long_string(line))
            in_long_string = !in_long_string;
        else if (!in_long_string && read_line(syntax, line, found))
            code_lines = 0;
        else
            code_lines += !in_long_string && !is_comment(line);
    }
    return content.length - rest.length;
}
