#include "emit/warehouse/search_index.h"

#include "common/base/strset.h"
#include "common/present/terms.h"
#include "common/store/stored_profile.h"

struct SearchIndex {
    const Database *database;
    sqlite3_stmt *insert_profile, *insert_postings;
    TermReader reader;
    Buf packed;
    int64_t count;
    StrSet terms;
    VECTOR(Buf) postings; /* by the number of the term */
};

typedef struct {
    Str text;
    uint32_t number;
} Numbered;

typedef VECTOR(Numbered) NumberedList;

static NumberedList sorted(const StrList *texts) {
    NumberedList list = {0};
    VECTOR_RESERVE(list, texts->count);
    for (uint32_t i = 0; i < texts->count; i++)
        VECTOR_PUSH(list, (Numbered){texts->items[i], i});
    VECTOR_SORT(list, str_compare_items);
    return list;
}

/* A term that comes twice for one profile keeps its better measure. */
static void add_posting(Buf *postings, uint32_t row, Measure measure) {
    uint8_t *end = (uint8_t *)buf_reserve(postings, POSTING_SIZE);
    if (!postings->length || posting_row(end - POSTING_SIZE) != row) {
        posting_write(end, row, measure);
        postings->length += POSTING_SIZE;
    } else if (measure_exceeds(measure, posting_measure(end - POSTING_SIZE))) {
        posting_write(end - POSTING_SIZE, row, measure);
    }
}

static void take_term(void *context, Str term, Measure measure, const Json *source) {
    (void)source;
    SearchIndex *index = context;
    const uint32_t number = strset_add(&index->terms, term);
    VECTOR_COVER(index->postings, number);
    add_posting(&index->postings.items[number], (uint32_t)(index->count % PROFILES_PER_BLOCK), measure);
}

SearchIndex *search_index_new(const Database *database) {
    SearchIndex *index = allocate_zeroed(1, sizeof *index);
    Buf sql = {0};
    /* The postings have a rowid table: SQLite reads a long key whole each time it compares one. */
    buf_format(&sql,
               "PRAGMA user_version = %d;\n"
               "CREATE TABLE search_profiles (number INTEGER PRIMARY KEY, profile TEXT NOT NULL);\n"
               "CREATE TABLE search_postings (block INTEGER NOT NULL, term TEXT NOT NULL, postings BLOB NOT NULL,"
               " UNIQUE (block, term));",
               INDEX_VERSION);
    database_run(database, buf_c_string(&sql));
    buf_free(&sql);
    index->database = database;
    index->insert_profile = database_prepare(database, "INSERT INTO search_profiles VALUES (?, ?)");
    index->insert_postings = database_prepare(database, "INSERT INTO search_postings VALUES (?, ?, ?)");
    index->reader = (TermReader){take_term, index, ALL_FACETS};
    return index;
}

static void insert_postings(SearchIndex *index, int64_t block, Str term, Buf *postings) {
    sqlite3_stmt *insert = index->insert_postings;
    database_bind_int(index->database, insert, 1, block);
    database_bind_text(index->database, insert, 2, term);
    database_check(index->database, sqlite3_bind_blob64(insert, 3, postings->data, postings->length, SQLITE_STATIC));
    database_step(index->database, insert);
    buf_free(postings);
}

static void write_block(SearchIndex *index) {
    NumberedList terms = sorted(&index->terms.strings);
    VECTOR_EACH(term, terms)
        insert_postings(index, (index->count - 1) / PROFILES_PER_BLOCK, term->text,
                        &index->postings.items[term->number]);
    strset_clear(&index->terms);
    VECTOR_FREE(terms);
}

void search_index_add(SearchIndex *index, const Json *profile) {
    database_bind_int(index->database, index->insert_profile, 1, index->count);
    bind_stored_profile(index->database, index->insert_profile, 2, json_source(profile), &index->packed);
    database_step(index->database, index->insert_profile);
    read_terms(&index->reader, profile);
    if (++index->count % PROFILES_PER_BLOCK == 0)
        write_block(index);
}

void search_index_finish(SearchIndex *index, const StrList *ids) {
    write_block(index);
    NumberedList by_id = sorted(ids);
    uint32_t *places = allocate_zeroed(ids->count + 1, sizeof *places);
    for (uint32_t place = 0; place < by_id.count; place++)
        places[by_id.items[place].number] = place;
    Buf term = {0}, postings = {0};
    buf_add_term(&term, FACET_ID_ORDER, NO_STR);
    for (uint32_t number = 0; number < ids->count; number++) {
        add_posting(&postings, number % PROFILES_PER_BLOCK, (Measure){.value = places[number]});
        if ((number + 1) % PROFILES_PER_BLOCK == 0 || number + 1 == ids->count)
            insert_postings(index, number / PROFILES_PER_BLOCK, buf_str(&term), &postings);
    }
    buf_free(&term);
    free(places);
    VECTOR_FREE(by_id);
}

void search_index_free(SearchIndex *index) {
    VECTOR_EACH(postings, index->postings)
        buf_free(postings);
    VECTOR_FREE(index->postings);
    strset_free(&index->terms);
    buf_free(&index->packed);
    term_reader_free(&index->reader);
    free(index);
}
