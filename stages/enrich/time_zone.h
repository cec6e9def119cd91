/* The time zone that best explains the UTC offsets of someone's latest commits. It names no place. */
#ifndef SKILLMILL_ENRICH_TIME_ZONE_H
#define SKILLMILL_ENRICH_TIME_ZONE_H

#include "common/base/json.h"

/* Adds `time_zone` to the open object, if their commits tell one. */
void write_time_zone(Buf *out, const Json *developer);

#endif
