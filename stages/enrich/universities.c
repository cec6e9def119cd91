#include "enrich/universities.h"

#include "common/base/table.h"
#include "enrich/names.h"

enum { COUNTRY_CODE_LENGTH = 2 };

static struct {
    bool loaded;
    NameMap by_domain;
    StrSet endings, starts, alumni_labels;
} known;

static void add_university(void *context, const TableRow *row) {
    (void)context;
    if (!row->cells[0].length)
        table_die(row, "the university has no name");
    for (Str rest = row->cells[1], domain; str_split(&rest, ',', &domain);)
        name_map_set(&known.by_domain, str_trim(domain), row->cells[0]);
}

static void add_label(void *context, const TableRow *row) {
    (void)context;
    if (str_is(row->cells[1], "ending"))
        strset_add(&known.endings, row->cells[0]);
    else if (str_is(row->cells[1], "start"))
        strset_add(&known.starts, row->cells[0]);
    else if (str_is(row->cells[1], "alumni"))
        strset_add(&known.alumni_labels, row->cells[0]);
    else
        table_die(row, "the kind must be 'ending', 'start' or 'alumni'");
}

/* Whether it is one label before "edu" or "ac.uk", or a name such as "uni-example.de". */
static bool is_academic(Str domain) {
    Str label = NO_STR, ending = NO_STR;
    str_split(&domain, '.', &label);
    if (domain.length == COUNTRY_CODE_LENGTH)
        return str_find_byte(label, '-') != NOT_FOUND && strset_has(&known.starts, str_before(label, '-'));
    str_split(&domain, '.', &ending);
    return strset_has(&known.endings, ending) && (!domain.length || domain.length == COUNTRY_CODE_LENGTH);
}

Str university_of_domain(Str domain) {
    if (!known.loaded) {
        known.loaded = true;
        table_read("universities", "name,domains", add_university, NULL);
        table_read("academic-domains", "label,kind", add_label, NULL);
    }
    for (Str label; domain.length;) {
        if (strset_has(&known.by_domain.keys, domain))
            return name_map_get(&known.by_domain, domain);
        if (is_academic(domain))
            return domain;
        str_split(&domain, '.', &label);
        if (strset_has(&known.alumni_labels, label))
            break;
    }
    return NO_STR;
}
