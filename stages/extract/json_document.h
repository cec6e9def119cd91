/* JSON documents (a resume, a service's reply), which Jansson parses. The stream reader only finds where one starts
 * and ends, and that its syntax is sound. The accessors take NULL or a value of another type and then give "nothing",
 * as Jansson's own do, so look-ups can be chained. */
#ifndef SKILLMILL_EXTRACT_JSON_DOCUMENT_H
#define SKILLMILL_EXTRACT_JSON_DOCUMENT_H

#include "common/base/json.h"

#include <jansson.h>

typedef struct {
    const json_t *value;
    Str text;
} ValueText;

/* Zero-initialise it. */
typedef struct {
    const Json *scanned;
    json_t *root;
    VECTOR(ValueText) texts; /* by address; made when doc_source is first called */
} JsonDocument;

/* Parses the text of an object that the stream reader found. The result lasts until doc_free.
 * What Jansson refuses is repaired as in the record stream: a byte that is not UTF-8 reads as Windows-1252, a lone
 * surrogate or an escaped NUL as U+FFFD, and of two members with one key the first counts. A number beyond Jansson's
 * range reads as one too large to be whole. */
const json_t *doc_load(JsonDocument *document, const Json *scanned);
/* A value of the document as it was written, which Jansson does not keep. */
Str doc_source(JsonDocument *document, const json_t *value);
/* Leaves it ready for the next doc_load. */
void doc_free(JsonDocument *document);

/* NULL if the member is absent or null. */
const json_t *doc_get(const json_t *object, const char *key);
/* Follows keys joined by dots: "commit.author.name". */
const json_t *doc_path(const json_t *object, const char *path);
Str doc_str(const json_t *value);
static inline Str doc_get_str(const json_t *object, const char *key) { return doc_str(doc_get(object, key)); }
bool doc_get_flag(const json_t *object, const char *key);
/* Whether the member is a whole number, also as "42" or 42.0. */
bool doc_read_whole_number(const json_t *object, const char *key, int64_t *number);
/* 0 if it is none. */
int64_t doc_whole_number(const json_t *object, const char *key);

#endif
