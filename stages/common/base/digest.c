#include "common/base/digest.h"

#include <nettle/hmac.h>
#include <nettle/sha1.h>

static const uint8_t *bytes_of(Str text) { return (const uint8_t *)str_or(text, NO_STR).data; }

Sha256 sha256_start(void) {
    Sha256 sum;
    sha256_init(&sum);
    return sum;
}

void sha256_add(Sha256 *sum, Str text) { sha256_update(sum, text.length, bytes_of(text)); }

void sha256_finish(Buf *out, Sha256 *sum) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(sum, sizeof digest, digest);
    buf_add_hex(out, digest, sizeof digest);
}

void buf_add_sha256(Buf *out, Str text) {
    Sha256 sum = sha256_start();
    sha256_add(&sum, text);
    sha256_finish(out, &sum);
}

void buf_add_sha1(Buf *out, Str text) {
    struct sha1_ctx context;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&context);
    sha1_update(&context, text.length, bytes_of(text));
    sha1_digest(&context, sizeof digest, digest);
    buf_add_hex(out, digest, sizeof digest);
}

void buf_add_hmac_sha256(Buf *out, Str key, Str text) {
    struct hmac_sha256_ctx context;
    uint8_t digest[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&context, key.length, bytes_of(key));
    hmac_sha256_update(&context, text.length, bytes_of(text));
    hmac_sha256_digest(&context, sizeof digest, digest);
    buf_add_hex(out, digest, sizeof digest);
}
