#include "dedupe/link/stated_work.h"

#include "common/base/date.h"
#include "common/base/json_writer.h"

/* A year or a month stands for its first day, or as an end for its last. No text leaves the day unknown. */
static bool read_day(Str text, bool is_end, Day *day) {
    text = str_trim(text);
    if (!text.length)
        return true;
    Buf whole = {0};
    buf_add(&whole, text);
    buf_add(&whole, str_from(is_end ? STR("YYYY-12-01") : STR("YYYY-01-01"), text.length));
    const bool is_valid =
        (text.length == strlen("YYYY") || text.length == strlen("YYYY-MM") || text.length == strlen("YYYY-MM-DD")) &&
        day_parse(buf_str(&whole), day) && *day > 0;
    buf_free(&whole);
    while (is_valid && is_end && text.length < strlen("YYYY-MM-DD") && month_of_day(*day + 1) == month_of_day(*day))
        ++*day;
    return is_valid;
}

const char *buf_add_stated_work(Buf *out, Str text) {
    Str company = NO_STR, from = NO_STR;
    Day first = 0, last = 0;
    str_split(&text, '|', &company);
    str_split(&text, '|', &from);
    if (!str_trim(company).length)
        return "expected | and the company after the person in";
    if (!read_day(from, false, &first) || !read_day(text, true, &last))
        return "expected dates such as 2019, 2019-06 or 2019-06-30, or nothing, after the company in";
    if (last && last < first)
        return "the end comes before the start in";
    json_open_object(out, NULL);
    json_write_str(out, "company", str_trim(company));
    json_put_day(out, "first", first);
    json_put_day(out, "last", last);
    json_close_object(out);
    return NULL;
}
