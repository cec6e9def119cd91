#include "ask/diff.h"

#include "common/base/diagnostics.h"
#include "common/base/input.h"

typedef struct {
    Arena *arena;
    Diff diff;
    Str named;                  /* by the line "diff --git", which stands if no later line names the file */
    Str before;                 /* by the line "---" */
    bool has_prefixes;          /* such as a/ and b/ */
    int64_t old_left, new_left; /* lines of the hunk, which may look like headers */
    Buf plain;
} DiffReader;

static char unescaped(Str *rest) {
    static const char LETTERS[] = "abtnvfr";
    int value = 0;
    size_t digits = 0;
    for (; digits < MIN(rest->length, (size_t)3) && is_digit(rest->data[digits]); digits++)
        value = value * 8 + rest->data[digits] - '0';
    const char first = rest->data[0];
    *rest = str_from(*rest, MAX(digits, (size_t)1));
    return (char)(digits ? value : is_one_of(first, LETTERS) ? '\a' + (strchr(LETTERS, first) - LETTERS) : first);
}

/* Git quotes a name with unusual bytes as C does, and diff puts a time after a tab. */
static Str read_name(DiffReader *reader, Str text) {
    if (!str_skip(&text, STR("\"")))
        return str_copy(reader->arena, str_before(text, '\t'));
    Buf name = {0};
    while (text.length && text.data[0] != '"') {
        const char byte = text.data[0];
        text = str_from(text, 1);
        buf_add_byte(&name, (char)(byte == '\\' && text.length ? unescaped(&text) : byte));
    }
    const Str copy = str_copy(reader->arena, buf_str(&name));
    buf_free(&name);
    return copy;
}

static bool has_prefix(Str name) { return name.length > 2 && name.data[1] == '/'; }

static void add_path(DiffReader *reader, Str path) {
    if (path.length)
        VECTOR_PUSH(reader->diff.paths, path);
    reader->named = reader->before = NO_STR;
}

/* "a/NAME b/NAME", where the name may hold spaces, and so is half of the text. */
static void read_git_header(DiffReader *reader, Str names) {
    add_path(reader, reader->named);
    const Str first = read_name(reader, str_head(names, names.length / 2)),
              second = read_name(reader, str_from(names, names.length / 2 + 1));
    reader->has_prefixes = has_prefix(first) && !str_equal(first, second);
    reader->named = str_from(first, reader->has_prefixes ? 2 : 0);
}

static void read_names(DiffReader *reader, Str before, Str after) {
    const bool is_new = str_is(before, "/dev/null");
    const Str name = is_new ? after : before;
    const bool is_prefixed =
        reader->named.length ? reader->has_prefixes : str_starts(name, is_new ? STR("b/") : STR("a/"));
    add_path(reader, str_from(name, is_prefixed ? 2 : 0));
}

/* "-12,3" or "+12" */
static int64_t lines_of_range(Str range) {
    int64_t count = 1;
    str_to_int(str_from(range, str_before(range, ',').length + 1), &count);
    return count;
}

static bool skip_hunk_line(DiffReader *reader, Str line) {
    const char mark = (char)(line.length ? line.data[0] : ' ');
    if ((reader->old_left <= 0 && reader->new_left <= 0) || !is_one_of(mark, " +-\\"))
        return false;
    reader->old_left -= mark == ' ' || mark == '-';
    reader->new_left -= mark == ' ' || mark == '+';
    return true;
}

static void read_line(DiffReader *reader, Str line) {
    if (skip_hunk_line(reader, line))
        return;
    reader->old_left = reader->new_left = 0;
    if (str_skip(&line, STR("diff --git "))) {
        read_git_header(reader, line);
    } else if (str_skip(&line, STR("rename from "))) {
        reader->named = read_name(reader, line);
    } else if (str_skip(&line, STR("--- "))) {
        reader->before = read_name(reader, line);
    } else if (reader->before.length && str_skip(&line, STR("+++ "))) {
        read_names(reader, reader->before, read_name(reader, line));
    } else if (str_skip(&line, STR("@@ "))) {
        reader->old_left = lines_of_range(str_before(line, ' '));
        reader->new_left = lines_of_range(str_before(str_from(line, str_before(line, ' ').length + 1), ' '));
    } else if (str_skip(&line, STR("Author:")) || str_skip(&line, STR("From:"))) {
        reader->diff.author = str_or(reader->diff.author, str_copy(reader->arena, str_trim(line)));
    }
}

/* As `git diff --color` leaves them. */
static Str without_colours(Buf *plain, Str line) {
    buf_clear(plain);
    for (Str piece; str_split(&line, '\x1b', &piece); line = str_from(line, str_before(line, 'm').length + 1))
        buf_add(plain, piece);
    return buf_str(plain);
}

Diff diff_read(Arena *arena, const char *path) {
    DiffReader reader = {arena};
    Input *input = input_open(path);
    if (!input)
        die_errno("%s: cannot open", path);
    bool has_text = false;
    for (Str line; input_line(input, &line) != LINE_NONE;) {
        str_drop(&line, STR("\r"));
        has_text |= str_trim(line).length > 0;
        read_line(&reader, without_colours(&reader.plain, line));
    }
    add_path(&reader, reader.named);
    if (input_error(input))
        die("%s: %s", input_name(input), input_error(input));
    if (has_text && !reader.diff.paths.count)
        die("%s: this is not a diff: no line names a changed file", input_name(input));
    input_close(input);
    buf_free(&reader.plain);
    str_list_sort_unique(&reader.diff.paths);
    return reader.diff;
}
