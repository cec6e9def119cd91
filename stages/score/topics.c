#include "score/topics.h"

#include "common/base/json_writer.h"
#include "common/vocab/weights.h"

static void write_topic(Buf *out, const SkillResult *topic) {
    json_open_object(out, NULL);
    json_write_str(out, "text", topic->text);
    json_write_int(out, "score", topic->score);
    json_write_real(out, "strength", topic->strength, 2);
    json_put_int(out, "commits", topic->total.counts[ACTIVITY_AUTHOR]);
    json_put_int(out, "reviews", topic->total.counts[ACTIVITY_REVIEW]);
    json_put_day(out, "last", topic->total.last);
    json_write_bool(out, "corroborated", topic->is_corroborated);
    const Proof *proof = &topic->proofs[0];
    if (proof->item) {
        json_open_array(out, "evidence");
        json_open_object(out, NULL);
        json_write_str(out, "repo", json_get_str(proof->repo, "repo"));
        json_copy_members(out, proof->item, KEYS("date", "points"));
        json_close_object(out);
        json_close_array(out);
    }
    json_close_object(out);
}

void write_topics(Buf *out, SkillSheet *sheet, const Json *developer, Day as_of) {
    skill_sheet_fill_topics(sheet, developer, as_of);
    const size_t mark = json_open_array(out, "topics");
    for (size_t i = 0; i < MIN(sheet->skills.count, (size_t)MOST_TOPICS_OF_A_PERSON); i++)
        write_topic(out, &sheet->skills.items[i]);
    json_close_or_drop(out, mark);
}
