/* The condition tz:ZONE~HOURS. Nodes belong to the query. */
#ifndef SKILLMILL_SEARCH_ZONE_H
#define SKILLMILL_SEARCH_ZONE_H

#include "search/query.h"

Node *zone_node(Query *query, Str value);

#endif
