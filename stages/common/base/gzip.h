/* Inflates one gzip member at a time, through ISA-L where it was built in and zlib otherwise.
 * The caller owns the inflater and both buffers. */
#ifndef SKILLMILL_GZIP_H
#define SKILLMILL_GZIP_H

#include "common/base/str.h"

typedef struct Inflater Inflater;
typedef enum { INFLATE_MORE, INFLATE_MEMBER_END, INFLATE_DAMAGED } InflateResult;

Inflater *inflater_new(void);
/* Takes bytes off `compressed` and writes up to `room` at `to`. After the end of a member it is ready for the next. */
InflateResult inflater_run(Inflater *inflater, Str *compressed, char *to, size_t room, size_t *written);
void inflater_free(Inflater *inflater);

#endif
