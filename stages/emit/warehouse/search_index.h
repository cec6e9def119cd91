/* The part of profiles.db that search reads: each whole profile, and the postings of terms.h.
 * Only one block of postings is in memory at a time. */
#ifndef SKILLMILL_SEARCH_INDEX_H
#define SKILLMILL_SEARCH_INDEX_H

#include "common/base/json.h"
#include "common/store/database.h"

typedef struct SearchIndex SearchIndex;

/* The database must outlive the index. */
SearchIndex *search_index_new(const Database *database);
void search_index_add(SearchIndex *index, const Json *profile);
/* `ids` are those of the profiles, in the order they were added. */
void search_index_finish(SearchIndex *index, const StrList *ids);
void search_index_free(SearchIndex *index);

#endif
