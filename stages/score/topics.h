/* A profile's `topics`: the words of someone's work, scored as skills are. */
#ifndef SKILLMILL_SCORE_TOPICS_H
#define SKILLMILL_SCORE_TOPICS_H

#include "score/strength.h"

/* `sheet` is working memory. */
void write_topics(Buf *out, SkillSheet *sheet, const Json *developer, Day as_of);

#endif
