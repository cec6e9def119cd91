#include "dedupe/words/change_words.h"

#include "common/base/tally.h"
#include "common/record/address_finder.h"
#include "common/vocab/subject_words.h"
#include "common/vocab/word_list.h"

/* Only the heaviest paths are listed. They stand for the others too, up to twice their own weight. */
PathShares path_shares_of(const Json *work) {
    const Json *paths = json_get(work, "paths");
    double listed = 0;
    JSON_EACH(path, paths)
        listed += (double)bounded_amount(json_get_int(path, "points"));
    const double half = (double)bounded_amount(json_get_int(work, "points")) / 2;
    return (PathShares){paths, json_first(paths), MAX(1, MAX(listed, half))};
}

bool path_shares_next(PathShares *shares, PathShare *path) {
    const Json *item = shares->next;
    if (!item)
        return false;
    *path =
        (PathShare){json_get_str(item, "path"), (double)bounded_amount(json_get_int(item, "points")) / shares->whole};
    shares->next = json_next(shares->paths, item);
    return true;
}

/* In "java/org/acme/billing", only "billing" names a part. */
static bool skip_package_root(Str folder, Str *rest) {
    static StrSet package_roots, domains;
    if (!strset_count(&domains)) {
        word_list_load(&package_roots, "path-words", "words", "package root");
        word_list_load(&domains, "path-words", "words", "domain");
    }
    Str after = *rest, domain, owner;
    if (!rest->length || !strset_has(&package_roots, folder))
        return false;
    if (str_split(&after, '/', &domain) && strset_has(&domains, domain) && str_split(&after, '/', &owner) &&
        after.length)
        *rest = after;
    return true;
}

/* Cut into words, an address would get past the redaction. */
static bool holds_address(Str name) {
    if (find_possible_sign(name) == NOT_FOUND)
        return false;
    AddressFinder finder = {0};
    find_addresses(&finder, name);
    const bool found = finder.found.count > 0;
    address_finder_free(&finder);
    return found;
}

bool next_path_name(Str *path, Str *name, Buf *scratch) {
    while (str_split(path, '/', name)) {
        if (skip_package_root(*name, path) || holds_address(*name))
            continue;
        const Str extension = str_after_last(*name, '.');
        if (!path->length || (extension.length < name->length && facts_of_spelling(extension, scratch).is_extension))
            *name = without_test_mark(str_before(*name, '.'), scratch);
        if (name->length && name->data[0] != '.')
            return true;
    }
    return false;
}
