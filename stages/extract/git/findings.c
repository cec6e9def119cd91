#include "extract/git/findings.h"

#include "common/record/report.h"

static const char *const GAP_REASONS[GAP_KINDS] = {
    [GAP_FOLDER_DEPTH] = "folders are nested deeper than the limit of 500 levels",
    [GAP_FOLDER_COUNT] = "over the limit of a million folders",
    [GAP_LISTED_BYTES] = "over the limit of 256 MiB of folder listings",
    [GAP_LISTING_SIZE] = "a folder's listing is over the limit of 64 MiB",
    [GAP_BAD_LISTING] = "a folder's listing is malformed",
    [GAP_FILES_OF_COMMIT] = "over the limit of 50,000 files a commit",
    [GAP_FILES_OF_HEAD] = "it is over the limit of 2 million files",
    [GAP_FILE_SIZE_IN_HEAD] = "a mailmap, manifest, README or other file of settings is over the limit of 8 MiB",
    [GAP_NAMES_IN_HEAD] = "over the limit of 50,000 names of folders, of modules or of dependencies",
    [GAP_ATTRIBUTE_RULES] = "its .gitattributes are over the limit of 10,000 rules for Linguist",
};

void note_damage(Findings *findings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!findings->damage.length)
        buf_format_list(&findings->damage, format, arguments);
    va_end(arguments);
}

void note_suspect(Findings *findings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!findings->suspect.length)
        buf_format_list(&findings->suspect, format, arguments);
    va_end(arguments);
}

void note_git_failure(Findings *findings, Str message) {
    str_skip(&message, STR("fatal: "));
    note_damage(findings, "%.*s", STR_ARG(str_or(message, STR("git failed without a message"))));
}

static void report_gaps(const Findings *findings, Place place) {
    for (Gap gap = 0; gap < GAP_KINDS; gap++) {
        const bool in_head = findings->head_gaps & gap_bit(gap);
        const bool in_commits = findings->commit_gaps & gap_bit(gap);
        if (in_head)
            report_notice(place, "HEAD was read in part: %s", GAP_REASONS[gap]);
        if (in_commits)
            report_notice(place, "some commits were read in part: %s", GAP_REASONS[gap]);
    }
}

/* The text has no counts, so that every share of a repository gives the same one. */
static void report_lack(const Findings *findings, Place place) {
    if (findings->is_partial_clone)
        report_notice(place,
                      "a partial clone that lacks %s, which earn no lines or skills; to mend it, clone it again "
                      "without --filter",
                      findings->lacks_trees ? "folders and files (trees and blobs)" : "file contents (blobs)");
    else
        report_notice(place, "some file contents (blobs) are missing, though it is no partial clone, and earn no lines "
                             "or skills; 'git fsck' lists them, and a new clone mends it");
}

void findings_report(const Findings *findings, const char *path) {
    const Place place = {path, 0};
    report_gaps(findings, place);
    if (is_damaged(findings)) {
        report_failed_input(place, "cannot read the git repository: %.*s", STR_ARG(buf_str(&findings->damage)));
        return;
    }
    if (findings->lacks_blobs || findings->lacks_trees)
        report_lack(findings, place);
    report_whole_input();
}

void findings_free(Findings *findings) {
    buf_free(&findings->damage);
    buf_free(&findings->suspect);
}
