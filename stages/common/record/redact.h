/* Keeps e-mail addresses out of output. An alias loses its `email` and keeps the hash; an address inside any other
 * text becomes "[address]". Redacting twice changes nothing more. A Redactor owns what it returns, until its next
 * use. Zero-initialise it. */
#ifndef SKILLMILL_REDACT_H
#define SKILLMILL_REDACT_H

#include "common/base/json.h"
#include "common/record/address_finder.h"

typedef struct {
    Buf line, text, scratch;
    AddressFinder finder;
    StrList own_addresses;
    JsonParser parser;
} Redactor;

/* The record's text without addresses. */
Str redact_line(Redactor *redactor, const Json *record);
/* The same, parsed. It is `record` itself if that holds no address. */
const Json *redact_record(Redactor *redactor, const Json *record);
Str redact_text(Redactor *redactor, Str text);
void redactor_free(Redactor *redactor);

/* Appends an alias's email_sha256. */
void buf_add_address_hash(Buf *out, Str address);
/* Whether all of `text` is one address with a dotted domain. */
bool is_whole_address(Str text);

#endif
