#include "dedupe/link/advice.h"

#include "common/base/text.h"
#include "common/record/report.h"
#include "dedupe/link/overrides.h"

static bool holds_words(Str text, Str wanted) {
    Buf all = {0}, some = {0};
    buf_add_byte(&all, ' ');
    buf_add_byte(&some, ' ');
    text_add_words(&all, text);
    text_add_words(&some, wanted);
    buf_add_byte(&all, ' ');
    buf_add_byte(&some, ' ');
    const bool found = some.length > 2 && str_contains(buf_str(&all), buf_str(&some));
    buf_free(&all);
    buf_free(&some);
    return found;
}

static bool is_wanted(const Json *link, Str wanted) {
    bool found = str_equal(json_get_str(link, "key"), wanted) || holds_words(json_get_str(link, "name"), wanted);
    Str login = wanted;
    str_skip(&login, STR("@"));
    JSON_EACH(alias, json_get(link, "aliases"))
        found = found || holds_words(json_get_str(alias, "name"), wanted) ||
                str_equal_any_case(json_get_str(alias, "email"), wanted) ||
                str_equal_any_case(json_get_str(alias, "login"), login) ||
                str_equal_any_case(json_get_str(alias, "account"), wanted);
    return found;
}

static const char *meaning_of(Str rule_name) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if (str_is(rule_name, RULES[rule].name))
            return RULES[rule].meaning;
    return "";
}

bool explain_if_wanted(const Json *link, Str wanted) {
    if (!is_wanted(link, wanted))
        return false;
    Buf text = {0};
    StrSet keys = {0};
    JSON_EACH(alias, json_get(link, "aliases"))
        strset_add(&keys, json_get_str(alias, "key"));
    text_add_printable(&text, json_get_str(link, "name"));
    buf_format(&text, " (%.*s%s)\n", STR_ARG(json_get_str(link, "key")), json_get_flag(link, "bot") ? ", a bot" : "");
    JSON_EACH(alias, json_get(link, "aliases")) {
        const Identity identity = identity_read(alias);
        const Str rule = json_get_str(alias, "linked_by");
        buf_format(&text, "  %u. ", strset_find(&keys, json_get_str(alias, "key")) + 1);
        buf_add_selector(&text, &identity);
        buf_add(&text, STR("\n     "));
        if (json_get(alias, "linked_to"))
            buf_format(&text, "linked to %u by %.*s: ", strset_find(&keys, json_get_str(alias, "linked_to")) + 1,
                       STR_ARG(rule));
        buf_format(&text, "%s\n", meaning_of(rule));
    }
    output_line(standard_output(), buf_str(&text));
    strset_free(&keys);
    buf_free(&text);
    return true;
}

/* The selector of each alias in an unsure pair, by alias. The caller frees the array. */
static Str *collect_selectors(const Clusters *clusters, const Edges *unsure_pairs, Input *aliases, Arena *arena) {
    Str *selectors = allocate_zeroed(clusters->aliases.count, sizeof *selectors);
    VECTOR_EACH(pair, *unsure_pairs)
        selectors[pair->a] = selectors[pair->b] = NO_STR;
    JsonParser parser = {0};
    Buf text = {0};
    Str line = NO_STR;
    for (size_t arrival = 0; arrival < clusters->aliases.count && input_line(aliases, &line); arrival++) {
        Str *selector = &selectors[clusters->by_arrival[arrival]];
        if (!selector->data)
            continue;
        const Identity identity = identity_read(json_get(json_parse_own(&parser, line), "identity"));
        buf_clear(&text);
        buf_add_selector(&text, &identity);
        *selector = str_copy(arena, buf_str(&text));
    }
    buf_free(&text);
    json_parser_free(&parser);
    return selectors;
}

void print_suggestions(Clusters *clusters, const Edges *unsure_pairs, Input *aliases) {
    Arena arena = {0};
    Buf text = {0};
    Str *selectors = collect_selectors(clusters, unsure_pairs, aliases, &arena);
    VECTOR_EACH(pair, *unsure_pairs) {
        /* Joining them here keeps a pair from being listed twice, and leaves out those that the overrides keep apart.
         */
        if (cluster_of(clusters, pair->a) == cluster_of(clusters, pair->b) || clusters->aliases.items[pair->a].is_bot ||
            clusters_join(clusters, pair->a, pair->b, pair->rule))
            continue;
        buf_clear(&text);
        buf_format(&text, "same: %.*s | %.*s  # %s", STR_ARG(selectors[pair->a]), STR_ARG(selectors[pair->b]),
                   RULES[pair->rule].meaning);
        emit_record(buf_str(&text));
    }
    free(selectors);
    buf_free(&text);
    arena_free(&arena);
}
