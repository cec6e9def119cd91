#include "dedupe/words/highlights.h"

#include "common/base/json_writer.h"
#include "common/vocab/weights.h"
#include "dedupe/words/deeds.h"

enum { MOST_HIGHLIGHTS = 3 };

typedef struct {
    double merit;
    double of_themes; /* the factor that its best theme gives it */
    unsigned themes;  /* a bit for each that its subject mentions */
} Contender;

/* The leading themes count most, and within one the commit that brought it up. */
static void credit_themes(Contender *contenders, const Mentions *mentions, const Themes *themes) {
    for (size_t rank = 0; rank < themes->count; rank++) {
        const Phrase *phrase = &mentions->phrases.items[themes->phrases[rank]];
        Day first = INT32_MAX;
        EACH_MENTION(mention, mentions, phrase)
            first = mention->is_stated ? MIN(first, mentions->commits.items[mention->commit].day) : first;
        EACH_MENTION(mention, mentions, phrase) {
            Contender *contender = &contenders[mention->commit];
            const bool is_first = mentions->commits.items[mention->commit].day == first;
            const double bonus = HIGHLIGHT_OF_THEME / (double)(rank + 2) * (is_first ? 2 : 1);
            if (!mention->in_subject)
                continue;
            contender->themes |= 1U << rank;
            contender->of_themes = MAX(contender->of_themes, bonus);
        }
    }
}

static double merit_of(const Contender *contender, unsigned themes_shown) {
    return contender->merit * (contender->themes & themes_shown ? HIGHLIGHT_OF_SHOWN_THEME : 1 + contender->of_themes);
}

static void write_highlight(Buf *out, const MentioningCommit *commit, Str told) {
    json_open_object(out, NULL);
    json_write_str(out, "text", told);
    json_write_str(out, "commit", commit->commit);
    json_write_str(out, "subject", commit->subject);
    json_put_day(out, "date", commit->day);
    json_close_object(out);
}

void write_highlights(Buf *out, const Mentions *mentions, const Themes *themes) {
    const size_t count = mentions->commits.count;
    if (!count)
        return;
    Contender *contenders = allocate_zeroed(count, sizeof *contenders);
    Buf told = {0}, scratch = {0};
    for (size_t i = 0; i < count; i++) {
        const MentioningCommit *commit = &mentions->commits.items[i];
        const double of_start = 1 + HIGHLIGHT_OF_START * log2(1 + (double)commit->files_started);
        contenders[i].merit = commit->weight * of_start * retell_subject(&told, commit->subject, &scratch);
    }
    credit_themes(contenders, mentions, themes);
    const size_t mark = json_open_array(out, "highlights");
    StrSet shown = {0};
    unsigned themes_shown = 0;
    double least = HIGHLIGHT_LEAST_MERIT;
    for (size_t tries = 0; tries < MIN(count, 4 * (size_t)MOST_HIGHLIGHTS) && strset_count(&shown) < MOST_HIGHLIGHTS;
         tries++) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = merit_of(&contenders[i], themes_shown) > merit_of(&contenders[best], themes_shown) ? i : best;
        const double merit = merit_of(&contenders[best], themes_shown);
        if (merit < least)
            break;
        least = MAX(least, merit * HIGHLIGHT_LEAST_SHARE);
        retell_subject(&told, mentions->commits.items[best].subject, &scratch);
        if (strset_add_new(&shown, buf_str(&told)))
            write_highlight(out, &mentions->commits.items[best], buf_str(&told));
        themes_shown |= contenders[best].themes;
        contenders[best].merit = 0;
    }
    json_close_or_drop(out, mark);
    strset_free(&shown);
    buf_free(&told);
    buf_free(&scratch);
    free(contenders);
}
