#include "search/matcher.h"

#include "search/absent_facts.h"

enum { TOP_SCORE = 10, VALUE_SHIFT = 8, SCORE_SHIFT = 44, CLAIM_SHIFT = 56 };

typedef struct {
    Matcher *matcher;
    size_t rows;
    PostingSource source;
    void *context;
} Block;

/* A claim never meets a threshold: its figure is not on the scale. */
static bool satisfies(const Node *term, Measure measure) {
    const int64_t figure = has_score(term) ? measure.score : measure.value;
    return !term->bounded || (!measure.claimed && figure >= term->least && figure <= term->most);
}

static Rank rank_of(const Query *query, const Node *term, Measure measure) {
    const Rank score = MIN(measure.score, TOP_SCORE);
    if (!term->ranks)
        return 0;
    /* Against a job a claim is better than a gap; in a query, where there are no gaps, it comes last. */
    if (measure.claimed)
        return 1 + score - (query->is_job ? 0 : (Rank)1 << CLAIM_SHIFT);
    return (query->ranking == RANK_BY_SCORES ? score << SCORE_SHIFT : 0) + ((Rank)(measure.value + 1LL) << VALUE_SHIFT);
}

static Rank either(NodeKind kind, Rank a, Rank b) {
    return kind == NODE_OR || a == NO_MATCH || b == NO_MATCH ? MAX(a, b) : a + b;
}

void note_postings(Node *term, Str postings) {
    term->seen |= postings.length > 0;
    for (size_t at = 0; !term->observed && at + POSTING_SIZE <= postings.length; at += POSTING_SIZE)
        term->observed = !posting_measure((const uint8_t *)postings.data + at).claimed;
}

/* Joins a term to `ranks` as NODE_OR or NODE_SUM would, touching only the rows that have it. */
static void add_term(const Block *block, NodeKind kind, Node *term, Rank *ranks) {
    const Str postings = block->source(block->context, term);
    note_postings(term, postings);
    for (size_t at = 0; at + POSTING_SIZE <= postings.length; at += POSTING_SIZE) {
        const uint8_t *posting = (const uint8_t *)postings.data + at;
        const Measure measure = posting_measure(posting);
        if (satisfies(term, measure))
            ranks[posting_row(posting)] =
                either(kind, ranks[posting_row(posting)], rank_of(block->matcher->query, term, measure));
    }
}

static Rank *level(Matcher *matcher, size_t depth) {
    while (matcher->levels.count <= depth)
        VECTOR_PUSH(matcher->levels, allocate_zeroed(PROFILES_PER_BLOCK, sizeof(Rank)));
    return matcher->levels.items[depth];
}

static void combine(NodeKind kind, Rank *ranks, const Rank *others, size_t rows) {
    for (size_t row = 0; row < rows; row++) {
        const Rank a = ranks[row], b = others[row];
        if (kind != NODE_AND) {
            ranks[row] = either(kind, a, b);
            continue;
        }
        /* Without a branch, which would be mispredicted half the time. */
        const uint64_t missing = -(uint64_t)(MIN(a, b) == NO_MATCH);
        ranks[row] = (Rank)((((uint64_t)a + (uint64_t)b) & ~missing) | ((uint64_t)NO_MATCH & missing));
    }
}

static Rank *evaluate(const Block *block, Node *node, size_t depth) {
    Rank *ranks = node->left ? evaluate(block, node->left, depth) : level(block->matcher, depth);
    if (node->kind == NODE_TERM) {
        for (size_t row = 0; row < block->rows; row++)
            ranks[row] = NO_MATCH;
        add_term(block, NODE_OR, node, ranks);
    } else if (node->kind == NODE_NOT) {
        for (size_t row = 0; row < block->rows; row++)
            ranks[row] = ranks[row] == NO_MATCH ? 0 : NO_MATCH;
    } else if (node->kind != NODE_AND && node->right->kind == NODE_TERM) {
        add_term(block, node->kind, node->right, ranks);
    } else {
        combine(node->kind, ranks, evaluate(block, node->right, depth + 1), block->rows);
    }
    return ranks;
}

const Rank *match_block(Matcher *matcher, size_t rows, PostingSource source, void *context) {
    return evaluate(&(Block){matcher, rows, source, context}, matcher->query->root, 0);
}

static void take_term(void *context, Str text, Measure measure, const Json *source) {
    const Matcher *matcher = context;
    static const Json NOTHING = {.kind = JSON_KIND_NULL};
    note_fact(matcher->query, text);
    VECTOR_EACH(term, matcher->query->terms) {
        Finding *finding = &matcher->findings[(*term)->index];
        if (!str_equal((*term)->term, text) ||
            (finding->source && !measure_exceeds(measure, posting_measure(finding->posting))))
            continue;
        finding->source = source ? source : &NOTHING;
        finding->is_topic = (*term)->facet == FACET_TOPIC;
        posting_write(finding->posting, 0, measure);
    }
}

static Str found_posting(void *context, const Node *term) {
    const Finding *finding = &((const Matcher *)context)->findings[term->index];
    return finding->source ? (Str){(const char *)finding->posting, POSTING_SIZE} : NO_STR;
}

static Rank rank_of_found(Matcher *matcher, Node *node) {
    return *evaluate(&(Block){matcher, 1, found_posting, matcher}, node, 0);
}

bool matcher_read(Matcher *matcher, const Json *profile) {
    bool has_any = false;
    memset(matcher->findings, 0, matcher->query->terms.count * sizeof *matcher->findings);
    read_terms(&matcher->reader, profile);
    VECTOR_EACH(term, matcher->query->terms) {
        note_postings(*term, found_posting(matcher, *term));
        has_any |= matcher->findings[(*term)->index].source != NULL;
    }
    return has_any;
}

Rank match_profile(Matcher *matcher, const Json *profile) {
    matcher_read(matcher, profile);
    return rank_of_found(matcher, matcher->query->root);
}

static void account(Matcher *matcher, Node *node) {
    if (node->kind == NODE_TERM) {
        matcher->findings[node->index].counts = node->ranks && rank_of_found(matcher, node) != NO_MATCH;
    } else if (node->kind == NODE_OR) {
        const Rank left = rank_of_found(matcher, node->left), right = rank_of_found(matcher, node->right);
        account(matcher, left >= right ? node->left : node->right);
    } else if (node->kind != NODE_NOT) {
        account(matcher, node->left);
        account(matcher, node->right);
    }
}

void matcher_account(Matcher *matcher, const Json *profile) {
    match_profile(matcher, profile);
    account(matcher, matcher->query->root);
    VECTOR_EACH(term, matcher->query->terms) {
        const Finding *topic = &matcher->findings[(*term)->index];
        if (!(*term)->stands_for || !(*term)->ranks || !topic->source)
            continue;
        Finding *principal = &matcher->findings[(*term)->stands_for->index];
        const bool is_stronger = measure_exceeds(posting_measure(topic->posting), posting_measure(principal->posting));
        if (topic->counts || !principal->source || (is_stronger && !principal->counts))
            *principal = *topic;
    }
}

static void prepare(Matcher *matcher) {
    const Query *query = matcher->query;
    matcher->findings = reallocate(matcher->findings, query->terms.count, sizeof *matcher->findings);
    matcher->reader.facets = 0;
    VECTOR_EACH(term, query->terms)
        if ((*term)->in_use || !query->is_settled)
            matcher->reader.facets |= facet_bit((*term)->facet);
}

Matcher *matcher_new(Query *query) {
    Matcher *matcher = allocate_zeroed(1, sizeof *matcher);
    matcher->query = query;
    matcher->reader = (TermReader){take_term, matcher};
    prepare(matcher);
    return matcher;
}

void matcher_settle(Matcher *matcher) {
    query_settle(matcher->query);
    prepare(matcher);
}

void matcher_free(Matcher *matcher) {
    VECTOR_EACH(ranks, matcher->levels)
        free(*ranks);
    VECTOR_FREE(matcher->levels);
    term_reader_free(&matcher->reader);
    free(matcher->findings);
    free(matcher);
}
