#include "normalize/skills/credits.h"

#include "common/base/json_writer.h"
#include "common/vocab/weights.h"

static void raise_credit(Credits *credits, uint32_t place, double sureness, const Reason *reason) {
    Credit *credit = &credits->credits.items[place];
    if (sureness <= credit->in_file)
        return;
    if (credit->in_file <= 0)
        VECTOR_PUSH(credits->in_file, place);
    credit->in_file = sureness;
    credit->file_reason = *reason;
}

static uint32_t place_of(Credits *credits, const Skill *skill) {
    VECTOR_COVER(credits->place_of_skill, skill->index);
    uint32_t *place = &credits->place_of_skill.items[skill->index];
    if (!*place) {
        VECTOR_PUSH(credits->credits, (Credit){.id = skill->id, .skill = skill});
        *place = (uint32_t)credits->credits.count;
    }
    return *place - 1;
}

void credit_skill(Credits *credits, const Skill *skill, double sureness, Reason reason) {
    const uint32_t place = place_of(credits, skill);
    if (sureness <= credits->credits.items[place].found_in_file)
        return;
    credits->credits.items[place].found_in_file = sureness;
    raise_credit(credits, place, sureness, &reason);
    reason.through = skill;
    for (uint32_t i = 0; i < skill->ancestor_count; i++)
        raise_credit(credits, place_of(credits, skill_at(skill->ancestors[i])), sureness * PARENT_SHARE, &reason);
}

void credit_open_skill(Credits *credits, Str id, double sureness, Reason reason) {
    const uint32_t number = strset_add(&credits->open_skills, id);
    if (number == credits->place_of_open_skill.count) {
        VECTOR_PUSH(credits->place_of_open_skill, (uint32_t)credits->credits.count);
        VECTOR_PUSH(credits->credits, (Credit){.id = strset_at(&credits->open_skills, number)});
    }
    raise_credit(credits, credits->place_of_open_skill.items[number], sureness, &reason);
}

static void settle(Credit *credit, double share) {
    const double gain = credit->in_file * share;
    credit->in_work += gain;
    credit->focus += share;
    credit->in_file = credit->found_in_file = 0;
    if (gain > credit->best) {
        credit->best = gain;
        credit->reason = credit->file_reason;
    }
}

void credits_end_file(Credits *credits, double share) {
    VECTOR_EACH(place, credits->in_file)
        settle(&credits->credits.items[*place], share);
    credits->in_file.count = 0;
}

void credits_end_whole(Credits *credits) {
    VECTOR_EACH(place, credits->in_file)
        settle(&credits->credits.items[*place], MAX(0, 1 - credits->credits.items[*place].in_work));
    credits->in_file.count = 0;
}

static Str describe(Buf *text, const Reason *reason) {
    buf_clear(text);
    if (reason->through) {
        buf_add(text, reason->through->name);
        buf_add(text, STR(": "));
    }
    buf_add(text, str_of(reason->label));
    if (reason->detail.length)
        buf_add_byte(text, ' ');
    buf_add(text, reason->detail);
    if (reason->path.length)
        buf_add(text, reason->detail.length ? STR(" in ") : STR(" "));
    buf_add(text, reason->path);
    return buf_str(text);
}

void credits_write(Buf *out, Credits *credits, double points) {
    const size_t mark = json_open_array(out, "skills");
    VECTOR_EACH(credit, credits->credits) {
        const double of_focus =
            credit->focus < FOCUS_OF_COMMIT ? pow(credit->focus / FOCUS_OF_COMMIT, FOCUS_OF_COMMIT_EXPONENT) : 1;
        const int64_t earned = (int64_t)(credit->in_work * of_focus * points + 0.5);
        if (earned < LEAST_POINTS)
            continue;
        json_open_object(out, NULL);
        json_write_str(out, "id", credit->id);
        json_write_int(out, "points", earned);
        json_write_str(out, "why", describe(&credits->text, &credit->reason));
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

void credits_clear(Credits *credits) {
    VECTOR_EACH(credit, credits->credits)
        if (credit->skill)
            credits->place_of_skill.items[credit->skill->index] = 0;
    credits->credits.count = credits->in_file.count = credits->place_of_open_skill.count = 0;
    strset_clear(&credits->open_skills);
}

void credits_free(Credits *credits) {
    VECTOR_FREE(credits->credits);
    VECTOR_FREE(credits->in_file);
    VECTOR_FREE(credits->place_of_skill);
    VECTOR_FREE(credits->place_of_open_skill);
    strset_free(&credits->open_skills);
    buf_free(&credits->text);
}
