/* Finds curated skills in paths, subjects, languages and imports, by the vocabulary's detectors
 * (docs/vocabulary.md). Hits are appended to a list that the caller owns. */
#ifndef SKILLMILL_NORMALIZE_DETECTORS_H
#define SKILLMILL_NORMALIZE_DETECTORS_H

#include "common/vocab/skills.h"

/* A weak word needs another sign of its skill. For a field word, a sign of the skill's field is enough. */
typedef enum { HIT_LANGUAGE, HIT_FILE, HIT_WORD, HIT_WEAK_WORD, HIT_FIELD_WORD, HIT_PACKAGE } HitKind;

typedef struct {
    uint32_t skill;
    HitKind kind;
    Str word; /* the detector's own, for a word */
} Hit;

typedef VECTOR(Hit) Hits;

static inline bool hit_is_weak(const Hit *hit) { return hit->kind == HIT_WEAK_WORD || hit->kind == HIT_FIELD_WORD; }

/* Reads the vocabulary, and ends the program at a detector that is malformed. */
void detectors_load(void);
void detect_in_language(Str language, Hits *hits);
/* A folder's path ends with a slash. */
void detect_in_path(Str path, Hits *hits);
void detect_in_repository_name(Str name, Hits *hits);
void detect_in_subject(Str subject, Hits *hits);
/* `package` is "ecosystem:name". */
void detect_in_package(Str package, Hits *hits);
/* Appends a package's name as it is compared: lower case, with '-' for '_'. */
void buf_add_package_key(Buf *out, Str package);

#endif
