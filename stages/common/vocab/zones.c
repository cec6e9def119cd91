#include "common/vocab/zones.h"

#include "common/base/strset.h"
#include "common/base/table.h"
#include "common/base/text.h"

/* The days of a change of clocks move by a week or two from year to year. */
enum { OVER_HALF_A_YEAR = 183 + 14, FURTHEST_HOURS = 14 };

extern const EmbeddedFile ZONE_FILES[];

static struct {
    VECTOR(ZoneRules) rules;
    StrSet names;
    VECTOR(OffsetRange) ranges; /* by name */
    Buf key;
} known;

static int64_t take_number(Str *rest, char separator) {
    Str text = NO_STR;
    int64_t number = 0;
    str_split(rest, separator, &text);
    str_to_int(text, &number);
    return number;
}

static void load_rules(void) {
    for (Str table = embedded_text(ZONE_FILES), row; str_split(&table, '\n', &row);) {
        if (!str_skip(&row, STR("rules\t")))
            continue;
        ZoneRules rules = {take_number(&row, '\t')};
        Str date = NO_STR;
        do
            VECTOR_PUSH(rules.changes, (OffsetChange){day_of_text(date), (int)take_number(&row, ' ')});
        while (str_split(&row, ' ', &date));
        VECTOR_PUSH(known.rules, rules);
    }
}

const ZoneRules *zone_rules_at(size_t index) {
    if (!known.rules.count)
        load_rules();
    return index < known.rules.count ? &known.rules.items[index] : NULL;
}

static const OffsetChange *change_in_force(const ZoneRules *rules, Day day) {
    size_t low = 0, high = rules->changes.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(rules->changes.items[middle].day <= day ? &low : &high) = middle;
    }
    return &rules->changes.items[low];
}

int offset_on_day(const ZoneRules *rules, Day day) { return change_in_force(rules, day)->offset; }

int standard_offset(const ZoneRules *rules, Day day, bool *has_daylight_saving) {
    const OffsetChange *first = change_in_force(rules, day - OVER_HALF_A_YEAR),
                       *last = change_in_force(rules, day + OVER_HALF_A_YEAR);
    *has_daylight_saving = last - first >= 2;
    int lowest = offset_on_day(rules, day);
    for (const OffsetChange *change = first; *has_daylight_saving && change <= last; change++)
        lowest = MIN(lowest, change->offset);
    return lowest;
}

static Str key_of(Str name) {
    buf_clear(&known.key);
    text_add_words(&known.key, name);
    return buf_str(&known.key);
}

static bool find_name(Str name, OffsetRange *range) {
    const uint32_t id = strset_find(&known.names, key_of(name));
    if (id != NO_ID)
        *range = known.ranges.items[id];
    return id != NO_ID;
}

static void set_names(Str names, OffsetRange range) {
    for (Str name; str_split(&names, ',', &name);) {
        if (!key_of(name).length)
            continue;
        const uint32_t id = strset_add(&known.names, buf_str(&known.key));
        VECTOR_COVER(known.ranges, id);
        known.ranges.items[id] = range;
    }
}

static void add_place_alias(void *context, const TableRow *row) {
    enum { KIND, COUNTRY, REGION, CITY, NAME, SPELLINGS };
    (void)context;
    OffsetRange range;
    const Str place = str_or(row->cells[CITY], str_or(row->cells[REGION], row->cells[COUNTRY]));
    const bool is_found =
        find_name(place, &range) || (find_name(row->cells[COUNTRY], &range) && range.west == range.east);
    if (!str_is(row->cells[KIND], "alias") || !is_found)
        return;
    set_names(row->cells[NAME], range);
    set_names(row->cells[SPELLINGS], range);
}

static void add_zone_name(void *context, const TableRow *row) {
    (void)context;
    OffsetRange range;
    if (!find_name(row->cells[0], &range))
        table_die(row, "no zone or place is called '%.*s'", STR_ARG(row->cells[0]));
    set_names(row->cells[1], range);
}

static void load_names(void) {
    if (known.ranges.count)
        return;
    for (Str table = embedded_text(ZONE_FILES), row, name; str_split(&table, '\n', &row);) {
        if (!str_skip(&row, STR("place\t")) || !str_split(&row, '\t', &name) ||
            !strset_add_new(&known.names, key_of(name)))
            continue;
        const int west = (int)take_number(&row, '\t');
        VECTOR_PUSH(known.ranges, (OffsetRange){west, (int)take_number(&row, '\t')});
    }
    table_read("place-aliases", "kind,country,region,city,name,spellings", add_place_alias, NULL);
    table_read("zone-names", "zone,names", add_zone_name, NULL);
}

bool read_duration(Str text, int *minutes) {
    const size_t digits = str_before(str_before(text, ':'), '.').length;
    const size_t hour_digits = digits > 2 ? digits - 2 : digits;
    Str rest = str_from(text, hour_digits);
    int64_t hours = 0, part = 0;
    if (!hour_digits || !is_digit(text.data[0]) || !str_to_int(str_head(text, hour_digits), &hours) ||
        hours > FURTHEST_HOURS)
        return false;
    if (str_is(rest, ".5"))
        rest = STR("30");
    str_skip(&rest, STR(":"));
    if (rest.length && (rest.length != 2 || !str_to_int(rest, &part) || part < 0 || part >= MINUTES_PER_HOUR))
        return false;
    *minutes = (int)(hours * MINUTES_PER_HOUR + part);
    return true;
}

static bool read_offset(Str text, int *offset) {
    const Str start = str_head(text, strlen("UTC"));
    if (str_equal_any_case(start, STR("UTC")) || str_equal_any_case(start, STR("GMT")))
        text = text.length > start.length ? str_trim(str_from(text, start.length)) : STR("0");
    const bool is_west = str_skip(&text, STR("-")) || str_skip(&text, STR("−"));
    if (!is_west)
        str_skip(&text, STR("+"));
    if (!read_duration(text, offset))
        return false;
    *offset *= is_west ? -1 : 1;
    return true;
}

bool zone_named(Str text, OffsetRange *range) {
    int offset = 0;
    if (read_offset(str_trim(text), &offset)) {
        *range = (OffsetRange){offset, offset};
        return true;
    }
    load_names();
    return find_name(text, range);
}

void each_zone_name(void (*visit)(void *context, Str name, OffsetRange range), void *context) {
    load_names();
    StrList names = {0};
    VECTOR_EACH(name, known.names.strings)
        VECTOR_PUSH(names, *name);
    str_list_sort_unique(&names);
    VECTOR_EACH(name, names)
        visit(context, *name, known.ranges.items[strset_find(&known.names, *name)]);
    VECTOR_FREE(names);
}
