/* Every topic of the profiles, with how many people have it, for the site's completion. Zero-initialise it;
 * topic_list_finish frees it. */
#ifndef SKILLMILL_TOPIC_LIST_H
#define SKILLMILL_TOPIC_LIST_H

#include "common/base/json.h"
#include "common/base/strset.h"
#include "emit/site/dictionary.h"

typedef struct {
    Str key;
    Str text; /* as the person who is strongest in it spells it */
    double strength;
    int64_t people;
} ListedTopic;

typedef struct {
    StrSet keys;
    VECTOR(ListedTopic) topics; /* by the number of the key */
    Arena texts;
    Buf key;
} TopicList;

void topic_list_add(TopicList *list, const Json *profile);
/* The listed text of the topic that is spelled so, or nothing. */
Str topic_list_find(TopicList *list, Str spelling);
/* Writes the dictionary "topics". */
void topic_list_finish(TopicList *list, SiteFolder *folder);

#endif
