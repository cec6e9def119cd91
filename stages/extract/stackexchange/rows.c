#include "extract/stackexchange/rows.h"

#include "common/base/text.h"

#include <expat.h>

enum { LONGEST_REFERENCE = 8, LONGEST_OPENING = 32, DEEPEST_ELEMENT = 200, EXCERPT_SIZE = 1024 };

/* Expat is fed piece by piece, each from one row's start to the next, so that a fault can be pinned on one row. */
typedef struct {
    XML_Parser parser;
    XmlRowHandler handle;
    void *context;
    Place place;
    Str piece;
    Buf root, repaired;
    int64_t depth;
    Buf fault; /* why the piece is rejected. The reject holds all of it, so one reason is enough. */
    bool gave_row, has_ended;
} RowReader;

static Str local_name(Str name) { return str_after_last(name, ':'); }

static Str tag_name(Str text) {
    size_t length = 0;
    while (length < text.length && !is_space(text.data[length]) && !is_one_of(text.data[length], "/><"))
        length++;
    return str_head(text, length);
}

static Str qualified_root_name(Str start) {
    for (start = str_trim(start); str_skip(&start, STR("<"));) {
        if (start.length && is_letter(start.data[0]))
            return tag_name(start);
        const Str end = str_starts(start, STR("!--")) ? STR("-->") : STR(">");
        const size_t at = str_find(start, end);
        start = at == NOT_FOUND ? NO_STR : str_trim(str_from(start, at + end.length));
    }
    return NO_STR;
}

Str xml_root_name(Str start) { return local_name(qualified_root_name(start)); }

Str xml_attribute(const XmlRow *row, const char *name) {
    for (const char **attribute = row->attributes; *attribute; attribute += 2)
        if (to_lower(**attribute) == to_lower(*name) && str_equal_any_case(str_of(*attribute), str_of(name)))
            return str_trim(str_of(attribute[1]));
    return NO_STR;
}

static void start_element(void *context, const char *name, const char **attributes) {
    RowReader *reader = context;
    if (!reader->depth++)
        return;
    reader->gave_row = true;
    if (reader->depth > DEEPEST_ELEMENT) {
        buf_set(&reader->fault, STR("elements are nested deeper than the limit of 200 levels"));
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    const char *fault = str_equal_any_case(local_name(str_of(name)), STR("row"))
                            ? reader->handle(reader->context, &(XmlRow){attributes})
                            : "an element that is no <row>";
    if (fault && !reader->fault.length)
        buf_set(&reader->fault, str_of(fault));
}

static void end_element(void *context, const char *name) {
    RowReader *reader = context;
    (void)name;
    reader->has_ended = !--reader->depth;
}

static bool feed(RowReader *reader, Str text) {
    return XML_Parse(reader->parser, text.data, (int)text.length, false) == XML_STATUS_OK;
}

/* The input has undone UTF-16 and `repair` other encodings, whatever the file declares. */
static void start_parser(RowReader *reader) {
    if (!reader->parser || !XML_ParserReset(reader->parser, "UTF-8"))
        die("out of memory");
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, start_element, end_element);
    reader->depth = 0;
}

static void restart_inside_root(RowReader *reader) {
    start_parser(reader);
    feed(reader, buf_str(&reader->root));
}

static bool is_forbidden(int64_t character) { return character < ' ' && !is_one_of((char)character, "\t\n\r"); }

/* The length of a reference such as "&#x1B;" to a control character, or 0. */
static size_t forbidden_reference(Str text) {
    Str digits = str_before(str_head(text, LONGEST_REFERENCE), ';');
    const size_t length = digits.length + 1;
    const int base = str_skip(&digits, STR("&#x")) ? 16 : str_skip(&digits, STR("&#")) ? 10 : 0;
    int64_t character = 0;
    for (size_t i = 0; base && i < digits.length; i++)
        character = hex_value(digits.data[i]) < 0 ? ' ' : character * base + hex_value(digits.data[i]);
    return base && digits.length && length <= LONGEST_REFERENCE && is_forbidden(character) ? length : 0;
}

/* Posts hold control characters that XML forbids. They become spaces, and stray bytes become UTF-8. */
static Str repair(Buf *out, Str text) {
    buf_clear(out);
    while (text.length) {
        const size_t reference = text.data[0] == '&' ? forbidden_reference(text) : 0;
        const int32_t character = reference ? 0 : text_next(&text);
        text = str_from(text, reference);
        text_add_character(out, is_forbidden(character) ? ' ' : character);
    }
    return buf_str(out);
}

static void reject_piece(RowReader *reader, const char *reason) {
    if (!reader->fault.length)
        buf_format(&reader->fault, "not valid XML: %s", reason);
    reader->has_ended |= str_contains(reader->piece, STR("</"));
    restart_inside_root(reader);
}

static bool feed_repaired(RowReader *reader) {
    restart_inside_root(reader);
    return feed(reader, repair(&reader->repaired, reader->piece));
}

static bool starts_row(Str text) {
    return str_skip(&text, STR("<")) &&
           str_equal_any_case(local_name(tag_name(str_head(text, LONGEST_OPENING))), STR("row"));
}

/* Up to the next row, or to just over the limit. A '<' cannot stand in an attribute, so only a comment can feign one.
 */
static Str next_piece(Input *input) {
    for (size_t from = 1;;) {
        const Str text = input_peek(input, from + LONGEST_OPENING + 1);
        if (from >= text.length || from > RECORD_LIMIT || starts_row(str_from(text, from)))
            return str_head(text, from);
        from += MAX(str_before(str_from(text, from), '<').length, 1);
    }
}

static void read_piece(RowReader *reader) {
    reader->gave_row = false;
    if (!feed(reader, reader->piece) && (reader->gave_row || !feed_repaired(reader)))
        reject_piece(reader, XML_ErrorString(XML_GetErrorCode(reader->parser)));
    else if (!reader->gave_row && !str_contains(reader->piece, STR("/>")) && !str_contains(reader->piece, STR("-->")))
        reject_piece(reader, "the row is cut short"); /* Expat would wait for its end, and blame the next. */
}

/* A row that is too long comes in several pieces, of which the first is rejected. */
static void skip_long_piece(RowReader *reader, bool is_its_start) {
    if (is_its_start)
        reject(reader->place, str_head(reader->piece, EXCERPT_SIZE), "the row is over the limit of %d MiB",
               RECORD_LIMIT_MIB);
    reader->has_ended |= str_contains(reader->piece, STR("</"));
}

/* A fault before the first row costs no data. */
static void read_opening(RowReader *reader) {
    if (!feed(reader, repair(&reader->repaired, str_trim(reader->piece))))
        restart_inside_root(reader);
}

void read_xml_rows(const Job *job, XmlRowHandler handle, void *context) {
    RowReader reader = {XML_ParserCreate("UTF-8"), handle, context, {input_name(job->input), 1}};
    buf_format(&reader.root, "<%.*s>", STR_ARG(qualified_root_name(input_peek(job->input, RECOGNITION_BYTES))));
    start_parser(&reader);
    bool was_too_long = false;
    for (bool is_first = true; (reader.piece = next_piece(job->input)).length; is_first = false) {
        const bool is_rest = was_too_long && !starts_row(reader.piece);
        was_too_long = reader.piece.length > RECORD_LIMIT;
        if (was_too_long || is_rest)
            skip_long_piece(&reader, !is_rest);
        else
            (is_first ? read_opening : read_piece)(&reader);
        if (reader.fault.length)
            reject(reader.place, str_trim(reader.piece), "%.*s", STR_ARG(buf_str(&reader.fault)));
        buf_clear(&reader.fault);
        reader.place.line += (int64_t)count_bytes(reader.piece, '\n');
        input_skip(job->input, reader.piece.length);
    }
    (void)XML_Parse(reader.parser, "", 0, true); /* It may have put off some text; `has_ended` tells the outcome. */
    if (!reader.has_ended && !input_error(job->input))
        report_failed_input(reader.place, "the XML is cut short; all that was whole has been read");
    else
        finish_file(job);
    XML_ParserFree(reader.parser);
    buf_free(&reader.root);
    buf_free(&reader.repaired);
    buf_free(&reader.fault);
}
