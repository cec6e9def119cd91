/* The names of places and zones by which the site's filter finds a time zone. */
#ifndef SKILLMILL_ZONE_NAMES_H
#define SKILLMILL_ZONE_NAMES_H

#include "emit/site/dictionary.h"

/* Writes the dictionary "zones", which is empty unless it is needed. */
void write_zone_names(SiteFolder *folder, bool is_needed);

#endif
