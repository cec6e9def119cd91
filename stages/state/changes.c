/* Who is new, changed, merged, split or gone since the last run. All lists are joined by id in one sort. */
#include "common/base/digest.h"
#include "common/base/files.h"
#include "common/base/json_writer.h"
#include "common/base/sorter.h"
#include "common/record/report.h"
#include "state/reading.h"
#include "state/tasks.h"

#include <unistd.h>

enum { DIGEST_LENGTH = 32 };

/* What is known of one id. The sorter's values start with a letter for one of these. */
typedef enum { BEFORE, NOW, MERGED_INTO, SPLIT_FROM, FACT_COUNT } Fact;

typedef struct {
    Sorter sorter;
    Buf text, digest, id, facts[FACT_COUNT];
    Str as_of;
    Output *digests;
} Comparison;

static void add_fact(Comparison *comparison, Str id, Fact fact, Str value) {
    buf_clear(&comparison->text);
    buf_format(&comparison->text, "%c%.*s", 'a' + fact, STR_ARG(value));
    sorter_add(&comparison->sorter, id, buf_str(&comparison->text));
}

static void take_earlier(void *context, const Json *entry) {
    add_fact(context, json_get_str(entry, "id"), BEFORE, json_get_str(entry, "digest"));
}

static void take_profile(void *context, const Json *profile) {
    Comparison *comparison = context;
    comparison->text.length = comparison->digest.length = 0;
    json_copy_members(&comparison->text, profile, KEYS("as_of"));
    buf_add_sha256(&comparison->digest, buf_str(&comparison->text));
    add_fact(comparison, json_get_str(profile, "id"), NOW, str_head(buf_str(&comparison->digest), DIGEST_LENGTH));
}

static void take_ledger_entry(void *context, const Json *entry) {
    JSON_EACH(id, json_get(entry, "merged"))
        add_fact(context, json_str(id), MERGED_INTO, json_get_str(entry, "key"));
    JSON_EACH(id, json_get(entry, "split_from"))
        add_fact(context, json_get_str(entry, "key"), SPLIT_FROM, json_str(id));
}

static void write_change(Comparison *comparison, const char *kind, const char *key, Str value) {
    json_open_record(&comparison->text, "change");
    json_write_str(&comparison->text, "change", str_of(kind));
    json_write_str(&comparison->text, "id", buf_str(&comparison->id));
    json_put_str(&comparison->text, key, value);
    json_write_str(&comparison->text, "as_of", comparison->as_of);
    json_close_object(&comparison->text);
    emit_record(buf_str(&comparison->text));
    count_other(kind, 1);
}

static void write_digest(Comparison *comparison, Str digest) {
    buf_clear(&comparison->text);
    json_open_object(&comparison->text, NULL);
    json_write_str(&comparison->text, "id", buf_str(&comparison->id));
    json_write_str(&comparison->text, "digest", digest);
    json_close_object(&comparison->text);
    output_line(comparison->digests, buf_str(&comparison->text));
}

static void finish_id(Comparison *comparison) {
    const Str before = str_trim(buf_str(&comparison->facts[BEFORE])), now = str_trim(buf_str(&comparison->facts[NOW])),
              heir = str_trim(buf_str(&comparison->facts[MERGED_INTO]));
    const bool is_forgotten = str_is(before, "forgotten");
    count_other("before", before.length && !is_forgotten);
    count_other("lost", before.length && !is_forgotten && !now.length && !heir.length);
    if (now.length)
        write_digest(comparison, now);
    if (heir.length)
        write_change(comparison, "merged", "into", heir);
    else if (before.length && !now.length)
        write_change(comparison, "gone", "reason", is_forgotten ? STR("forgotten") : NO_STR);
    else if (!str_equal(before, now))
        write_change(comparison, before.length ? "changed" : "new", NULL, NO_STR);
    for (Str rest = buf_str(&comparison->facts[SPLIT_FROM]), source; str_split(&rest, ' ', &source);)
        write_change(comparison, "split", "from", source);
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        buf_clear(&comparison->facts[fact]);
}

void list_changes(const char *const *operands, size_t count) {
    (void)count;
    Buf path = {0};
    Comparison comparison = {.as_of = str_of(operands[3]),
                             .digests = output_open(join_path(&path, operands[1], "digests"))};
    if (!access(operands[0], F_OK))
        each_json_line(join_path(&path, operands[0], "digests"), take_earlier, &comparison);
    each_json_line(join_path(&path, operands[1], "ledger.ndjson"), take_ledger_entry, &comparison);
    each_json_line(operands[2], take_profile, &comparison);
    for (Str id, value; sorter_next(&comparison.sorter, &id, &value);) {
        if (!str_equal(id, buf_str(&comparison.id)))
            finish_id(&comparison);
        buf_set(&comparison.id, id);
        buf_format(&comparison.facts[value.data[0] - 'a'], "%.*s ", STR_ARG(str_from(value, 1)));
    }
    finish_id(&comparison);
    output_close(comparison.digests);
    sorter_free(&comparison.sorter);
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        buf_free(&comparison.facts[fact]);
    buf_free(&comparison.text);
    buf_free(&comparison.digest);
    buf_free(&comparison.id);
    buf_free(&path);
}
