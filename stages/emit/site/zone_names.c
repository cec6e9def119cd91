#include "emit/site/zone_names.h"

#include "common/vocab/zones.h"

enum { FILE_BYTES = 256 << 10 };

static void add_name(void *dictionary, Str name, OffsetRange range) {
    Buf value = {0};
    buf_format(&value, "[%d,%d]", range.west, range.east);
    dictionary_add(dictionary, name, buf_str(&value));
    buf_free(&value);
}

void write_zone_names(SiteFolder *folder, bool is_needed) {
    Dictionary dictionary = {folder, "zones", FILE_BYTES};
    if (is_needed)
        each_zone_name(add_name, &dictionary);
    dictionary_close(&dictionary);
}
