/* Dated employers from gitdm's files: CNCF's developers_affiliations, and the e-mail and domain maps.
 * What is read lasts for the run. A line that is neither ends the program. */
#ifndef SKILLMILL_ENRICH_GITDM_H
#define SKILLMILL_ENRICH_GITDM_H

#include "common/base/json.h"
#include "enrich/spans.h"

void gitdm_read(const char *path);
/* Appends the spans of the entry that names one of the developer's aliases best. */
void add_gitdm_spans(Spans *spans, Arena *arena, const Json *developer);
/* Whether a domain map lists the domain, or one above it, for that day. `company` may then be empty. */
bool gitdm_company_of_domain(Arena *arena, Str domain, Day day, Name *company);

#endif
