/* Package ecosystems: which imports are third-party packages, and what open skill each stands for. */
#ifndef SKILLMILL_NORMALIZE_ECOSYSTEMS_H
#define SKILLMILL_NORMALIZE_ECOSYSTEMS_H

#include "common/base/strset.h"

/* What a repository shows, all as package keys (see buf_add_package_key). The caller owns the sets. */
typedef struct {
    Buf repo_name;       /* without its owner */
    StrSet names;        /* of folders and of importable files */
    StrSet packages;     /* its own, as "ecosystem:name" */
    StrSet dependencies; /* likewise */
    StrSet local;        /* likewise: modules that hide any package of their name */
    StrSet aliases;      /* likewise: what it calls a dependency in its imports */
    StrList real_names;  /* by alias, as "ecosystem:name" */
} OwnCode;

bool is_ecosystem(Str name);
bool is_standard_module(Str package);
/* Whether an open skill is only a namespace that code imports, and no package that anyone could look for by that name.
 */
bool is_namespace(Str open_skill, const OwnCode *own);
/* The package that an alias stands for, else `package` itself. */
Str real_package_name(const OwnCode *own, Str package);
/* Whether the import finds a module of the project's that no manifest publishes or depends on. */
bool is_hidden_by_own_module(Str package, const OwnCode *own);
/* Appends the open skill's id for an import or a dependency, or nothing for a standard or an own module. */
void buf_add_open_skill(Buf *out, Str package, const OwnCode *own);

#endif
