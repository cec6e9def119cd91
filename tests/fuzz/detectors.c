/* Stands in for a stage under command.c. The first piece is a skill's `detectors` cell in --vocab, and the others are
 * texts to try them on. A real stage loads its detectors once in its life, so this includes the module to start anew.
 */
#include "normalize/skills/detectors.c" // NOLINT(bugprone-suspicious-include)

#include "common/base/files.h"
#include "pieces.h"

int stage_main(int argc, char **argv);

static void forget_rules(void) {
    RuleIndex *indexes[] = {&detectors.languages, &detectors.words, &detectors.packages, &detectors.files};
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        strset_clear(&indexes[i]->keys);
        indexes[i]->first_rules.count = 0;
    }
    detectors.rules.count = 0;
    memset(detectors.is_outline_of_word, 0, sizeof detectors.is_outline_of_word);
}

int stage_main(int argc, char **argv) {
    static Str texts[MOST_PIECES];
    static Buf input;
    static Hits hits;
    if (!strset_count(&detectors.suffixes))
        word_list_load(&detectors.suffixes, "path-words", "words", "suffix");
    require(file_read(argv[argc - 1], &input));
    cut_into_pieces(buf_str(&input), texts);
    forget_rules();
    add_detectors(&(Skill){.detectors = texts[0], .file = "skills.tsv", .line = 1});
    for (size_t i = 1; i < MOST_PIECES; i++) {
        hits.count = 0;
        detect_in_language(texts[i], &hits);
        detect_in_path(texts[i], &hits);
        detect_in_repository_name(texts[i], &hits);
        detect_in_subject(texts[i], &hits);
        detect_in_package(texts[i], &hits);
    }
    return 0;
}
