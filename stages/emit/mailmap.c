/* A .mailmap that gives git the same idea of who is who. */
#include "common/base/diagnostics.h"
#include "common/base/text.h"
#include "common/present/wording.h"
#include "common/record/redact.h"
#include "common/vocab/addresses.h"
#include "emit/stream.h"

/* How fit an address is to stand for someone. */
typedef enum { FITNESS_NONE, FITNESS_PLACEHOLDER, FITNESS_NO_REPLY, FITNESS_REAL } Fitness;

/* Git has no escapes here, and allows neither angle brackets nor line breaks in an identity. */
static void add_field(Buf *line, Str text) {
    const size_t start = line->length;
    text_add_printable(line, text);
    for (size_t i = start; i < line->length; i++)
        if (line->data[i] == '<' || line->data[i] == '>')
            line->data[i] = ' ';
}

static void add_identity(Buf *line, Str name, Str address) {
    if (line->length || str_starts(name, STR("#"))) /* which would start a comment */
        buf_add_byte(line, ' ');
    add_field(line, name);
    buf_add(line, name.length ? STR(" <") : STR("<"));
    add_field(line, address);
    buf_add_byte(line, '>');
}

static Fitness fitness(Str address) {
    if (!is_whole_address(address))
        return FITNESS_NONE;
    Buf lower = {0};
    buf_add_lower(&lower, address);
    const Fitness found = address_kind(buf_str(&lower)) != ADDRESS_PERSONAL ? FITNESS_PLACEHOLDER
                          : str_contains(buf_str(&lower), STR("noreply"))   ? FITNESS_NO_REPLY
                                                                            : FITNESS_REAL;
    buf_free(&lower);
    return found;
}

static Str main_address(const Json *aliases) {
    Str best = NO_STR;
    JSON_EACH(alias, aliases)
        if (fitness(json_get_str(alias, "email")) > fitness(best))
            best = json_get_str(alias, "email");
    return best;
}

static const char *add_profile(void *state, const Json *profile) {
    Stream *stream = state;
    const Json *aliases = json_get(profile, "aliases");
    const Str main = main_address(aliases);
    JSON_EACH(alias, aliases) {
        const Str name = json_get_str(alias, "name"), address = json_get_str(alias, "email");
        if (!address.length && json_get(alias, "email_sha256"))
            die("a mailmap is made of addresses, and profile '%.*s' no longer holds its own; give emit the output of "
                "score, or profiles written with --emails",
                STR_ARG(json_get_str(profile, "id")));
        /* Without a name, a line would claim everyone who shares an address such as root@localhost. */
        if (!address.length || (!name.length && fitness(address) <= FITNESS_PLACEHOLDER))
            continue;
        add_identity(&stream->line, str_or(json_get_str(profile, "name"), name), str_or(main, address));
        add_identity(&stream->line, name, address);
        stream_end_line(stream);
    }
    return NULL;
}

const Destination MAILMAP_DESTINATION = {"mailmap", .needs_addresses = true, .open = stream_open, .add = add_profile,
                                         .close = stream_close};
