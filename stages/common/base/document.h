/* JSON that is held whole, such as a manifest, as Jansson's values. Streams of records use json.h instead.
 * Nothing here fails in silence: it ends the program with a message, or says what it returns.
 * The caller owns each value that is returned, until it is handed to a container or to document_free.
 * Building and writing need only this header. To look into a value, include <jansson.h> too. */
#ifndef SKILLMILL_DOCUMENT_H
#define SKILLMILL_DOCUMENT_H

#include "common/base/output.h"

typedef struct json_t json_t;

typedef enum { LAYOUT_ONE_LINE, LAYOUT_INDENTED } DocumentLayout;

/* Call it before any other use of Jansson, which after a failed allocation may go on with a byte missing. */
void document_install_allocator(void);

json_t *document_object(void);
json_t *document_array(void);
/* Takes any bytes. Each sequence that is not UTF-8 becomes one U+FFFD. */
json_t *document_string(Str text);
void document_free(json_t *value);

/* The container takes the value over. A new key goes last, and one that is there keeps its place. */
void document_set(json_t *object, const char *key, json_t *value);
void document_set_str(json_t *object, const char *key, Str text);
void document_set_int(json_t *object, const char *key, int64_t number);
void document_append(json_t *array, json_t *value);

/* The text of a string, which lasts as long as the value. Empty for NULL or any other kind. */
Str document_str(const json_t *value);
Str document_get_str(const json_t *object, const char *key);
/* 0 if the object is NULL, or has no whole number of that name. */
int64_t document_get_int(const json_t *object, const char *key);

/* The one object that `text` holds, or NULL. */
json_t *document_try_parse(Str text);
/* The same, but a fault ends the program with a message about `path`, where the text starts at `line`. */
json_t *document_parse(Str text, const char *path, int64_t line);
/* The one object that the file holds. */
json_t *document_load(const char *path);

/* Both end the text with a newline. */
void document_add_text(Buf *out, const json_t *document, DocumentLayout layout);
void document_write(Output *output, const json_t *document, DocumentLayout layout);
/* Creates or empties the file. "-" is standard output. */
void document_save(const char *path, const json_t *document, DocumentLayout layout);

#endif
