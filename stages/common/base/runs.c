#include "common/base/runs.h"

#include "common/base/output.h"

/* This many runs of one size are merged early, so that few files are open however large the input is. */
enum { RUNS_PER_MERGE = 160 };

static void merge_last(Runs *runs) {
    Runs last = {0};
    runs->files.count -= RUNS_PER_MERGE;
    const Run *first = runs->files.items + runs->files.count;
    const int merges = first->merges + 1;
    for (size_t i = 0; i < RUNS_PER_MERGE; i++)
        VECTOR_PUSH(last.files, first[i]);
    Spool merged = spool_new();
    for (Str line; runs_next(&last, &line);)
        output_line(merged.output, line);
    runs_free(&last);
    VECTOR_PUSH(runs->files, (Run){spool_read(&merged), .merges = merges});
}

void runs_add(Runs *runs, Input *sorted) {
    VECTOR_PUSH(runs->files, (Run){sorted});
    while (runs->files.count >= RUNS_PER_MERGE && runs->files.items[runs->files.count - RUNS_PER_MERGE].merges ==
                                                      runs->files.items[runs->files.count - 1].merges)
        merge_last(runs);
}

/* While merging, `files` is a heap with the smallest line first. */
static void sink(Runs *runs, size_t at) {
    Run *heap = runs->files.items;
    const Run sinking = heap[at];
    for (size_t child; (child = 2 * at + 1) < runs->files.count; at = child) {
        child += child + 1 < runs->files.count && str_compare(heap[child + 1].line, heap[child].line) < 0;
        if (str_compare(sinking.line, heap[child].line) <= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static void advance(Runs *runs, size_t at) {
    Run *run = &runs->files.items[at];
    if (input_line(run->input, &run->line) != LINE_WHOLE) {
        spool_close(run->input);
        *run = runs->files.items[--runs->files.count];
    }
    if (at < runs->files.count)
        sink(runs, at);
}

bool runs_next(Runs *runs, Str *line) {
    /* The first time, every run needs its first line; after that, only the one whose line was taken. */
    for (size_t at = runs->is_merging ? MIN(runs->files.count, 1) : runs->files.count; at--;)
        advance(runs, at);
    runs->is_merging = true;
    if (runs->files.count)
        *line = runs->files.items[0].line;
    return runs->files.count > 0;
}

void runs_free(Runs *runs) {
    VECTOR_EACH(run, runs->files)
        input_close(run->input);
    VECTOR_FREE(runs->files);
}
