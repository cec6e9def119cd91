/* The output of an earlier run of extract, or records that another program wrote in its schemas. */
#include "common/base/text.h"
#include "common/record/records.h"
#include "extract/json_file.h"

static bool is_record(const Json *json) {
    Record record;
    return record_classify(json, &record);
}

static const char *fault_of(const Record *record) {
    if (!json_get_str(record->json, "source").length)
        return "the record has no 'source'";
    if (record->type == RECORD_REPO)
        return json_get_str(record->json, "repo").length ? NULL : "the record has no 'repo'";
    if (record->type == RECORD_ACTIVITY && activity_kind_of(record->json) == ACTIVITY_KIND_COUNT)
        return "the record has no known 'role'";
    return json_is(json_get(record->json, "actor"), JSON_KIND_OBJECT) ? NULL : "the record has no 'actor'";
}

static bool read_record(const Item *item) {
    static Buf line, repaired;
    Record record;
    record_classify(item->json, &record);
    if (record.maturity != FROM_EXTRACT) {
        report_failed_input(
            item->place, "this '%.*s' record has already been through '%s'; the next stage for it is '%s'",
            STR_ARG(json_get_str(item->json, "type")), stage_name(record.maturity), stage_name(record.maturity + 1));
        return false;
    }
    if (fault_of(&record))
        return reject_item(item, fault_of(&record));
    const int64_t seconds = record.type == RECORD_ACTIVITY ? seconds_of_text(json_get_str(item->json, "date")) : 0;
    if (seconds && !within_dates(item->job->settings, seconds))
        return true;
    buf_clear(&line);
    json_put_value(&line, NULL, item->json);
    buf_clear(&repaired);
    if (!utf8_valid(buf_str(&line)))
        text_add_valid(&repaired, buf_str(&line));
    count_in();
    emit_record(str_or(buf_str(&repaired), buf_str(&line)));
    return true;
}

const Source RECORDS_SOURCE = {.name = "records",
                               .recognise_file = looks_like_json,
                               .read_file = read_json_file,
                               .recognise_item = is_record,
                               .read_item = read_record,
                               .is_never_nested = true};
