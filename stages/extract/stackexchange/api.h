/* Replies of the Stack Exchange API: users, questions, answers, and a user's tags. */
#ifndef SKILLMILL_EXTRACT_STACKEXCHANGE_API_H
#define SKILLMILL_EXTRACT_STACKEXCHANGE_API_H

#include "extract/source.h"

bool is_api_reply(const json_t *json);
bool read_api_reply(const Item *item);

#endif
