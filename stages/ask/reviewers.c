#include "ask/reviewers.h"

#include "common/record/code_paths.h"

#include <math.h>

/* What the square root of someone's share of the recent work on a place adds to their weight. */
typedef struct {
    double reviews, commits;
} Worth;

static const Worth OF_THE_FILE = {1.5, 2.2}, OF_ITS_FOLDER = {3.7, 2.6}, OF_THE_FOLDERS_ABOVE = {1.6, 0},
                   OF_ANYTHING = {0, 1.5};
static const double OF_THIS_AUTHOR = 2.8, OF_THE_SAME_COMPANY = 1.2;
/* To land a change is less than to review it, but is all that many histories show. */
static const double LANDING_AS_REVIEW = 0.2;
/* Added to each whole, so that all of very little or very old work is no large share. */
static const double UNSEEN_WORK = 0.1;
/* Only these are looked up, to see whether they are active and where they work. */
enum { CANDIDATES_BEYOND_THE_WANTED = 40 };

typedef struct {
    StrSet paths;
    VECTOR(Worth) worths; /* by path */
} WeighedPlaces;

static void weigh_place(WeighedPlaces *places, Str path, Worth worth, double share) {
    const uint32_t id = strset_add(&places->paths, path);
    VECTOR_COVER(places->worths, id);
    places->worths.items[id].reviews += share * worth.reviews;
    places->worths.items[id].commits += share * worth.commits;
}

/* A new file, or a folder, stands in for the file as well. */
static void weigh_path(WeighedPlaces *places, KnownPlace place, double share) {
    const Str folder = place.is_folder ? place.path : folder_above(place.path);
    weigh_place(places, place.path, OF_THE_FILE, share);
    weigh_place(places, folder, OF_ITS_FOLDER, share);
    double count = is_top_folder(folder);
    for (Str above = folder; !is_top_folder(above); above = folder_above(above))
        count++;
    Str above = folder;
    do {
        above = folder_above(above);
        weigh_place(places, above, OF_THE_FOLDERS_ABOVE, share / count);
    } while (!is_top_folder(above));
}

static void add_place(Candidates *candidates, PlaceReader *reader, Str path, Worth worth) {
    VECTOR(PlaceWork) rows = {0};
    Worth whole = {UNSEEN_WORK, UNSEEN_WORK};
    place_reader_start(reader, path);
    for (PlaceWork work; place_reader_next(reader, path, &work);) {
        if (work.recent_commits + work.recent_reviews <= 0)
            continue;
        work.developer = str_copy(&reader->run->arena, work.developer);
        whole.reviews += work.recent_reviews;
        whole.commits += work.recent_commits;
        VECTOR_PUSH(rows, work);
    }
    VECTOR_EACH(work, rows) {
        work->reason.merit = worth.reviews * sqrt(work->recent_reviews / whole.reviews) +
                             worth.commits * sqrt(work->recent_commits / whole.commits);
        candidates_add(candidates, work->developer, work->reason.merit, work->reason);
    }
    VECTOR_FREE(rows);
}

static void add_author(Candidates *candidates, Run *run, Str repo, const Person *author) {
    enum { REVIEWER, RECENT, REVIEWS, LANDED, LAST, WHOLE };
    sqlite3_stmt *row =
        SELECT(run,
               "SELECT *, sum(recent) OVER () FROM (SELECT reviewer_id,"
               " coalesce(recent_reviews, 0) + ?3 * coalesce(recent_landed, 0) AS recent, reviews, landed, last_date"
               " FROM review_pairs WHERE repo = ?1 AND author_id = ?2)",
               repo, author->id);
    database_check(&run->database, sqlite3_bind_double(row, 3, LANDING_AS_REVIEW));
    while (run_step(run, row)) {
        const double share = sqlite3_column_double(row, RECENT) / (sqlite3_column_double(row, WHOLE) + UNSEEN_WORK);
        const Reason reason = {author->name,
                               true,
                               .reviews = sqlite3_column_int64(row, REVIEWS),
                               .landed = sqlite3_column_int64(row, LANDED),
                               .last = day_of_text(database_bytes(row, LAST)),
                               .merit = OF_THIS_AUTHOR * sqrt(share)};
        candidates_add(candidates, database_bytes(row, REVIEWER), reason.merit, reason);
    }
}

static void keep_available(Candidates *candidates, PlaceReader *reader, const StrList *authors, Str company,
                           size_t most) {
    size_t kept = 0;
    VECTOR_EACH(candidate, candidates->list) {
        if (kept >= CANDIDATES_BEYOND_THE_WANTED && kept - CANDIDATES_BEYOND_THE_WANTED >= most)
            break;
        candidate_load(candidate, reader->run, reader->repo);
        if (!candidate->is_active || str_list_has(authors, candidate->id))
            continue;
        if (company.length && str_equal(company, candidate->person.company))
            candidate->weight += OF_THE_SAME_COMPANY * MIN(1, candidate->weight);
        candidates->list.items[kept++] = *candidate;
    }
    candidates->list.count = kept;
}

void rank_reviewers(Candidates *candidates, PlaceReader *reader, const StrList *paths, const StrList *authors,
                    size_t most) {
    WeighedPlaces places = {0};
    VECTOR_EACH(path, *paths)
        weigh_path(&places, find_place(reader, *path), 1.0 / (double)paths->count);
    weigh_place(&places, TOP_FOLDER, OF_ANYTHING, 1);
    for (uint32_t i = 0; i < places.worths.count; i++)
        add_place(candidates, reader, str_copy(&reader->run->arena, strset_at(&places.paths, i)),
                  places.worths.items[i]);
    const Person author = authors->count == 1 ? run_person(reader->run, authors->items[0]) : (Person){0};
    if (author.id.length)
        add_author(candidates, reader->run, reader->repo, &author);
    candidates_rank(candidates);
    keep_available(candidates, reader, authors, author.company, most);
    candidates_rank(candidates);
    candidates->list.count = MIN(candidates->list.count, most);
    strset_free(&places.paths);
    VECTOR_FREE(places.worths);
}
