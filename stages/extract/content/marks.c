#include "extract/content/marks.h"

#include "common/base/table.h"
#include "extract/content/imports.h"
#include "extract/content/keyed_line.h"

enum { LINES_BETWEEN_VERSION_AND_KIND = 30 };

typedef enum { FIND_VALUE, FIND_RESOURCE, FIND_TASK, FIND_QUOTED, FIND_MODULE, FIND_NONE, FINDER_COUNT } Finder;
static const char *const FINDER_NAMES[FINDER_COUNT] = {"value", "resource", "task", "quoted", "module", "none"};

typedef struct {
    Str format, ecosystem, start, then;
    Finder finder;
    StrSet skipped;
} PartRule;

/* One pass over a file, for one format. */
typedef struct {
    Str rest;           /* the lines to come */
    Str kind_before;    /* a `kind` that came before this document's `apiVersion` */
    size_t item_column; /* of the keys of a list's item that has no name yet; else NOT_FOUND */
    size_t task_column; /* deeper lines are the present task's arguments */
    Buf name;           /* of the part that the last line began */
} Pass;

static VECTOR(PartRule) rules;
static Arena table_text;

static void read_rule(void *context, const TableRow *row) {
    (void)context;
    PartRule rule = {row->cells[0], row->cells[1], table_text_with_spaces(&table_text, row->cells[2]), row->cells[4]};
    while (rule.finder < FINDER_COUNT && !str_is(row->cells[3], FINDER_NAMES[rule.finder]))
        rule.finder++;
    if (rule.finder == FINDER_COUNT)
        table_die(row, "unknown finder '%.*s'", STR_ARG(row->cells[3]));
    strset_add_list(&rule.skipped, row->cells[5]);
    VECTOR_PUSH(rules, rule);
}

static Str kind_after(Str rest, size_t column) {
    KeyedLine keyed;
    Str line;
    for (int i = 0; i < LINES_BETWEEN_VERSION_AND_KIND && str_split(&rest, '\n', &line); i++) {
        if (str_starts(line, STR("---")))
            break;
        if (read_keyed_line(line, &keyed) && keyed.column == column && str_is(keyed.key, "kind"))
            return keyed.value;
    }
    return NO_STR;
}

/* A deeper `apiVersion` only refers to another resource, unless the file is JSON. */
static bool name_resource(Pass *pass, const PartRule *rule, Str line, const KeyedLine *keyed) {
    if (keyed->column && line.data[keyed->column] != '"')
        return false;
    if (str_is(keyed->key, "kind"))
        pass->kind_before = keyed->value;
    if (!str_equal(keyed->key, rule->start))
        return false;
    if (str_starts(keyed->value, STR("{"))) /* A template chooses it. */
        return true;
    Str group = str_find_byte(keyed->value, '/') == NOT_FOUND ? STR("core") : str_before(keyed->value, '/');
    while (group.length) {
        const Str label = str_after_last(group, '.');
        group.length -= MIN(group.length, label.length + 1);
        buf_format(&pass->name, "%.*s%c", STR_ARG(label), group.length ? '.' : '/');
    }
    buf_add(&pass->name, str_or(kind_after(pass->rest, keyed->column), pass->kind_before));
    return true;
}

static bool name_task(Pass *pass, const PartRule *rule, const KeyedLine *keyed) {
    if (keyed->column > pass->task_column)
        return false;
    if (keyed->starts_item) {
        pass->item_column = keyed->column;
        pass->task_column = NOT_FOUND;
    }
    if (keyed->column != pass->item_column || strset_has(&rule->skipped, keyed->key))
        return keyed->starts_item;
    pass->task_column = pass->item_column;
    pass->item_column = NOT_FOUND;
    buf_add(&pass->name, keyed->key);
    return true;
}

static Str first_quoted(Str line) {
    const size_t at = MIN(str_find_byte(line, '"'), str_find_byte(line, '\''));
    return at == NOT_FOUND ? NO_STR : str_before(str_from(line, at + 1), line.data[at]);
}

/* A provider's own address has two parts, and a path or a URL has a dot in its first. */
static bool name_module(Pass *pass, Str source) {
    Str owner = NO_STR, name = NO_STR, provider = NO_STR;
    str_split(&source, '/', &owner);
    if (!str_split(&source, '/', &name) || str_find_byte(owner, '.') != NOT_FOUND ||
        str_find_byte(owner, ':') != NOT_FOUND || !owner.length)
        return false;
    if (str_split(&source, '/', &provider))
        buf_format(&pass->name, "%.*s_", STR_ARG(provider));
    buf_add(&pass->name, name);
    return true;
}

/* Whether the line begins a part. Its name, if it has one, is left in the pass. */
static bool begins_part(Pass *pass, const PartRule *rule, Str line) {
    KeyedLine keyed;
    if (rule->finder >= FIND_QUOTED) {
        if (!str_starts(rule->finder == FIND_MODULE ? str_trim(line) : line, rule->start))
            return false;
        if (rule->finder == FIND_MODULE)
            return name_module(pass, first_quoted(line));
        if (rule->finder == FIND_QUOTED)
            buf_add(&pass->name, str_before(first_quoted(line), '@'));
        return true;
    }
    if (!read_keyed_line(line, &keyed))
        return false;
    if (rule->finder == FIND_RESOURCE)
        return name_resource(pass, rule, line, &keyed);
    if (rule->finder == FIND_TASK)
        return name_task(pass, rule, &keyed);
    if (!str_equal(keyed.key, rule->start) || (rule->then.length && !str_contains(keyed.value, rule->then)))
        return false;
    buf_add(&pass->name, keyed.value);
    return true;
}

static bool says_something(Str line) {
    line = str_trim(line);
    return line.length && !is_one_of(line.data[0], "#}") && !str_is(line, "---");
}

static void add_touched_parts(const PartRule *first, const PartRule *end, const Edit *edit, StrSet *found) {
    Pass pass = {edit->text, .item_column = NOT_FOUND, .task_column = NOT_FOUND};
    Buf part = {0};
    const StrList *changed = edit->new_lines;
    size_t next = 0;
    for (Str line; str_split(&pass.rest, '\n', &line);) {
        for (const PartRule *rule = first; rule < end; rule++) {
            buf_clear(&pass.name);
            if (begins_part(&pass, rule, line))
                buf_set(&part, buf_str(&pass.name));
        }
        const bool is_new = next < changed->count && changed->items[next].data == line.data;
        const bool is_past_first = line.data >= edit->text.data + edit->first_changed;
        next += is_new;
        /* A change that only deletes is taken to be in the part that it leaves off in. */
        if (is_new ? says_something(line) : is_past_first && !changed->count)
            add_package(found, first->ecosystem, buf_str(&part));
        if (is_past_first && next == changed->count)
            break;
    }
    buf_free(&pass.name);
    buf_free(&part);
}

void find_marks(const StrList *formats, const Edit *edit, StrSet *found) {
    if (!rules.count)
        table_read("format-parts", "format,ecosystem,start,finder,then,skip", read_rule, NULL);
    VECTOR_EACH(format, *formats)
        add_package(found, STR("format"), *format);
    for (size_t first = 0, end = 0; first < rules.count; first = end) {
        while (end < rules.count && str_equal(rules.items[end].format, rules.items[first].format))
            end++;
        if (str_list_has(formats, rules.items[first].format))
            add_touched_parts(&rules.items[first], rules.items + end, edit, found);
    }
}
