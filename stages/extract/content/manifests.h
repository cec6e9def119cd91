/* Reads dependency manifests: package.json, Cargo.toml, go.mod and their kin.
 * What it finds goes into sets that the caller owns, as "ecosystem:name". */
#ifndef SKILLMILL_EXTRACT_MANIFESTS_H
#define SKILLMILL_EXTRACT_MANIFESTS_H

#include "common/base/strset.h"

typedef struct ManifestKind ManifestKind;

/* All but the first may be NULL. */
typedef struct {
    StrSet *dependencies;
    StrSet *own;      /* the package that the manifest describes, and those that it takes from folders beside it */
    StrSet *renamed;  /* as "ecosystem:alias=name" */
    Buf *description; /* appended to */
} ManifestFacts;

/* NULL if the path is not a manifest. */
const ManifestKind *manifest_kind_of(Str path);
void read_manifest(const ManifestKind *kind, Str content, const ManifestFacts *facts);

#endif
