/* What a view of a profile leads with. The items point into the profile; the caller frees the list. */
#ifndef SKILLMILL_LEADING_H
#define SKILLMILL_LEADING_H

#include "common/base/json.h"

typedef VECTOR(const Json *) JsonList;

/* Appends every skill: those of `top_skills` in its order, then the rest, strongest first. Returns how many are
 * top skills, which is 0 for a profile of an older release. */
size_t list_skills_top_first(JsonList *skills, const Json *profile);
/* Appends up to `most` of the strongest topics, leaving out those that say little, or that repeat a skill, a repository
 * or an earlier one. A phrase takes the place of its word if it has much of that word's strength. */
void list_leading_topics(JsonList *topics, const Json *profile, size_t most);

#endif
