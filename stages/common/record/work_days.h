/* The `days` of a repository in a `developer` record: on which days they were seen with which mail domain and UTC
 * offset. They borrow from the record; the caller frees the list. */
#ifndef SKILLMILL_WORK_DAYS_H
#define SKILLMILL_WORK_DAYS_H

#include "common/base/date.h"
#include "common/base/json.h"

typedef struct {
    Day day;
    int64_t commits;
    Str domain;
    bool has_offset;
    int offset_minutes;
} WorkDay;

typedef VECTOR(WorkDay) WorkDays;

/* Appends the repository's days. Those of one domain and offset stay together, earliest first. */
void add_work_days(WorkDays *days, const Json *repo);

#endif
