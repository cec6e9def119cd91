/* Tells formats such as a Kubernetes manifest or an Ansible playbook from what is in a file, by file-formats.tsv. */
#ifndef SKILLMILL_EXTRACT_FORMATS_H
#define SKILLMILL_EXTRACT_FORMATS_H

#include "common/vocab/languages.h"

enum { FORMAT_SAMPLE_BYTES = 8 * 1024 };

/* Replaces the contents of `formats` with the names of the file's formats, which are constants. */
void find_formats(const Language *language, Str path, Str content, StrList *formats);

#endif
