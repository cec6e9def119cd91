#include "state/name_filter.h"

#include "common/store/strike.h"

struct NameFilter {
    Forgotten forgotten;
    Striker striker;
};

NameFilter *name_filter_open(const char *state) {
    NameFilter *filter = allocate_zeroed(1, sizeof *filter);
    forgotten_load(&filter->forgotten, state);
    filter->striker.forgotten = &filter->forgotten;
    if (forgotten_count(&filter->forgotten))
        return filter;
    name_filter_close(filter);
    return NULL;
}

Str name_filter_apply(NameFilter *filter, Str text) { return strike(&filter->striker, text); }

void name_filter_close(NameFilter *filter) {
    striker_free(&filter->striker);
    forgotten_free(&filter->forgotten);
    free(filter);
}
