/* The enrich stage: one developer record in, the same record with more members out. */
#ifndef SKILLMILL_ENRICH_ENRICH_H
#define SKILLMILL_ENRICH_ENRICH_H

#include "common/record/records.h"

void enrich_records(const Arguments *paths);

#endif
