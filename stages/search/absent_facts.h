/* A filter on a fact that no profile has matches nobody whatever its value, which the user should be told. */
#ifndef SKILLMILL_ABSENT_FACTS_H
#define SKILLMILL_ABSENT_FACTS_H

#include "search/query.h"

/* Notes the condition in the query, if its facet is a fact that whole runs may lack. */
void note_filter(Query *query, Facet facet, Str value);
/* Notes that some profile has the term. */
void note_fact(Query *query, Str term);
void warn_of_absent_facts(const Query *query);

#endif
