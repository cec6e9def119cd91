#include "extract/git/pack_file.h"

#include "extract/git/mapped_file.h"
#include "extract/git/object_hash.h"

#include <errno.h>

/* Git adds and removes the two files one after the other, so one alone may only mean that it is at work. */
static bool map_half(const Pack *pack, const char *ending, Str *bytes, Findings *findings) {
    Buf path = {0};
    buf_format(&path, "%s%s", pack->stem.data, ending);
    const int error = map_file(path.data, bytes);
    if (error == ENOENT)
        note_suspect(findings, "'%s' is gone", path.data);
    else if (error)
        note_damage(findings, "'%s' is unreadable: %s", path.data, strerror(error));
    buf_free(&path);
    return !error;
}

/* An index of the first version has no mark at its start. Only git reads it. */
static bool is_old_index(Str index, size_t id_length) {
    const size_t fanout_size = NAMES_START - FANOUT_START;
    return index.length >= fanout_size &&
           index.length == fanout_size + number_at(index, fanout_size - 4) * (id_length + 4) + 2 * id_length;
}

static bool is_whole_index(Str index, size_t id_length) {
    return index.length >= NAMES_START && str_starts(index, STR("\377tOc\0\0\0\2")) &&
           index.length >= NAMES_START + number_at(index, NAMES_START - 4) * (id_length + 8) + 2 * id_length;
}

static bool has_sound_checksum(Str file, size_t id_length) {
    if (file.length < id_length)
        return false;
    ObjectHash hash = object_hash_start(id_length);
    object_hash_add(&hash, str_head(file, file.length - id_length));
    return object_hash_is(&hash, str_tail(file, id_length).data);
}

/* The index repeats the pack's checksum before its own. */
static bool data_fits_index(const Pack *pack, size_t id_length) {
    const Str repeated = str_head(str_tail(pack->index, 2 * id_length), id_length);
    const bool has_header = str_starts(pack->data, STR("PACK\0\0\0\2")) || str_starts(pack->data, STR("PACK\0\0\0\3"));
    return has_header && pack->data.length >= PACK_HEADER_SIZE + id_length &&
           (!pack->count || number_at(pack->data, PACK_HEADER_SIZE - 4) == pack->count) &&
           str_equal(str_tail(pack->data, id_length), repeated);
}

static void note_bad_index(const Pack *pack, Findings *findings) {
    note_damage(findings, "the pack index '%s.idx' is cut short or damaged", pack->stem.data);
}

static void note_bad_data(const Pack *pack, Findings *findings) {
    note_damage(findings, "the pack '%s.pack' is cut short or damaged", pack->stem.data);
}

Pack pack_open(Str stem, size_t id_length, Findings *findings) {
    Pack pack = {0};
    buf_format(&pack.stem, "%.*s", STR_ARG(stem));
    if (!map_half(&pack, ".idx", &pack.index, findings) || !map_half(&pack, ".pack", &pack.data, findings))
        return pack;
    if (is_whole_index(pack.index, id_length))
        pack.count = number_at(pack.index, NAMES_START - 4);
    else if (!is_old_index(pack.index, id_length))
        note_bad_index(&pack, findings);
    if (is_damaged(findings) || data_fits_index(&pack, id_length))
        return pack;
    if (has_sound_checksum(pack.index, id_length))
        note_bad_data(&pack, findings);
    else
        note_bad_index(&pack, findings);
    return pack;
}

void pack_verify(const Pack *pack, size_t id_length, bool with_data, Findings *findings) {
    if (!pack->data.length || is_damaged(findings))
        return;
    if (!has_sound_checksum(pack->index, id_length))
        note_bad_index(pack, findings);
    else if (with_data && !has_sound_checksum(pack->data, id_length))
        note_bad_data(pack, findings);
}

void pack_close(Pack *pack) {
    unmap_file(pack->index);
    unmap_file(pack->data);
    buf_free(&pack->stem);
}
