/* How the readers of manifests hand over what they find. Names that look like none are dropped. */
#ifndef SKILLMILL_EXTRACT_MANIFEST_ENTRIES_H
#define SKILLMILL_EXTRACT_MANIFEST_ENTRIES_H

#include "extract/content/manifests.h"

typedef struct {
    Str ecosystem;
    const ManifestFacts *facts;
} Found;

void add_dependency(const Found *found, Str name);
void add_coordinates(const Found *found, Str group, Str artifact);
/* A dependency on `name`, which the code imports as `alias`. */
void add_renamed(const Found *found, Str alias, Str name);
void add_own(const Found *found, Str name);
/* Only the first is kept. */
void add_description(const Found *found, Str text);

#endif
