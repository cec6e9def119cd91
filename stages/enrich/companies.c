#include "enrich/companies.h"

#include "common/base/table.h"

static struct {
    bool loaded;
    NameMap by_spelling;
    NameMap by_domain; /* a domain of no employer has an empty name */
    StrSet users_domains, legal_forms, non_answers, unknowns, no_employers;
    Arena arena;
} known;

static void add_word(void *context, const TableRow *row) {
    (void)context;
    if (str_is(row->cells[1], "legal form"))
        strset_add(&known.legal_forms, words_of(&known.arena, row->cells[0]));
    else if (str_is(row->cells[1], "no answer"))
        strset_add(&known.non_answers, name_key(&known.arena, row->cells[0]));
    else if (str_is(row->cells[1], "unknown"))
        strset_add(&known.unknowns, name_key(&known.arena, row->cells[0]));
    else if (str_is(row->cells[1], "no employer"))
        strset_add(&known.no_employers, name_key(&known.arena, row->cells[0]));
    else
        table_die(row, "the kind must be 'legal form', 'no answer', 'unknown' or 'no employer'");
}

/* `words` without its last few, if those are a legal form such as "inc" or "s r l". */
static Str without_legal_form(Str words) {
    enum { LONGEST_FORM = 24 };
    for (size_t at = words.length > LONGEST_FORM ? words.length - LONGEST_FORM : 0; at < words.length; at++)
        if (words.data[at] == ' ' && strset_has(&known.legal_forms, str_from(words, at + 1)))
            return str_head(words, at);
    return words;
}

/* Twice, for "Co., Ltd." and "Pty Ltd". */
static Str company_key(Arena *arena, Str text) {
    return name_key(arena, without_legal_form(without_legal_form(words_of(arena, text))));
}

static Str lower_case(Arena *arena, Str text) {
    char *copy = arena_bytes(arena, text.length + 1);
    for (size_t i = 0; i < text.length; i++)
        copy[i] = to_lower(text.data[i]);
    return (Str){copy, text.length};
}

static void add_domain(Str domain, Str company, bool is_users) {
    domain = lower_case(&known.arena, str_trim(domain));
    if (is_users)
        strset_add(&known.users_domains, domain);
    if (is_users || !strset_has(&known.users_domains, domain))
        name_map_set(&known.by_domain, domain, company);
}

static void add_company(void *context, const TableRow *row) {
    (void)context;
    const Str name = row->cells[0];
    if (!name.length)
        table_die(row, "the company has no name");
    name_map_set(&known.by_spelling, company_key(&known.arena, name), name);
    for (Str rest = row->cells[1], domain; str_split(&rest, ',', &domain);)
        add_domain(domain, name, row->is_users);
    for (Str rest = row->cells[2], alias; str_split(&rest, ',', &alias);)
        name_map_set(&known.by_spelling, company_key(&known.arena, alias), name);
}

static void add_mail_domain(void *context, const TableRow *row) {
    (void)context;
    add_domain(row->cells[0], NO_STR, row->is_users);
}

static void load_companies(void) {
    if (known.loaded)
        return;
    known.loaded = true;
    table_read("company-words", "word,kind", add_word, NULL);
    table_read("companies", "name,domains,aliases", add_company, NULL);
    table_read("mail-domains", "domain", add_mail_domain, NULL);
}

/* GitHub's company field names organisations as "@acme", the employer first. */
static Str tidied(Arena *arena, Str text) {
    text = cleaned(arena, text);
    if (str_skip(&text, STR("@")) && str_contains(text, STR(" @")))
        text = str_head(text, str_find(text, STR(" @")));
    while (text.length && is_one_of(text.data[text.length - 1], ",;/&| "))
        text.length--;
    return str_trim(text);
}

Name company_named(Arena *arena, Str text) {
    if (!text.length)
        return (Name){0};
    load_companies();
    text = tidied(arena, text);
    const Str key = company_key(arena, text);
    if (!key.length || strset_has(&known.non_answers, key) || strset_has(&known.unknowns, key))
        return (Name){0};
    const Str name =
        str_or(name_map_get(&known.by_spelling, key), name_map_get(&known.by_domain, lower_case(arena, text)));
    return name.length ? (Name){name, company_key(arena, name)} : (Name){text, key};
}

Name former_company_named(Arena *arena, Str text) {
    Name name = company_named(arena, text);
    if (name.key.length && !str_equal(name.key, company_key(arena, text)))
        name.text = tidied(arena, text);
    return name;
}

bool read_stated_company(Arena *arena, Str text, Name *company) {
    load_companies();
    const Str key = name_key(arena, text);
    if (!key.length || strset_has(&known.unknowns, key))
        return false;
    *company = strset_has(&known.no_employers, key) ? (Name){0} : company_named(arena, text);
    return true;
}

bool is_noreply(Arena *arena, Str label) {
    const Str key = name_key(arena, label);
    return str_contains(key, STR("noreply")) || str_contains(key, STR("donotreply"));
}

Str company_of_domain(Arena *arena, Str domain) {
    enum { LONGEST_DOMAIN = 253 };
    load_companies();
    if (domain.length > LONGEST_DOMAIN || is_noreply(arena, domain))
        return NO_STR;
    Str suffix = lower_case(arena, domain), label;
    while (suffix.length && !strset_has(&known.by_domain.keys, suffix))
        str_split(&suffix, '.', &label);
    return name_map_get(&known.by_domain, suffix);
}
