/* The topics that can stand in for a skill, in search and on the site alike. */
#ifndef SKILLMILL_SKILL_TOPICS_H
#define SKILLMILL_SKILL_TOPICS_H

#include "common/vocab/skills.h"

/* False if a topic's key would be empty or lose what tells the text apart, as with "C++" and ".NET". */
bool may_be_topic(Str text);
/* Appends those of the skill's id, name and aliases that mean nothing else in a commit, one for each topic.
 * The texts belong to the vocabulary. */
void list_skill_topics(StrList *spellings, const Skill *skill);
/* Whether its topics always count. Those of any other skill count only where nobody was seen to use it. */
static inline bool skill_relies_on_topics(const Skill *skill) { return !skill->detectors.length; }

#endif
