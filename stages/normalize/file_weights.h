/* How much each changed file, and so a whole commit, weighs. A WeighedFile borrows from its record and the Meanings. */
#ifndef SKILLMILL_NORMALIZE_FILE_WEIGHTS_H
#define SKILLMILL_NORMALIZE_FILE_WEIGHTS_H

#include "normalize/meanings.h"

typedef struct {
    Str path;
    PathMeaning meaning;
    LanguageMeaning language;
    const Json *imports, *new_imports, *marks;
    bool is_new, is_manifest;
    bool is_translation;
    bool is_only_text; /* comments or strings, which say nothing of the code around them */
    int64_t changed_lines;
    double lines; /* weighted by their kind */
    double share; /* of the commit */
} WeighedFile;

typedef VECTOR(WeighedFile) WeighedFiles;

/* Replaces `earning` with the files that earn something, and returns the commit's size, where 1 is a solid commit. */
double weigh_files(Meanings *meanings, const Json *files, Str subject, WeighedFiles *earning);
/* The size of a change of that many weighted lines. */
double size_of_lines(double lines);
/* Whether only comments or strings changed. The subject then names what they are about, not what was worked on. */
bool has_only_text(const WeighedFiles *files);
bool has_only_prose(const WeighedFiles *files);

static inline bool is_prose_file(const WeighedFile *file) {
    return file->language.language && file->language.language->kind == LANGUAGE_PROSE;
}

#endif
