#include "enrich/enrich.h"
#include "enrich/gitdm.h"

int main(int argc, char **argv) {
    Arguments affiliations = {0};
    const Option options[] = {
        {"affiliations", "FILE", "dated employers in one of gitdm's formats; may be repeated", .values = &affiliations},
        {0},
    };
    const Command command = {
        "enrich", "[OPTION]... [FILE]...",
        "Reads developer records from dedupe, and adds what is known of the world: places, employers, schools,\n"
        "time zones and roles. Where sources disagree it keeps one value and lists the others.",
        "extract ~/src/project | normalize | dedupe | enrich --vocab my-tables | score | emit", options};
    Arguments paths = command_start(&command, argc, argv);
    VECTOR_EACH(path, affiliations)
        gitdm_read(*path);
    VECTOR_FREE(affiliations);
    enrich_records(&paths);
    VECTOR_FREE(paths);
    return (int)report_finish();
}
