/* The one reader of JSON files. It gives each item to the source that recognises it, so a file may mix kinds. */
#ifndef SKILLMILL_EXTRACT_JSON_FILE_H
#define SKILLMILL_EXTRACT_JSON_FILE_H

#include "extract/source.h"

bool looks_like_json(const ExtractSettings *settings, Str start);
void read_json_file(const Job *job);

/* Rejects the item. Always true, so that a source can return it and go on to the next item. */
bool reject_item(const Item *item, const char *reason);

#endif
