#include "extract/html.h"

#include "common/base/diagnostics.h"
#include "common/base/text.h"
#include "extract/confined.h"

#include <gumbo.h>

/* Gumbo searches its stack of open elements for every tag and a tag's attributes for every new one, and frees its tree
 * by recursion. */
enum { DEPTH_LIMIT = 2000, TAG_LIMIT = 50000, ATTRIBUTE_LIMIT = 2000, SIGN_BYTES = 2048 };
/* Misnested tags make elements and levels that no count of the tags shows. */
enum { PARSE_BYTES = 256 << 20, PARSE_SECONDS = 10 };

static const GumboTag UNSEEN[] = {GUMBO_TAG_HEAD,   GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE,  GUMBO_TAG_NOSCRIPT,
                                  GUMBO_TAG_SVG,    GUMBO_TAG_NAV,    GUMBO_TAG_FOOTER, GUMBO_TAG_SELECT,
                                  GUMBO_TAG_IFRAME, GUMBO_TAG_TITLE};
static const GumboTag INLINE[] = {GUMBO_TAG_A,      GUMBO_TAG_SPAN, GUMBO_TAG_B,     GUMBO_TAG_I,    GUMBO_TAG_EM,
                                  GUMBO_TAG_STRONG, GUMBO_TAG_CODE, GUMBO_TAG_SMALL, GUMBO_TAG_U,    GUMBO_TAG_SUB,
                                  GUMBO_TAG_SUP,    GUMBO_TAG_ABBR, GUMBO_TAG_TIME,  GUMBO_TAG_MARK, GUMBO_TAG_FONT,
                                  GUMBO_TAG_LABEL,  GUMBO_TAG_WBR,  GUMBO_TAG_IMG};
static const GumboTag NEED_NO_END[] = {GUMBO_TAG_P,   GUMBO_TAG_LI,   GUMBO_TAG_BR,     GUMBO_TAG_HR,
                                       GUMBO_TAG_IMG, GUMBO_TAG_META, GUMBO_TAG_LINK,   GUMBO_TAG_INPUT,
                                       GUMBO_TAG_TD,  GUMBO_TAG_TR,   GUMBO_TAG_OPTION, GUMBO_TAG_UNKNOWN};

static bool is_among(GumboTag tag, const GumboTag *tags, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (tags[i] == tag)
            return true;
    return false;
}
#define IS_AMONG(tag, tags) is_among(tag, tags, COUNT_OF(tags))

bool looks_like_html(Str start) {
    static const char *const SIGNS[] = {"<!doctype html", "<html", "<head", "<body", "<div", "<h1", "<main", "<meta"};
    Buf head = {0};
    buf_add_lower(&head, str_head(str_trim(start), SIGN_BYTES));
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        found |= str_starts(buf_str(&head), STR("<")) && str_contains(buf_str(&head), str_of(SIGNS[i]));
    buf_free(&head);
    return found;
}

/* At most this many, in the tag that `text` starts inside. */
static int count_attributes(Str text) {
    int count = 0;
    bool in_quotes = false;
    for (size_t i = 1; i < text.length && text.data[i] != '<' && (in_quotes || text.data[i] != '>'); i++) {
        const bool after_gap = is_space(text.data[i - 1]) || text.data[i - 1] == '"';
        count += !in_quotes && after_gap && is_alphanumeric(text.data[i]);
        in_quotes ^= text.data[i] == '"';
    }
    return count;
}

static bool is_over_limits(Str html) {
    int depth = 0, opened = 0;
    for (size_t at; depth <= DEPTH_LIMIT && (at = str_find_byte(html, '<')) != NOT_FOUND;) {
        html = str_from(html, at + 1);
        const bool closes = str_skip(&html, STR("/"));
        unsigned length = 0;
        while (length < html.length && is_alphanumeric(html.data[length]))
            length++;
        if (length && count_attributes(html) > ATTRIBUTE_LIMIT)
            return true;
        opened += length && !closes;
        if (length && !IS_AMONG(gumbo_tagn_enum(html.data, length), NEED_NO_END))
            depth = closes ? MAX(depth - 1, 0) : depth + 1;
    }
    return depth > DEPTH_LIMIT || opened > TAG_LIMIT;
}

typedef struct {
    Buf *out;
    size_t start;
    bool has_heading, after_element;
} Reading;

static void add_text(Reading *reading, Str text, bool keeps_lines) {
    const size_t start = reading->out->length;
    buf_add(reading->out, text);
    for (size_t i = start; !keeps_lines && i < reading->out->length; i++)
        if (is_space(reading->out->data[i]))
            reading->out->data[i] = ' ';
    reading->after_element = false;
}

static void add_node(Reading *reading, const GumboNode *node, bool keeps_lines, int depth) {
    if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_CDATA)
        add_text(reading, str_of(node->v.text.text), keeps_lines);
    else if (node->type == GUMBO_NODE_WHITESPACE) /* Between two elements, a line break is the markup's layout. */
        add_text(reading, str_of(node->v.text.text), keeps_lines || reading->after_element);
    const GumboElement *element = &node->v.element;
    if (node->type != GUMBO_NODE_ELEMENT || depth > DEPTH_LIMIT || IS_AMONG(element->tag, UNSEEN) ||
        gumbo_get_attribute(&element->attributes, "hidden"))
        return;
    if (element->tag == GUMBO_TAG_H1 && !reading->has_heading) {
        reading->has_heading = true;
        reading->out->length = reading->start;
    }
    const bool is_block = !IS_AMONG(element->tag, INLINE);
    if (is_block || reading->after_element)
        add_text(reading, STR("\n"), true);
    for (unsigned i = 0; i < element->children.length; i++)
        add_node(reading, element->children.data[i], keeps_lines || element->tag == GUMBO_TAG_PRE, depth + 1);
    if (is_block)
        add_text(reading, STR("\n"), true);
    reading->after_element = !is_block;
}

static void *allocate_for_gumbo(void *context, size_t size) {
    size_t *budget = context;
    if (size > *budget)
        die("out of memory");
    *budget -= size;
    return reallocate(NULL, MAX(size, 1), 1);
}

static void add_parsed(Buf *out, Str html, size_t budget) {
    Buf valid = {0};
    text_add_valid(&valid, html);
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate_for_gumbo;
    options.userdata = &budget;
    options.max_errors = 0; /* Each error would keep a copy of the stack. */
    GumboOutput *tree = gumbo_parse_with_options(&options, buf_c_string(&valid), valid.length);
    add_node(&(Reading){.out = out, .start = out->length}, tree->root, false, 0);
    gumbo_destroy_output(&options, tree);
    buf_free(&valid);
}

static void add_page(Buf *out, Str html) { add_parsed(out, html, PARSE_BYTES); }

const char *html_add_lines(Buf *out, Str html) {
    if (is_over_limits(html))
        return "the page is over the limit of 50,000 elements, 2,000 levels or 2,000 attributes a tag";
    /* Some misnested tags also fail an assertion in Gumbo. */
    if (!convert_confined(add_page, out, html, PARSE_SECONDS))
        return "the HTML is too tangled to read; save the page as text instead";
    return NULL;
}

void html_add_unescaped(Buf *out, Str text) {
    Buf lines = {0};
    const bool needs_parsing = str_find_byte(text, '&') != NOT_FOUND && str_find_byte(text, '<') == NOT_FOUND;
    if (needs_parsing)
        add_parsed(&lines, text, SIZE_MAX);
    buf_add(out, needs_parsing ? str_trim(buf_str(&lines)) : text);
    buf_free(&lines);
}
