/* The world's time zones: how their offsets have changed, and which places lie in them. They come from tzdata and
 * GeoNames (zones.sh), with place-aliases.tsv and zone-names.tsv. Offsets are in minutes east of UTC.
 * The tables load at first use and last for the run. */
#ifndef SKILLMILL_ZONES_H
#define SKILLMILL_ZONES_H

#include "common/base/date.h"

typedef struct {
    Day day;
    int offset;
} OffsetChange;

/* One history of offsets, which many zones may share. */
typedef struct {
    int64_t population; /* of its cities */
    VECTOR(OffsetChange) changes;
} ZoneRules;

/* Of standard time. A country may span several. */
typedef struct {
    int west, east;
} OffsetRange;

/* NULL past the last. */
const ZoneRules *zone_rules_at(size_t index);
int offset_on_day(const ZoneRules *rules, Day day);
/* The lowest offset in the year around that day, and whether clocks went forward and back in it. */
int standard_offset(const ZoneRules *rules, Day day, bool *has_daylight_saving);

/* From 0 up to a whole day, so that UTC-11 and UTC+13 are one. */
static inline int minutes_round_the_world(int64_t offset) {
    return (int)(offset % MINUTES_PER_DAY + MINUTES_PER_DAY) % MINUTES_PER_DAY;
}
/* Reads "5", "05", "5:30", "0530" or "5.5", up to 14 hours. */
bool read_duration(Str text, int *minutes);
/* Reads "+1", "UTC-5", "+05:30", or the name of a zone, a city, a region or a country. */
bool zone_named(Str text, OffsetRange *range);
/* Visits every name that zone_named knows, as text_add_words gives it, in byte order. */
void each_zone_name(void (*visit)(void *context, Str name, OffsetRange range), void *context);

#endif
