#include "extract/content/line_diff.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { OLD, NEW, LONG_BLOCK = 1024, BLOCK = 256, WORD = 8, WORK_LIMIT = 20 * 1000 * 1000 };

static size_t common_start(Str a, Str b) {
    const size_t limit = MIN(a.length, b.length);
    size_t same = 0;
    while (same + LONG_BLOCK <= limit && !memcmp(a.data + same, b.data + same, LONG_BLOCK))
        same += LONG_BLOCK;
    same += str_common_start(str_from(a, same), str_from(b, same));
    return str_find_last(str_head(a, same), '\n') + 1; /* NOT_FOUND wraps to 0 */
}

static size_t common_end(Str a, Str b) {
    const size_t limit = MIN(a.length, b.length);
    size_t same = 0;
    while (same + LONG_BLOCK <= limit &&
           !memcmp(a.data + a.length - same - LONG_BLOCK, b.data + b.length - same - LONG_BLOCK, LONG_BLOCK))
        same += LONG_BLOCK;
    while (same + BLOCK <= limit && !memcmp(a.data + a.length - same - BLOCK, b.data + b.length - same - BLOCK, BLOCK))
        same += BLOCK;
    while (same + WORD <= limit && !memcmp(a.data + a.length - same - WORD, b.data + b.length - same - WORD, WORD))
        same += WORD;
    while (same < limit && a.data[a.length - same - 1] == b.data[b.length - same - 1])
        same++;
    if ((same == a.length || a.data[a.length - same - 1] == '\n') &&
        (same == b.length || b.data[b.length - same - 1] == '\n'))
        return same;
    const size_t newline = str_find_byte(str_tail(a, same), '\n');
    return newline == NOT_FOUND ? 0 : same - newline - 1;
}

static bool is_layout(char c) { return is_space(c) || c == '"' || c == '\'' || c == ',' || c == ';' || c == '\\'; }

static bool differ_only_in_layout(Str a, Str b) {
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a.length && is_layout(a.data[i]))
            i++;
        while (j < b.length && is_layout(b.data[j]))
            j++;
        if (i == a.length || j == b.length)
            return i == a.length && j == b.length;
        if (a.data[i] != b.data[j])
            return false;
    }
}

/* Moves the first line out of `text` and notes its hash. The newline is part of a line, as it is for git. */
static inline Str take_line(LineDiffer *differ, int side, Str *text) {
    const char *newline = memchr(text->data, '\n', text->length);
    const Str line = {text->data, newline ? (size_t)(newline - text->data) + 1 : text->length};
    VECTOR_PUSH(differ->hashes[side], XXH3_64bits(line.data, line.length));
    *text = str_from(*text, line.length);
    return line;
}

static inline uint32_t *slot_of(const LineDiffer *differ, uint64_t hash) {
    const size_t mask = differ->slots.count - 1;
    size_t at = hash & mask;
    while (differ->slots.items[at] && differ->hashes[OLD].items[differ->slots.items[at] - 1] != hash)
        at = (at + 1) & mask;
    return &differ->slots.items[at];
}

static void read_old_lines(LineDiffer *differ, Str text) {
    differ->hashes[OLD].count = differ->old_lines.count = differ->slots.count = 0;
    for (uint32_t start = 0, end = 0; text.length; start = end) {
        end += (uint32_t)take_line(differ, OLD, &text).length;
        VECTOR_PUSH(differ->old_lines, (OldLine){start, end});
    }
    size_t size = 16;
    while (size < differ->old_lines.count * 4)
        size *= 2;
    VECTOR_COVER(differ->slots, size - 1);
    for (uint32_t i = 0; i < differ->old_lines.count; i++) {
        uint32_t *slot = slot_of(differ, differ->hashes[OLD].items[i]);
        *slot = *slot ? *slot : i + 1;
        differ->old_lines.items[i].first_equal = *slot - 1;
        differ->old_lines.items[*slot - 1].in_old++;
    }
}

static inline void note_shared(LineDiffer *differ, uint32_t number) {
    differ->old_lines.items[number].in_new++;
    VECTOR_PUSH(differ->shared[NEW], number);
}

/* What follows a shared line mostly follows it in the old text too, and then needs no hashing or looking up. */
static void take_lines_after(LineDiffer *differ, uint32_t number, Str old_text, Str *text) {
    const OldLine *lines = differ->old_lines.items;
    const size_t start = lines[number].end, end = start + str_common_start(str_from(old_text, start), *text);
    /* The last old line may lack its newline. */
    while (number + 2 < differ->old_lines.count && lines[number + 1].end <= end) {
        VECTOR_PUSH(differ->hashes[NEW], differ->hashes[OLD].items[number + 1]);
        note_shared(differ, lines[++number].first_equal);
    }
    *text = str_from(*text, lines[number].end - start);
}

static void read_new_lines(LineDiffer *differ, Str old_text, Str text) {
    differ->hashes[NEW].count = differ->shared[NEW].count = differ->new_lines.count = 0;
    while (text.length) {
        const Str line = take_line(differ, NEW, &text);
        const uint32_t found = *slot_of(differ, differ->hashes[NEW].items[differ->hashes[NEW].count - 1]);
        if (found) {
            note_shared(differ, found - 1);
            take_lines_after(differ, found - 1, old_text, &text);
        } else {
            VECTOR_PUSH(differ->new_lines, line);
        }
    }
}

/* A line that one side lacks cannot be matched, and leaving those out leaves little to search. */
static void list_shared_old_lines(LineDiffer *differ, Str old_text, LineChange *change) {
    differ->shared[OLD].count = differ->gone_lines.count = 0;
    VECTOR_EACH(line, differ->old_lines) {
        const size_t length = line->end - line->start;
        if (differ->old_lines.items[line->first_equal].in_new)
            VECTOR_PUSH(differ->shared[OLD], line->first_equal);
        else
            VECTOR_PUSH(differ->gone_lines, (Str){old_text.data + line->start, length});
        change->kept_bytes +=
            line->in_new * (line->in_new <= line->in_old ? length : length * line->in_old / line->in_new);
    }
}

static size_t matches_in_any_order(const LineDiffer *differ) {
    size_t matches = 0;
    VECTOR_EACH(line, differ->old_lines)
        matches += MIN(line->in_old, line->in_new);
    return matches;
}

static uint64_t sum_of_hashes(const LineDiffer *differ, int side) {
    uint64_t sum = 0;
    VECTOR_EACH(hash, differ->hashes[side])
        sum += *hash;
    return sum;
}

/* Extends the furthest path on one diagonal, and returns the work done. */
static inline int32_t advance(const LineNumbers *shorter, const LineNumbers *longer, int32_t *furthest,
                              int32_t diagonal) {
    const int32_t start = MAX(furthest[diagonal - 1], furthest[diagonal + 1] - 1);
    size_t y = (size_t)start, x = (size_t)(start - diagonal);
    while (x < shorter->count && y < longer->count && shorter->items[x] == longer->items[y]) {
        x++;
        y++;
    }
    furthest[diagonal] = (int32_t)y + 1; /* one more than the position, so that zero means "not reached" */
    return (int32_t)y - start + 1;
}

/* The length of a longest common subsequence, by the O(NP) search of Wu, Manber, Myers and Miller. */
static size_t matches_in_order(LineDiffer *differ) {
    const int short_side = differ->shared[OLD].count <= differ->shared[NEW].count ? OLD : NEW;
    const LineNumbers *shorter = &differ->shared[short_side], *longer = &differ->shared[!short_side];
    if (!shorter->count)
        return 0;
    differ->furthest.count = 0;
    VECTOR_COVER(differ->furthest, shorter->count + longer->count + 2);
    int32_t *furthest = differ->furthest.items + shorter->count + 1;
    const int32_t delta = (int32_t)(longer->count - shorter->count);
    int64_t work = 0;
    for (int32_t deletions = 0; work < WORK_LIMIT; deletions++) {
        for (int32_t diagonal = -deletions; diagonal < delta; diagonal++)
            work += advance(shorter, longer, furthest, diagonal);
        for (int32_t diagonal = delta + deletions; diagonal >= delta; diagonal--)
            work += advance(shorter, longer, furthest, diagonal);
        if ((size_t)furthest[delta] > longer->count)
            return shorter->count - (size_t)deletions;
    }
    return matches_in_any_order(differ);
}

LineChange find_same_ends(Str a, Str b) {
    const size_t start = common_start(a, b);
    return (LineChange){.same_start = start, .same_end = common_end(str_from(a, start), str_from(b, start))};
}

Str changed_part(Str text, const LineChange *change) {
    return str_from(str_head(text, text.length - change->same_end), change->same_start);
}

LineChange count_changed_lines(LineDiffer *differ, Str old_text, Str new_text) {
    LineChange change = find_same_ends(old_text, new_text);
    old_text = changed_part(old_text, &change);
    new_text = changed_part(new_text, &change);
    change.kept_bytes = change.same_start + change.same_end;
    change.only_layout = (old_text.length || new_text.length) && differ_only_in_layout(old_text, new_text);
    read_old_lines(differ, old_text);
    read_new_lines(differ, old_text, new_text);
    list_shared_old_lines(differ, old_text, &change);
    change.patch = sum_of_hashes(differ, NEW) - sum_of_hashes(differ, OLD);
    const size_t matches = matches_in_order(differ);
    change.added = (uint32_t)(differ->hashes[NEW].count - matches);
    change.deleted = (uint32_t)(differ->hashes[OLD].count - matches);
    return change;
}

void line_differ_free(LineDiffer *differ) {
    for (int side = OLD; side <= NEW; side++) {
        VECTOR_FREE(differ->hashes[side]);
        VECTOR_FREE(differ->shared[side]);
    }
    VECTOR_FREE(differ->new_lines);
    VECTOR_FREE(differ->gone_lines);
    VECTOR_FREE(differ->old_lines);
    VECTOR_FREE(differ->slots);
    VECTOR_FREE(differ->furthest);
}
