#include "common/record/work_days.h"

#include "common/base/tally.h"

enum { LAST_DAY = 2932896 /* of the year 9999 */ };

void add_work_days(WorkDays *days, const Json *repo) {
    JSON_EACH(group, json_get(repo, "days")) {
        const Json *offset = json_get(group, "offset_minutes");
        WorkDay work = {.domain = json_get_str(group, "domain")};
        work.has_offset = offset && json_int(offset) > -MINUTES_PER_DAY && json_int(offset) < MINUTES_PER_DAY;
        work.offset_minutes = work.has_offset ? (int)json_int(offset) : 0;
        JSON_EACH(row, json_get(group, "rows")) {
            const int64_t day = json_int(json_first(row));
            if (day <= 0 || day > LAST_DAY)
                continue;
            work.day = (Day)day;
            work.commits = bounded_amount(json_int(json_next(row, json_first(row))));
            VECTOR_PUSH(*days, work);
        }
    }
}
