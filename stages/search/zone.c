#include "search/zone.h"

#include "common/vocab/zones.h"

static Node *between(Query *query, Str label, int least, int most) {
    Node *node = query_term(query, FACET_ZONE, NO_STR, label);
    node->bounded = true;
    node->least = least;
    node->most = most;
    return node;
}

static int read_distance(const Query *query, Str text) {
    Str hours = str_from(text, strlen("~"));
    int minutes = 0;
    str_drop(&hours, STR("h"));
    if (!read_duration(hours, &minutes))
        query_die(query, text, "expected a number of hours up to 14 after '~', as in tz:berlin~2");
    return minutes;
}

Node *zone_node(Query *query, Str value) {
    const Str name = str_before(value, '~');
    OffsetRange range;
    if (!zone_named(name, &range))
        query_die(query, value, "expected an offset such as +1 or UTC-5, or a zone, a large city or a country");
    const Str after_name = {name.data + name.length, value.length - name.length};
    const int distance = after_name.length ? read_distance(query, after_name) : 0;
    const int width = range.east - range.west + 2 * distance;
    const int west = minutes_round_the_world(range.west - distance);
    /* A range across Greenwich is two. */
    Node *node = between(query, value, west, west + width);
    return west + width < MINUTES_PER_DAY
               ? node
               : query_join(query, NODE_OR, node, between(query, value, 0, west + width - MINUTES_PER_DAY));
}
