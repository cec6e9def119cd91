/* Cryptographic hashes, appended in lower-case hexadecimal to a buffer that the caller owns. */
#ifndef SKILLMILL_DIGEST_H
#define SKILLMILL_DIGEST_H

#include "common/base/str.h"

#include <nettle/sha2.h>

/* For text that comes in pieces. */
typedef struct sha256_ctx Sha256;
Sha256 sha256_start(void);
void sha256_add(Sha256 *sum, Str text);
void sha256_finish(Buf *out, Sha256 *sum);

void buf_add_sha256(Buf *out, Str text);
/* Only for joining with GH Archive, which hashes addresses this way. */
void buf_add_sha1(Buf *out, Str text);
void buf_add_hmac_sha256(Buf *out, Str key, Str text);

#endif
