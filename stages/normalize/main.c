#include "common/record/report.h"
#include "normalize/normalize.h"

int main(int argc, char **argv) {
    const Command command = {
        "normalize", "[OPTION]... [FILE]...",
        "Gives names, addresses, dates and repositories their canonical form, and weighs each commit for\n"
        "the skills that its files, imports and words show. Reads and writes activity, person and repo records.",
        "extract ~/src/project | normalize --vocab ~/our-skills | dedupe", NULL};
    Arguments paths = command_start(&command, argc, argv);
    normalize_records(&paths);
    VECTOR_FREE(paths);
    return (int)report_finish();
}
