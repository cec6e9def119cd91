#!/usr/bin/env bash
# Prints a C file that compiles the given files in, each under its path without the first folder.
set -euo pipefail

echo '#include "common/base/table.h"'
index=0
for file in "$@"; do
    printf '__asm__(".pushsection .rodata\\nstart_%d: .incbin \\"%s\\"\\nend_%d: .byte 0\\n.popsection");\n' \
        "$index" "$file" "$index"
    printf '__attribute__((visibility("hidden"))) extern const char start_%d[], end_%d[];\n' "$index" "$index"
    index=$((index + 1))
done
echo 'const EmbeddedFile EMBEDDED_FILES[] = {'
index=0
for file in "$@"; do
    printf '    {"%s", start_%d, end_%d},\n' "${file#*/}" "$index" "$index"
    index=$((index + 1))
done
echo '    {0},'
echo '};'
