#include "extract/content/paragraphs.h"

#include "common/base/text.h"

enum { CODE_INDENT = 4, SHORTEST_RULE = 3, LONGEST_ENTITY = 10, LINK_PERCENT = 70, DEEPEST_LINK = 4 };

typedef struct {
    Paragraphs *paragraphs;
    Buf marked_up; /* the paragraph so far */
    bool is_heading, is_html;
    bool is_skipped; /* up to the next blank line */
} Reader;

static const struct {
    const char *name, *text;
} ENTITIES[] = {{"&amp", "&"},   {"&quot", "\""}, {"&apos", "'"},  {"&#39", "'"},
                {"&rsquo", "'"}, {"&mdash", "—"}, {"&ndash", "–"}, {"&middot", "·"}};

/* Parts that hold no prose, whatever lines they span. */
static const struct {
    const char *open, *close;
} BLOCKS[] = {{"<!--", "-->"},        {"```", "```"},
              {"~~~\n", "~~~"},       {"<pre", "</pre>"},
              {"<table", "</table>"}, {"<details", "</details>"},
              {"////", "////"},       {"<picture", "</picture>"}};

static Str after(Str text, Str end) {
    const size_t at = str_find(text, end);
    return at == NOT_FOUND ? NO_STR : str_from(text, at + end.length);
}

/* Moves past the brackets that start the text, and gives what is in them. */
static Str take_bracketed(Str *text, char close) {
    const char open = text->data[0];
    size_t end = 1;
    for (size_t depth = 1; end < text->length; end++) {
        depth += text->data[end] == open;
        if (text->data[end] == close && !--depth)
            break;
    }
    const Str inside = str_from(str_head(*text, end), 1);
    *text = str_from(*text, end + 1);
    return inside;
}

static Str take_link(Str *text) {
    const Str label = take_bracketed(text, ']');
    if (text->length && is_one_of(text->data[0], "(["))
        take_bracketed(text, text->data[0] == '(' ? ')' : ']');
    return label;
}

static bool take_entity(Buf *out, Str *text) {
    const Str name = str_before(str_head(*text, LONGEST_ENTITY), ';');
    if (!str_starts(str_from(*text, name.length), STR(";")) || str_find_byte(name, ' ') != NOT_FOUND)
        return false;
    const char *replacement = " ";
    for (size_t i = 0; i < COUNT_OF(ENTITIES); i++)
        if (str_is(name, ENTITIES[i].name))
            replacement = ENTITIES[i].text;
    buf_add(out, str_of(replacement));
    *text = str_from(*text, name.length + 1);
    return true;
}

/* :rocket:, a role such as :mod:, or a substitution such as |Build Status|. */
static bool skip_shortcode(Str *text) {
    const char mark = text->data[0];
    size_t end = 1;
    while (end < text->length &&
           (is_alphanumeric(text->data[end]) || is_one_of(text->data[end], mark == '|' ? "_-. " : "_+-")))
        end++;
    if (end == 1 || end == text->length || text->data[end] != mark || text->data[1] == ' ')
        return false;
    *text = str_from(*text, end + 1);
    return true;
}

static bool is_emoji(int32_t character) {
    return character >= 0x1F000 || (character >= 0x2190 && character <= 0x2BFF) || character == 0xFE0F ||
           character == 0x200D || character == 0x2122 || character == 0xAE;
}

static bool is_emphasis(const Buf *out, Str text) {
    if (text.data[0] != '_')
        return is_one_of(text.data[0], "*`\\") || str_starts(text, STR("~~"));
    return !out->length || !is_alphanumeric(out->data[out->length - 1]) || text.length < 2 ||
           !is_alphanumeric(text.data[1]);
}

/* AsciiDoc writes a link as https://host/path[label]. */
static bool skip_to_label(Str *text) {
    if (!str_starts(*text, STR("http")) && !str_starts(*text, STR("link:")))
        return false;
    const size_t bracket = str_find_byte(str_before(*text, ' '), '[');
    if (bracket != NOT_FOUND)
        *text = str_from(*text, bracket);
    return bracket != NOT_FOUND;
}

static size_t add_inline(Buf *out, Str text, int depth) {
    size_t linked = 0, anchor_start = NOT_FOUND;
    while (text.length) {
        const char c = text.data[0];
        const size_t start = out->length;
        const bool starts_word = !start || !is_alphanumeric(out->data[start - 1]);
        if (str_starts(text, STR("![")) || str_starts(text, STR("[^"))) {
            str_skip(&text, STR("!"));
            take_link(&text);
        } else if (depth < DEEPEST_LINK && (c == '[' || (starts_word && skip_to_label(&text)))) {
            add_inline(out, take_link(&text), depth + 1);
            linked += out->length - MIN(start, out->length);
        } else if (c == '<' && text.length > 1 && (is_letter(text.data[1]) || text.data[1] == '/')) {
            const Str tag = take_bracketed(&text, '>');
            if (str_starts(tag, STR("a ")))
                anchor_start = start;
            else if (str_is(tag, "/a"))
                linked += start - MIN(start, anchor_start);
            else if (str_starts(tag, STR("br")))
                buf_add_byte(out, ' ');
            else if (str_starts(text, STR("`")) && str_ends(buf_str(out), STR(" ")))
                out->length--; /* `label <target>`_ */
        } else if (is_emphasis(out, text)) {
            text = str_from(text, 1);
        } else if (!(c == '&' && take_entity(out, &text)) &&
                   !(starts_word && is_one_of(c, ":|") && skip_shortcode(&text))) {
            const int32_t character = text_next(&text);
            if (!is_emoji(character))
                text_add_character(out, character);
        }
    }
    return linked;
}

size_t add_plain_text(Buf *out, Str marked_up) {
    Buf plain = {0};
    const size_t linked = add_inline(&plain, marked_up, 0);
    text_add_clean(out, buf_str(&plain));
    buf_free(&plain);
    return linked;
}

static void end_paragraph(Reader *reader) {
    Buf plain = {0};
    const size_t linked = add_plain_text(&plain, buf_str(&reader->marked_up));
    /* A title that is only a logo still opens the first section. */
    if (plain.length || (reader->is_heading && reader->marked_up.length))
        VECTOR_PUSH(reader->paragraphs->list,
                    (Paragraph){str_copy(&reader->paragraphs->arena, buf_str(&plain)), reader->is_heading,
                                linked * 100 > plain.length * LINK_PERCENT});
    buf_free(&plain);
    buf_clear(&reader->marked_up);
    reader->is_heading = false;
}

static bool is_rule(Str line) {
    for (size_t i = 0; i < line.length; i++)
        if (line.data[i] != line.data[0])
            return false;
    return line.length >= SHORTEST_RULE && is_one_of(line.data[0], "=-~*#^_+");
}

static bool is_no_prose(Str line) {
    static const char *const STARTS[] = {
        "- ",    "* ",        "+ ",     "1. ",     ".. ",     "| ",    "$ ",  "[!NOTE", "[!WARN", "[!IMPORTANT",
        "[!TIP", "[!CAUTION", "image:", "ifdef::", "endif::", "toc::", "<li", "<ul",    "%"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (str_starts(line, str_of(STARTS[i])))
            return true;
    return (line.data[0] == '[' && str_contains(line, STR("]: "))) || str_contains(line, STR("|--")) ||
           (line.data[0] == ':' && str_contains(line, STR(": ")) && !str_contains(line, STR(". ")) && line.length < 40);
}

static bool is_block_tag(Str text) {
    if (!str_skip(&text, STR("</")) && !str_skip(&text, STR("<")))
        return false;
    return str_starts(text, STR("p>")) || str_starts(text, STR("p ")) || str_starts(text, STR("div")) ||
           (text.length > 1 && text.data[0] == 'h' && (is_digit(text.data[1]) || text.data[1] == 'r'));
}

static void add_line(Reader *reader, Str line) {
    for (size_t i = 0; i < line.length; i++) {
        const Str rest = str_from(line, i);
        if (is_block_tag(rest)) {
            end_paragraph(reader);
            reader->is_html = true;
            reader->is_heading = rest.data[1] == 'h' && is_digit(rest.data[2]);
        }
        buf_add_byte(&reader->marked_up, line.data[i]);
    }
    buf_add_byte(&reader->marked_up, ' ');
}

static bool skip_heading_marks(Str *line) {
    size_t marks = 0;
    while (marks < line->length && line->data[marks] == line->data[0])
        marks++;
    if (line->data[0] != '#' && !(line->data[0] == '=' && str_starts(str_from(*line, marks), STR(" "))))
        return false;
    *line = str_from(*line, marks);
    while (str_drop(line, STR(" #")) || str_drop(line, STR("##")))
        continue;
    return true;
}

static void read_line(Reader *reader, Str whole) {
    Str line = str_trim(whole);
    const bool is_indented = line.length && (line.data - whole.data >= CODE_INDENT || whole.data[0] == '\t');
    while (str_skip(&line, STR(">")))
        line = str_trim(line);
    if (!line.length) {
        end_paragraph(reader);
        reader->is_skipped = reader->is_html = false;
    } else if (is_rule(line)) {
        reader->is_heading = true;
        end_paragraph(reader);
    } else if (!is_indented && skip_heading_marks(&line)) {
        end_paragraph(reader);
        buf_add(&reader->marked_up, line);
        reader->is_heading = true;
        end_paragraph(reader);
        reader->is_skipped = false;
    } else if (is_no_prose(line) ||
               (is_indented && !reader->is_html && !reader->marked_up.length && line.data[0] != '<')) {
        end_paragraph(reader);
        reader->is_skipped = true;
    } else if (!reader->is_skipped) {
        add_line(reader, line);
    }
}

static bool skip_block(Str *text) {
    const Str start = str_trim(*text);
    for (size_t i = 0; i < COUNT_OF(BLOCKS); i++) {
        if (str_starts(start, str_of(BLOCKS[i].open))) {
            *text = after(str_from(start, strlen(BLOCKS[i].open)), str_of(BLOCKS[i].close));
            return true;
        }
    }
    return false;
}

void read_paragraphs(Paragraphs *paragraphs, Str readme) {
    Reader reader = {paragraphs};
    if (str_starts(readme, STR("---\n")))
        readme = after(readme, STR("\n---\n"));
    for (Str line; readme.length;) {
        if (str_trim(str_before(readme, '\n')).length && skip_block(&readme))
            continue;
        str_split(&readme, '\n', &line);
        read_line(&reader, line);
    }
    end_paragraph(&reader);
    buf_free(&reader.marked_up);
}

void paragraphs_free(Paragraphs *paragraphs) {
    VECTOR_FREE(paragraphs->list);
    arena_free(&paragraphs->arena);
}
