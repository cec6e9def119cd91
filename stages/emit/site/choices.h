/* What the site offers in its menus and completions: the skills, countries, roles, languages and badges of the
 * profiles, and how many people have each. Zero-initialise it; choices_finish frees it. */
#ifndef SKILLMILL_CHOICES_H
#define SKILLMILL_CHOICES_H

#include "common/base/json.h"
#include "common/base/strset.h"
#include "emit/site/dictionary.h"

typedef enum { MENU_COUNTRY, MENU_ROLE, MENU_LANGUAGE, MENU_SPOKEN, MENU_BADGE, MENU_COUNT } MenuKind;

typedef struct {
    Str value, name;
    int64_t people;
} Choice;

typedef struct {
    StrSet values;
    VECTOR(Choice) choices; /* by the number of the value */
} Menu;

typedef struct {
    Menu skills, menus[MENU_COUNT];
    Arena names;
} Choices;

void choices_add(Choices *choices, const Json *profile);
/* The menus and the vocabulary go in the catalog. Open skills have no limit, so they go in the dictionary "spellings".
 */
void choices_finish(Choices *choices, SiteFolder *folder);

#endif
