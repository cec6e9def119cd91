/* What stands behind a repository, apart from what is written in it. Records give it as `backing`. */
#ifndef SKILLMILL_DEDUPE_BACKING_H
#define SKILLMILL_DEDUPE_BACKING_H

#include "common/base/json_writer.h"

/* From the weakest. */
typedef enum { BACKING_NONE, BACKING_OUTSIDE_USE, BACKING_VOUCHED } Backing;

static inline Backing backing_read(const Json *object) {
    const Str name = json_get_str(object, "backing");
    if (str_is(name, "vouched"))
        return BACKING_VOUCHED;
    return str_is(name, "outside use") ? BACKING_OUTSIDE_USE : BACKING_NONE;
}

static inline void backing_write(Buf *out, Backing backing) {
    if (backing != BACKING_NONE)
        json_write_str(out, "backing", backing == BACKING_VOUCHED ? STR("vouched") : STR("outside use"));
}

#endif
