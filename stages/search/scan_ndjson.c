#include "common/record/records.h"
#include "search/scan.h"

void scan_profile(Scan *scan, const Json *profile, int64_t number) {
    const Rank rank = match_profile(scan->matcher, profile);
    if (unknown_words_remain(&scan->unknown))
        JSON_EACH(skill, json_get(profile, "skills"))
            unknown_words_offer_skill(&scan->unknown, json_get_str(skill, "id"), json_get_str(skill, "name"));
    if (rank == NO_MATCH)
        return;
    scan->hits.matched++;
    if (hits_may_take(&scan->hits, rank))
        hits_offer(&scan->hits, (Hit){rank, .number = number}, json_get_str(profile, "id"), json_source(profile));
}

static const char *take_profile(void *context, const Record *record) {
    scan_profile(context, record->json, record->place.line);
    return NULL;
}

void scan_ndjson(Scan *scan, Input *input) {
    read_records_from(&(RecordReader){FROM_SCORE, FROM_SCORE, take_profile, scan}, input);
}
