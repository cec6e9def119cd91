#include "ask/places.h"

#include "common/record/code_paths.h"

enum { DEVELOPER, IS_FOLDER, STRENGTH, RECENT_COMMITS, RECENT_REVIEWS, COMMITS, COAUTHORED, REVIEWS, LAST };

PlaceReader place_reader_new(Run *run, Str repo) {
    return (PlaceReader){run, repo,
                         SELECT(run,
                                "SELECT developer_id, is_folder, strength, recent_commits, recent_reviews, commits,"
                                " coauthored, reviews, last_date FROM path_work WHERE repo = ? AND path = ?",
                                repo)};
}

void place_reader_start(PlaceReader *reader, Str path) {
    sqlite3_reset(reader->select);
    database_bind_text(&reader->run->database, reader->select, 2, path);
}

KnownPlace find_place(PlaceReader *reader, Str path) {
    for (; !is_top_folder(path); path = folder_above(path)) {
        place_reader_start(reader, path);
        if (run_step(reader->run, reader->select))
            return (KnownPlace){path, sqlite3_column_int(reader->select, IS_FOLDER)};
    }
    return (KnownPlace){path, true};
}

bool place_reader_next(PlaceReader *reader, Str path, PlaceWork *work) {
    sqlite3_stmt *row = reader->select;
    if (!run_step(reader->run, row))
        return false;
    *work = (PlaceWork){database_bytes(row, DEVELOPER),
                        sqlite3_column_double(row, STRENGTH),
                        sqlite3_column_double(row, RECENT_COMMITS),
                        sqlite3_column_double(row, RECENT_REVIEWS),
                        {.subject = path,
                         .commits = sqlite3_column_int64(row, COMMITS),
                         .coauthored = sqlite3_column_int64(row, COAUTHORED),
                         .reviews = sqlite3_column_int64(row, REVIEWS),
                         .last = day_of_text(database_bytes(row, LAST))}};
    return true;
}
