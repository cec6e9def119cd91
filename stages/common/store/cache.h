/* What the state holds of one input: a folder with an index, and files that are named by their checksums. Only the
 * index is ever replaced, so the folder holds the old records or the new ones wherever a run is stopped.
 * A Cache owns its memory, and the folder's lock from cache_open to cache_close. */
#ifndef SKILLMILL_CACHE_H
#define SKILLMILL_CACHE_H

#include "common/store/forgotten.h"

/* The first three are gzipped NDJSON. A repository's own record has a part to itself, since it changes every night. */
typedef enum { PART_HEAD, PART_RECORDS, PART_REJECTS, PART_HISTORY, PART_COUNT } CachePart;

/* One file. A commit's records are never divided between two. */
typedef struct {
    uint64_t checksum;
    int64_t lines, bytes; /* before compression */
} Segment;

typedef VECTOR(Segment) Segments;

typedef struct {
    Buf recipe;      /* a hash of all but the input that decides what the records are */
    Buf tables;      /* "NAME=CHECKSUM," for each table that was consulted */
    Buf fingerprint; /* a hash of what the input was like; empty if it must be looked at again */
    bool partial;    /* it has never been read to its end */
    Segments parts[PART_COUNT];
} CacheIndex;

typedef enum { CACHE_EMPTY, CACHE_DAMAGED, CACHE_SOUND } CacheHealth;

typedef struct {
    Buf folder, path, bytes;
    int lock;
    CacheHealth health;
    CacheIndex index; /* empty unless it is sound */
} Cache;

/* Creates the folder, waits for its lock, and checks every file. */
void cache_open(Cache *cache, const char *folder);
/* Stores a file, which lasts beyond the next cache_commit only if the index then lists it. */
Segment cache_store(Cache *cache, CachePart part, Str content);
/* Appends the content that was stored. */
void cache_load(Cache *cache, CachePart part, const Segment *segment, Buf *content);
/* The file's own bytes, which last until the next call. */
Str cache_file(Cache *cache, CachePart part, const Segment *segment);
/* Writes the index, and deletes every file that it does not list. */
void cache_commit(Cache *cache);
/* Rewrites the segments that hold anything of a forgotten person. The caller commits. */
void cache_scrub(Cache *cache, Forgotten *forgotten);
int64_t cache_lines(const Cache *cache, CachePart part);
void cache_close(Cache *cache);
void cache_index_free(CacheIndex *index);

#endif
