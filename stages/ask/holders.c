#include "ask/holders.h"

People people_load(Run *run) {
    People people = {0};
    sqlite3_stmt *row =
        database_prepare(&run->database, "SELECT id, has_left, last_active FROM developers WHERE NOT bot ORDER BY id");
    while (run_step(run, row)) {
        const bool has_left = sqlite3_column_int(row, 1);
        strset_add(&people.ids, database_bytes(row, 0));
        VECTOR_PUSH(people.has_left, has_left);
        VECTOR_PUSH(people.is_active, !has_left && is_still_active(day_of_text(database_bytes(row, 2)), run->as_of));
    }
    return people;
}

void people_free(People *people) {
    strset_free(&people->ids);
    VECTOR_FREE(people->is_active);
    VECTOR_FREE(people->has_left);
}

CodeMap load_code_map(Run *run, const People *people, Str repo) {
    enum { DEVELOPER, LAST, PATH, IS_FOLDER, STRENGTH };
    StrSet active = {0};
    sqlite3_stmt *row = SELECT(run, "SELECT developer_id, last_date FROM contributions WHERE repo = ?", repo);
    while (run_step(run, row))
        if (is_still_active(day_of_text(database_bytes(row, LAST)), run->as_of))
            strset_add(&active, database_bytes(row, DEVELOPER));
    sqlite3_finalize(row);
    CodeMap map = {0};
    row = SELECT(run, "SELECT developer_id, last_date, path, is_folder, strength FROM path_work WHERE repo = ?", repo);
    while (run_step(run, row)) {
        const uint32_t person = strset_find(&people->ids, database_bytes(row, DEVELOPER));
        if (person == NO_ID)
            continue;
        const bool is_active = !people->has_left.items[person] && strset_has(&active, database_bytes(row, DEVELOPER));
        code_map_add(
            &map, database_bytes(row, PATH), sqlite3_column_int(row, IS_FOLDER),
            (Holder){person, sqlite3_column_double(row, STRENGTH), day_of_text(database_bytes(row, LAST)), is_active});
    }
    sqlite3_finalize(row);
    strset_free(&active);
    code_map_judge(&map);
    return map;
}
