#include "emit/destination.h"

#include "common/present/wording.h"

extern const Destination NDJSON_DESTINATION, CARD_DESTINATION, CSV_DESTINATION, TABLES_DESTINATION, SQLITE_DESTINATION,
    POSTGRES_DESTINATION, MAILMAP_DESTINATION, HTML_DESTINATION;

static const Destination *const DESTINATIONS[] = {
    &NDJSON_DESTINATION, &CARD_DESTINATION,     &CSV_DESTINATION,     &TABLES_DESTINATION,
    &SQLITE_DESTINATION, &POSTGRES_DESTINATION, &MAILMAP_DESTINATION, &HTML_DESTINATION,
};

const Destination *destination_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(DESTINATIONS); i++)
        if (!strcmp(DESTINATIONS[i]->name, name))
            return DESTINATIONS[i];
    return NULL;
}

void buf_add_destination_names(Buf *out) {
    for (size_t i = 0; i < COUNT_OF(DESTINATIONS); i++)
        buf_add_item(out, ", ", str_of(DESTINATIONS[i]->name));
}
