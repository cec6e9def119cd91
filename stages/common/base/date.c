#include "common/base/date.h"

#include "common/base/diagnostics.h"
#include "common/base/json_writer.h"

#include <time.h>

/* Years are counted from March, which puts the leap day last. 400 of them repeat exactly. */
enum { DAYS_IN_400_YEARS = 146097, DAYS_BEFORE_1970 = 719468, LARGEST_OFFSET_MINUTES = 14 * 60 };

bool date_valid(Date date) {
    return date.year >= 1 && date.year <= 9999 && date.month >= 1 && date.month <= 12 && date.day >= 1 &&
           date.day <= 31 && (date.day <= 28 || date_of_day(day_of_date(date)).day == date.day);
}

Day day_of_date(Date date) {
    const int year = date.year - (date.month <= 2);
    const int day_of_year = (153 * ((date.month + 9) % 12) + 2) / 5 + date.day - 1;
    return year * 365 + year / 4 - year / 100 + year / 400 + day_of_year - DAYS_BEFORE_1970;
}

Date date_of_day(Day day) {
    const int count = day + DAYS_BEFORE_1970;
    const int in_era = count % DAYS_IN_400_YEARS;
    const int year = (in_era - in_era / 1460 + in_era / 36524 - in_era / 146096) / 365;
    const int day_of_year = in_era - (year * 365 + year / 4 - year / 100);
    const int from_march = (5 * day_of_year + 2) / 153;
    return (Date){count / DAYS_IN_400_YEARS * 400 + year + (from_march >= 10), (from_march + 2) % 12 + 1,
                  day_of_year - (153 * from_march + 2) / 5 + 1};
}

Day day_of_seconds(int64_t seconds) {
    const int64_t day = seconds / SECONDS_PER_DAY - (seconds % SECONDS_PER_DAY < 0);
    const Day first = day_of_date((Date){1, 1, 1}), last = day_of_date((Date){9999, 12, 31});
    return (Day)MAX(first, MIN(day, last));
}

Month month_of_day(Day day) {
    const Date date = date_of_day(day);
    return date.year * 12 + date.month - 1;
}

Day today(void) { return day_of_seconds(time(NULL)); }

static inline bool take_number(Str *text, size_t digits, int *number) {
    *number = 0;
    for (size_t i = 0; i < digits; i++) {
        if (i >= text->length || !is_digit(text->data[i]))
            return false;
        *number = *number * 10 + (text->data[i] - '0');
    }
    *text = str_from(*text, digits);
    return true;
}

static inline bool take_one_of(Str *text, const char *set) {
    if (!text->length || !is_one_of(text->data[0], set))
        return false;
    *text = str_from(*text, 1);
    return true;
}

static bool take_day(Str *text, const char *separators, Day *day) {
    Date date = {0};
    if (!take_number(text, 4, &date.year) || !take_one_of(text, separators) || !take_number(text, 2, &date.month) ||
        !take_one_of(text, separators) || !take_number(text, 2, &date.day) || !date_valid(date))
        return false;
    *day = day_of_date(date);
    return true;
}

bool day_parse(Str text, Day *day) { return take_day(&text, "-", day) && !text.length; }

Day day_of_text(Str text) {
    Day day = 0;
    return take_day(&text, "-", &day) ? day : 0;
}

Day day_of_option(const char *option, const char *value) {
    Day day = 0;
    if (!day_parse(str_of(value), &day))
        die_usage("%s takes a date such as 2024-01-31, not '%s'", option, value);
    return day;
}

static bool take_time(Str *text, int *seconds) {
    int hour = 0, minute = 0, second = 0;
    if (!take_number(text, 2, &hour) || !take_one_of(text, ":") || !take_number(text, 2, &minute))
        return false;
    if (take_one_of(text, ":") && !take_number(text, 2, &second))
        return false;
    if (take_one_of(text, ".,"))
        while (take_one_of(text, "0123456789")) {
        }
    *seconds = hour * 3600 + minute * 60 + second;
    return hour < 24 && minute < 60 && second <= 60;
}

static bool read_zone(Str text, Moment *moment) {
    text = str_trim(text);
    if (!text.length || str_equal_any_case(text, STR("Z")) || str_is(text, "UTC"))
        return true;
    const int sign = text.data[0] == '-' ? -1 : 1;
    int hours = 0, minutes = 0;
    if (!take_one_of(&text, "+-") || !take_number(&text, 2, &hours))
        return false;
    take_one_of(&text, ":");
    if (text.length && !take_number(&text, 2, &minutes))
        return false;
    moment->offset_minutes = sign * (hours * 60 + minutes);
    moment->has_offset = true;
    return !text.length && minutes < 60 && hours * 60 + minutes <= LARGEST_OFFSET_MINUTES;
}

bool moment_parse(Str text, Moment *moment) {
    Day day = 0;
    int seconds = 0;
    *moment = (Moment){0};
    if (!take_day(&text, "-/", &day) || (take_one_of(&text, "Tt ") && !take_time(&text, &seconds)) ||
        !read_zone(text, moment))
        return false;
    moment->seconds = (int64_t)day * SECONDS_PER_DAY + seconds - (int64_t)moment->offset_minutes * 60;
    return true;
}

static inline void add_two_digits(Buf *out, char before, int64_t number) {
    if (before)
        buf_add_byte(out, before);
    buf_add_byte(out, (char)('0' + number / 10 % 10));
    buf_add_byte(out, (char)('0' + number % 10));
}

void buf_add_day(Buf *out, Day day) {
    const Date date = date_of_day(day);
    add_two_digits(out, 0, date.year / 100);
    add_two_digits(out, 0, date.year);
    add_two_digits(out, '-', date.month);
    add_two_digits(out, '-', date.day);
}

void buf_add_moment(Buf *out, Moment moment) {
    const int64_t local = moment.seconds + (moment.has_offset ? moment.offset_minutes * 60 : 0);
    const int64_t second = (local % SECONDS_PER_DAY + SECONDS_PER_DAY) % SECONDS_PER_DAY;
    buf_add_day(out, day_of_seconds(local));
    add_two_digits(out, 'T', second / 3600);
    add_two_digits(out, ':', second / 60 % 60);
    add_two_digits(out, ':', second % 60);
    if (moment.has_offset) {
        add_two_digits(out, moment.offset_minutes < 0 ? '-' : '+', abs(moment.offset_minutes) / 60);
        add_two_digits(out, ':', abs(moment.offset_minutes) % 60);
    } else {
        buf_add_byte(out, 'Z');
    }
}

void buf_add_utc_offset(Buf *out, int minutes) {
    buf_add(out, STR("UTC"));
    if (minutes)
        buf_format(out, "%c%d", minutes < 0 ? '-' : '+', abs(minutes) / MINUTES_PER_HOUR);
    if (minutes % MINUTES_PER_HOUR)
        buf_format(out, ":%02d", abs(minutes) % MINUTES_PER_HOUR);
}

void buf_add_month_name(Buf *out, Day day) {
    static const char *const NAMES[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                        "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const Date date = date_of_day(day);
    buf_format(out, "%s %d", NAMES[date.month - 1], date.year);
}

void json_put_day(Buf *out, const char *key, Day day) {
    if (!day)
        return;
    json_write_source(out, key, STR("\""));
    buf_add_day(out, day);
    buf_add_byte(out, '"');
}
