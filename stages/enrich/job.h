/* A person's present job. Headline, title and company come from one claim, so that they cannot contradict each
 * other; their latest affiliation names the company when no claim does, or when the overrides give it. */
#ifndef SKILLMILL_ENRICH_JOB_H
#define SKILLMILL_ENRICH_JOB_H

#include "enrich/claims.h"
#include "enrich/spans.h"

/* Writes headline, title, company and company_source, and notes the conflicts in `claims`. `latest` may be NULL. */
void write_job(Buf *out, Claims *claims, const Span *latest);

#endif
