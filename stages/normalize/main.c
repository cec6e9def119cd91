#include "common/record/report.h"
#include "normalize/normalize.h"

int main(int argc, char **argv) {
    Arguments vouched = {0};
    const Option options[] = {
        {"vouch", "NAME", "trust the repositories of this owner, name or pattern; may be repeated", .values = &vouched},
        {0},
    };
    const Command command = {
        "normalize", "[OPTION]... [FILE]...",
        "Gives names, addresses, dates and repositories their canonical form, and weighs each commit for\n"
        "the skills that its files, imports and words show. Reads and writes activity, person and repo records.",
        "extract ~/src/project | normalize --vocab ~/our-skills | dedupe", options};
    Arguments paths = command_start(&command, argc, argv);
    normalize_records(&paths, &vouched);
    VECTOR_FREE(vouched);
    VECTOR_FREE(paths);
    return (int)report_finish();
}
