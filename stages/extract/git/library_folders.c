#include "extract/git/library_folders.h"

#include "common/base/json_writer.h"
#include "extract/content/licences.h"

enum { MOST_FOLDERS = 1000, LARGEST_LICENCE = 256 * 1024 };

static Str parent_of(Str path) {
    const size_t slash = str_find_last(path, '/');
    return slash == NOT_FOUND ? NO_STR : str_head(path, slash);
}

void read_licence(ObjectStore *store, const ObjectId *licence, StrSet *holders, StrSet *titles) {
    Object *blob = NULL;
    if (object_store_try(store, licence, LARGEST_LICENCE, &blob) == OBJECT_FOUND) {
        add_holder_words(holders, object_text(blob));
        if (titles)
            strset_add(titles, licence_title(object_text(blob)));
    }
    object_release(blob);
}

void library_folders_note(LibraryFolders *libraries, const TreeChange *file) {
    if (!is_licence(file->path))
        return;
    const Str folder = parent_of(file->path);
    const bool may_be_copy = place_of_folder(folder) != PLACE_ORDINARY || is_release_folder(folder);
    const bool is_wanted = !folder.length || (may_be_copy && libraries->licences.count < MOST_FOLDERS);
    if (is_wanted && strset_add_new(&libraries->folders, folder))
        VECTOR_PUSH(libraries->licences, file->new_id);
}

static bool is_named_for(Str folder, const StrSet *project_words) {
    StrSet words = {0};
    add_name_words(&words, str_after_last(folder, '/'));
    const bool is_named = share_a_word(&words, project_words);
    strset_free(&words);
    return is_named;
}

static void write_rule(Buf *rules, Str folder) {
    for (size_t i = 0; i < folder.length; i++)
        if (is_one_of(folder.data[i], "*?[\\"))
            return;
    Buf pattern = {0};
    buf_format(&pattern, "%.*s/**", STR_ARG(folder));
    json_open_object(rules, NULL);
    json_write_str(rules, "pattern", buf_str(&pattern));
    json_write_bool(rules, "vendored", true);
    json_close_object(rules);
    buf_free(&pattern);
}

void library_folders_write(Buf *rules, LibraryFolders *libraries, ObjectStore *store, Str repository) {
    StrSet insiders = {0}, holders = {0}, own_places = {0};
    add_name_words(&insiders, repository);
    /* Some projects keep their own parts in deps/, and name them after themselves. */
    VECTOR_EACH(folder, libraries->folders.strings)
        if (is_named_for(*folder, &insiders))
            strset_add(&own_places, parent_of(*folder));
    const uint32_t top = strset_find(&libraries->folders, NO_STR), name_words = strset_count(&insiders);
    if (top != NO_ID)
        read_licence(store, &libraries->licences.items[top], &insiders, NULL);
    const bool knows_holder = strset_count(&insiders) > name_words;
    for (uint32_t i = 0; i < libraries->licences.count; i++) {
        const Str folder = strset_at(&libraries->folders, i);
        if (i == top || strset_has(&own_places, parent_of(folder)))
            continue;
        strset_clear(&holders);
        read_licence(store, &libraries->licences.items[i], &holders, NULL);
        const bool is_sure_place = place_of_folder(folder) == PLACE_OF_LIBRARIES || is_release_folder(folder);
        if (!share_a_word(&holders, &insiders) && (is_sure_place || (knows_holder && strset_count(&holders))))
            write_rule(rules, folder);
    }
    strset_free(&insiders);
    strset_free(&holders);
    strset_free(&own_places);
    strset_free(&libraries->folders);
    VECTOR_FREE(libraries->licences);
}
