/* Reads objects straight from a repository's pack files (gitformat-pack(5)), several times faster than asking git.
 * It trusts nothing in them: whatever it cannot read, or finds at odds with its CRC in the index, is OBJECT_MISSING,
 * and the caller asks git instead. */
#ifndef SKILLMILL_EXTRACT_PACK_H
#define SKILLMILL_EXTRACT_PACK_H

#include "extract/git/git.h"
#include "extract/git/object.h"
#include "extract/git/pack_file.h"

typedef struct Packs Packs;

Packs *packs_open(const StrList *object_folders, size_t id_length, Findings *findings);
/* NULL past the last. */
const Pack *packs_at(const Packs *packs, size_t number);
/* The pack whose index lists the object, or NULL. */
const Pack *packs_find(Packs *packs, const ObjectId *id);
ObjectStatus packs_read(Packs *packs, const ObjectId *id, size_t size_limit, Object **object);
void packs_close(Packs *packs);

#endif
