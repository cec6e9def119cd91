/* Reads dependency manifests: package.json, Cargo.toml, go.mod and their kin.
 * What it finds goes into sets that the caller owns, as "ecosystem:name". */
#ifndef SKILLMILL_EXTRACT_MANIFESTS_H
#define SKILLMILL_EXTRACT_MANIFESTS_H

#include "common/base/strset.h"

typedef struct ManifestKind ManifestKind;

/* NULL if the path is not a manifest. */
const ManifestKind *manifest_kind_of(Str path);
/* `own`, which may be NULL, gets the name of the package that the manifest describes. */
void read_manifest(const ManifestKind *kind, Str content, StrSet *dependencies, StrSet *own);

#endif
