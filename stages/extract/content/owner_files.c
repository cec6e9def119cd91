#include "extract/content/owner_files.h"

#include "common/base/glob.h"
#include "common/base/json_writer.h"
#include "common/base/table.h"
#include "common/record/report.h"
#include "common/vocab/web_address.h"
#include "extract/content/owner_lines.h"

/* The files of subfolders may take only half of the room, so that some is left for the project's main list. */
enum { MOST_ENTRIES = 20000, MOST_ENTRIES_OF_FOLDERS = 10000, LONGEST_LINE = 4000, LONGEST_PATH = 500 };
enum { MOST_PLAIN_WORDS = 6, DEEPEST_HEADING = 9 };

typedef struct {
    OwnerFiles *files;
    Str path;
    Buf entry;
    Str line; /* the one at hand, in a text */
} Reading;

typedef void (*SyntaxReader)(Reading *reading, Str content);

static bool is_linked_to_github(Str line, Str login) {
    const Str host = STR("github.com/");
    for (size_t at; login.length && (at = str_find(line, host)) != NOT_FOUND;) {
        line = str_from(line, at + host.length);
        if (str_equal_any_case(str_head(line, login.length), login))
            return true;
    }
    return false;
}

static void add_owner(Reading *reading, const Identity *person, bool is_former) {
    if (identity_is_empty(person))
        return;
    const bool is_in_folder = str_find_byte(reading->path, '/') != NOT_FOUND;
    if (strset_count(&reading->files->entries) >= (is_in_folder ? MOST_ENTRIES_OF_FOLDERS : MOST_ENTRIES)) {
        count_other("surplus_owners", 1);
        return;
    }
    Buf *entry = &reading->entry;
    buf_clear(entry);
    json_open_object(entry, NULL);
    json_write_str(entry, "path", reading->path);
    identity_write_members(entry, person);
    json_put_flag(entry, "on_github", is_linked_to_github(reading->line, person->login));
    json_put_flag(entry, "former", is_former);
    json_close_object(entry);
    strset_add(&reading->files->entries, buf_str(entry));
}

static bool next_line(Str *content, Str *line) {
    if (!str_split(content, '\n', line))
        return false;
    *line = line->length > LONGEST_LINE ? NO_STR : str_trim(*line);
    return true;
}

static bool next_word(Str *rest, Str *word) {
    static const char GAPS[] = " \t,=[]<>\"'";
    while (rest->length && is_one_of(rest->data[0], GAPS))
        *rest = str_from(*rest, 1);
    size_t length = 0;
    while (length < rest->length && !is_one_of(rest->data[length], GAPS))
        length++;
    *word = str_head(*rest, length);
    *rest = str_from(*rest, length);
    return length > 0;
}

static void read_rules(Reading *reading, Str content) {
    for (Str line, path; next_line(&content, &line);) {
        Str rest = str_before(line, '#');
        next_word(&rest, &path);
        for (Str word; next_word(&rest, &word);) {
            const Identity person = owner_of_word(word);
            add_owner(reading, &person, false);
        }
    }
}

/* A bare word is a login only as a whole item of a YAML list. */
static void read_list(Reading *reading, Str content) {
    Str key = NO_STR;
    for (Str line; next_line(&content, &line);) {
        Str rest = str_trim(str_before(line, '#'));
        const bool is_item = str_skip(&rest, STR("- "));
        const Str before_colon = str_before(rest, ':');
        const bool has_key = !is_item && before_colon.length < rest.length;
        if (has_key) {
            key = before_colon;
            rest = str_from(rest, before_colon.length + 1);
        }
        rest = str_trim(rest);
        const bool has_bare_logins =
            is_item ? str_find_byte(rest, ' ') == NOT_FOUND : has_key && str_starts(rest, STR("["));
        for (Str word; !is_key_of_other_list(key) && next_word(&rest, &word);) {
            const Identity person =
                has_bare_logins && is_personal_login(word) ? (Identity){.login = word} : owner_of_word(word);
            add_owner(reading, &person, text_says_former(key));
        }
    }
}

static size_t leading_count(Str line, char c) {
    size_t count = 0;
    while (count < line.length && line.data[count] == c)
        count++;
    return count;
}

/* From 1, for the highest; 0 if the line is no heading. */
static size_t heading_level(const OwnerLine *found, Str line, Str next) {
    static const char UNDERLINES[] = "=-~^";
    if (found->has_contact)
        return 0;
    if (leading_count(line, '#'))
        return MIN(leading_count(line, '#'), (size_t)DEEPEST_HEADING);
    for (size_t i = 0; UNDERLINES[i]; i++)
        if (line.length && next.length > 2 && leading_count(next, UNDERLINES[i]) == next.length)
            return i + 1;
    const bool is_item = str_starts(line, STR("- ")) || str_starts(line, STR("* ")) || str_starts(line, STR("|"));
    const bool is_short_title = found->says_former && !is_item && found->plain_words <= MOST_PLAIN_WORDS;
    return is_short_title || (!is_item && str_ends(line, STR(":"))) ? DEEPEST_HEADING : 0;
}

static void read_text(Reading *reading, Str content) {
    OwnerLine found = {0};
    size_t former_level = 0; /* of the heading that has begun a list of former maintainers */
    for (Str line; next_line(&content, &line);) {
        reading->line = line;
        read_owner_line(&found, line);
        const size_t level = heading_level(&found, line, str_trim(str_before(content, '\n')));
        if (level && (!former_level || level <= former_level))
            former_level = found.says_former ? level : 0;
        const bool is_comment_or_command =
            str_starts(line, STR("#")) || str_starts(line, STR("$ ")) || str_starts(line, STR("<!--"));
        if (level || is_comment_or_command || found.plain_words > MOST_PLAIN_WORDS)
            continue;
        VECTOR_EACH(person, found.people)
            add_owner(reading, person, former_level || found.says_former);
    }
    VECTOR_FREE(found.people);
}

static const struct {
    const char *name;
    SyntaxReader read;
} SYNTAXES[] = {{"none", NULL}, {"rules", read_rules}, {"list", read_list}, {"text", read_text}};

typedef struct {
    Str pattern;
    SyntaxReader read;
} UsualPath;

static struct {
    VECTOR(UsualPath) paths;
    StrSet file_names; /* which spares nearly every path the patterns */
    Buf path;
} known;

static void load_row(void *context, const TableRow *row) {
    (void)context;
    size_t syntax = 0;
    while (syntax < COUNT_OF(SYNTAXES) && !str_is(row->cells[0], SYNTAXES[syntax].name))
        syntax++;
    if (syntax == COUNT_OF(SYNTAXES))
        table_die(row, "unknown syntax '%.*s'", STR_ARG(row->cells[0]));
    for (Str rest = row->cells[1], pattern; str_split(&rest, ',', &pattern);) {
        VECTOR_PUSH(known.paths, (UsualPath){pattern, SYNTAXES[syntax].read});
        strset_add(&known.file_names, str_after_last(pattern, '/'));
    }
}

static SyntaxReader reader_for(Str path) {
    if (!known.paths.count)
        table_read("owner-files", "syntax,patterns", load_row, NULL);
    buf_clear(&known.path);
    buf_add_lower(&known.path, path);
    if (path.length > LONGEST_PATH || !strset_has(&known.file_names, str_after_last(buf_str(&known.path), '/')))
        return NULL;
    VECTOR_EACH(usual, known.paths)
        if (glob_match(usual->pattern, buf_str(&known.path)))
            return usual->read;
    return NULL;
}

bool is_owner_file(Str path) { return reader_for(path) != NULL; }

void owner_files_read(OwnerFiles *files, Str path, Str content) {
    const SyntaxReader read = reader_for(path);
    Reading reading = {files, path};
    if (read)
        read(&reading, content);
    buf_free(&reading.entry);
}

void owner_files_write(Buf *record, OwnerFiles *files) {
    const size_t mark = json_open_array(record, "owners");
    VECTOR_EACH(entry, files->entries.strings)
        json_write_source(record, NULL, *entry);
    json_close_or_drop(record, mark);
    strset_free(&files->entries);
}
