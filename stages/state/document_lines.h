/* Reads a file of JSON objects, one a line, as Jansson's values, for what goes from there into a manifest. */
#ifndef SKILLMILL_STATE_DOCUMENT_LINES_H
#define SKILLMILL_STATE_DOCUMENT_LINES_H

#include "common/base/document.h"

/* The object lasts only for the call. A fault in the file ends the program. */
void each_document_line(const char *path, void (*handle)(void *context, json_t *object), void *context);

#endif
