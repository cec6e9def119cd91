/* Calendar arithmetic in UTC, free of the locale and the time zone. Nothing here allocates. */
#ifndef SKILLMILL_DATE_H
#define SKILLMILL_DATE_H

#include "common/base/str.h"

enum { SECONDS_PER_DAY = 86400, MINUTES_PER_HOUR = 60, MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR };

/* Days since 1970-01-01. Zero stands for "unknown": no real activity is dated on that day. */
typedef int32_t Day;
/* Twelve times the year, plus the month counted from 0. */
typedef int32_t Month;

typedef struct {
    int year, month, day;
} Date;

typedef struct {
    int64_t seconds;    /* since 1970-01-01T00:00:00Z */
    int offset_minutes; /* east of UTC */
    bool has_offset;    /* written with a number, so that it tells the writer's time zone */
} Moment;

bool date_valid(Date date);
Day day_of_date(Date date);
Date date_of_day(Day day);
Day day_of_seconds(int64_t seconds);
Month month_of_day(Day day);
Day today(void);

/* Exactly YYYY-MM-DD. */
bool day_parse(Str text, Day *day);
/* The day that `text` starts with, or 0. */
Day day_of_text(Str text);
/* The value of a date option; a wrong one is a usage error. */
Day day_of_option(const char *option, const char *value);
/* A date, with '-' or '/', then perhaps a time and a zone, as in ISO 8601. No zone means UTC. */
bool moment_parse(Str text, Moment *moment);

void buf_add_day(Buf *out, Day day);
/* ISO 8601: local time and offset if it has one, else UTC with "Z". */
void buf_add_moment(Buf *out, Moment moment);
/* "UTC", "UTC-8" or "UTC+5:30" */
void buf_add_utc_offset(Buf *out, int minutes);
/* "Mar 2022" */
void buf_add_month_name(Buf *out, Day day);
/* Writes a JSON member, unless the day is unknown. */
void json_put_day(Buf *out, const char *key, Day day);

#endif
