/* The one definition of the warehouse tables. Rows, DDL, load scripts and the column reference all come from it. */
#ifndef SKILLMILL_SCHEMA_H
#define SKILLMILL_SCHEMA_H

#include "common/base/str.h"

typedef enum {
    TYPE_TEXT,
    TYPE_LIST,    /* texts joined by "; " */
    TYPE_INTEGER, /* null when unknown */
    TYPE_COUNT,   /* zero when none was seen */
    TYPE_REAL,
    TYPE_FLAG, /* false when absent */
    TYPE_DATE,
    TYPE_MOMENT,
    COLUMN_TYPE_COUNT
} ColumnType;

/* Where a column's value is: in the row's own object or one around it, or the place of that object in its list. */
typedef enum { IN_ITEM, IN_PARENT, IN_PROFILE, ITEM_ORDINAL, PARENT_ORDINAL } Origin;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is the one that reads best in schema.c
typedef struct {
    const char *name;
    ColumnType type;
    const char *help; /* without quotes or backslashes */
    const char *path; /* in the record; NULL if it is the name */
    Origin origin;
    const char *references; /* the table whose id it holds */
    bool required, indexed;
} Column;

typedef enum {
    TABLE_DEVELOPERS,
    TABLE_ALIASES,
    TABLE_SKILLS,
    TABLE_SKILL_YEARS,
    TABLE_EVIDENCE,
    TABLE_LANGUAGES,
    TABLE_CONTRIBUTIONS,
    TABLE_EDUCATION,
    TABLE_POSITIONS,
    TABLE_YEARLY_ACTIVITY,
    TABLE_BADGES,
    TABLE_CONFLICTS,
    TABLE_VOCABULARY,
    TABLE_ACTIVITIES, /* last, since it is there only on request */
    TABLE_COUNT
} TableId;

typedef struct {
    const char *name, *help;
    const Column *columns;
    size_t column_count;
    size_t key_count;              /* the first columns are the primary key */
    const char *list, *inner_list; /* the list of a profile, and the list in its items, that give the rows */
} Table;

extern const Table TABLES[TABLE_COUNT];

/* How many of TABLES a run writes. */
static inline size_t tables_written(bool with_activities) { return with_activities ? TABLE_COUNT : TABLE_ACTIVITIES; }

static inline bool column_is_never_null(const Column *column) {
    return column->required || column->type == TYPE_COUNT || column->type == TYPE_FLAG;
}

#endif
