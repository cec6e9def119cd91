/* Employers: their canonical names and mail domains (companies.tsv, company-words.tsv, mail-domains.tsv).
 * The tables load at first use and last for the run; other text is the caller's arena's. */
#ifndef SKILLMILL_ENRICH_COMPANIES_H
#define SKILLMILL_ENRICH_COMPANIES_H

#include "enrich/names.h"

/* The canonical name, or the text tidied. Empty for "none", "n/a" and the like. */
Name company_named(Arena *arena, Str text);
/* The same for a job that has ended: a company since renamed or bought keeps the name it had. */
Name former_company_named(Arena *arena, Str text);
/* For a list of employers, where "Independent" or "(None)" gives an empty name. False, leaving `company` as it is, if
 * the text says that the employer is not known. */
bool read_stated_company(Arena *arena, Str text, Name *company);
/* The employer whose staff use that mail domain; empty if it is unlisted, personal or a noreply domain. */
Str company_of_domain(Arena *arena, Str domain);
bool is_noreply(Arena *arena, Str label);

#endif
