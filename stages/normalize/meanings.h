/* What a path, a package, a language or an identity means in one repository. The same few thousand come up again and
 * again, so answers are kept. They last until meanings_trim or meanings_free. */
#ifndef SKILLMILL_NORMALIZE_MEANINGS_H
#define SKILLMILL_NORMALIZE_MEANINGS_H

#include "common/vocab/languages.h"
#include "normalize/repo_context.h"
#include "normalize/skills/detectors.h"
#include "normalize/translations.h"

typedef struct {
    const Hit *items;
    size_t count;
} HitRange;

typedef struct {
    HitRange hits; /* a weak one here still needs the commit to confirm it */
    Str area, role;
    Str module; /* the file's own name, where no folder gives an area */
    Attribute attribute;
    StringsFile strings;
    bool is_tool_file, is_hidden;
    bool is_settings; /* a Podfile is Ruby, but shows no skill in it */
} PathMeaning;

typedef struct {
    HitRange hits;
    Str open_skill;
    bool is_standard;
} PackageMeaning;

typedef struct {
    HitRange hits;
    const Language *language;
    Str role;
} LanguageMeaning;

typedef struct {
    RepoContext repo;
    StrSet paths, packages, languages, identities;
    StrList of_identities; /* both as JSON: as found, and canonical */
    VECTOR(PathMeaning) of_paths;
    VECTOR(PackageMeaning) of_packages;
    VECTOR(LanguageMeaning) of_languages;
    Arena arena;
    Hits found;
    Buf text;
} Meanings;

PathMeaning meaning_of_path(Meanings *meanings, Str path);
PackageMeaning meaning_of_package(Meanings *meanings, Str package);
LanguageMeaning meaning_of_language(Meanings *meanings, Str name);
/* Turns each weak hit that the repository confirms into a plain one. */
void confirm_by_repository(const Meanings *meanings, Hits *hits);
/* Forgets the answers if there are many. */
void meanings_trim(Meanings *meanings);
/* Forgets the answers and the repository. */
void meanings_free(Meanings *meanings);

#endif
