#include "common/record/records.h"
#include "search/scan.h"

static const char *take_profile(void *context, const Record *record) {
    Scan *scan = context;
    const Rank rank = match_profile(scan->matcher, record->json);
    if (unknown_words_remain(&scan->unknown))
        JSON_EACH(skill, json_get(record->json, "skills"))
            unknown_words_offer_skill(&scan->unknown, json_get_str(skill, "id"), json_get_str(skill, "name"));
    if (rank == NO_MATCH)
        return NULL;
    scan->hits.matched++;
    if (hits_may_take(&scan->hits, rank))
        hits_offer(&scan->hits, (Hit){rank, .number = record->place.line}, json_get_str(record->json, "id"),
                   record->line);
    return NULL;
}

void scan_ndjson(Scan *scan, Input *input) {
    read_records_from(&(RecordReader){FROM_SCORE, FROM_SCORE, take_profile, scan}, input);
}
