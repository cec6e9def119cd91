#include "enrich/enrich.h"

#include "common/base/json_writer.h"
#include "common/record/catalogue.h"
#include "enrich/facts.h"
#include "enrich/work.h"

static const char *enrich_developer(void *context, const Record *record) {
    Buf *out = context;
    json_open_record(out, "developer");
    json_copy_members(out, record->json, keys_with_rule("developer", "fact", KEYS("type")));
    json_write_bool(out, "enriched", true);
    write_facts(out, record->json);
    write_work(out, record->json);
    json_close_object(out);
    emit_record(buf_str(out));
    return NULL;
}

void enrich_records(const Arguments *paths) {
    Buf out = {0};
    read_records(&(RecordReader){FROM_DEDUPE, FROM_DEDUPE, enrich_developer, &out}, paths);
    buf_free(&out);
}
