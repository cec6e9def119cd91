/* What tells a copied library from a project's own code: its licence and its place, by copied-words.tsv. */
#ifndef SKILLMILL_EXTRACT_LICENCES_H
#define SKILLMILL_EXTRACT_LICENCES_H

#include "common/base/strset.h"

typedef enum { PLACE_ORDINARY, PLACE_LIKELY, PLACE_OF_LIBRARIES } FolderPlace;

bool is_licence(Str path);
/* Adds, in lower case, the words that could be part of somebody's name. */
void add_name_words(StrSet *words, Str text);
/* The same for the licence's copyright lines. */
void add_holder_words(StrSet *words, Str licence);
/* Its first line, by which two copies of one licence are alike whatever their holders. */
Str licence_title(Str licence);
bool share_a_word(const StrSet *a, const StrSet *b);
/* What the folder above it is for. Folders are given without a final slash, here and below. */
FolderPlace place_of_folder(Str folder);
/* Whether it is named as an unpacked release is: zlib-1.3.1. */
bool is_release_folder(Str folder);
/* Whether a commit's subject says that this folder is copied in. */
bool announces_copy(Str subject, Str folder);

#endif
