/* Jupyter notebooks, reduced to the code in them. */
#ifndef SKILLMILL_EXTRACT_NOTEBOOK_H
#define SKILLMILL_EXTRACT_NOTEBOOK_H

#include "common/vocab/languages.h"

bool is_notebook(Str path);
/* Replaces the contents of `code` with the code cells, and returns the kernel's language, or NULL if it is unknown. */
const Language *notebook_code(Str notebook, Buf *code);

#endif
