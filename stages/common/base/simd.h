/* Says whether SSE2 may be used, and compares sixteen bytes at a time with it. Every user has a plain loop too. */
#ifndef SKILLMILL_SIMD_H
#define SKILLMILL_SIMD_H

enum { SIMD_BYTES = 16 };

#if defined(__SSE2__) && !defined(SKILLMILL_NO_SIMD)
#include <emmintrin.h>
#define HAVE_SSE2 1

static inline __m128i simd_load(const char *at) { return _mm_loadu_si128((const __m128i *)(const void *)at); }

/* A bit for each of the sixteen bytes from `at` that equals `byte`. */
static inline unsigned simd_matches(const char *at, char byte) {
    return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(simd_load(at), _mm_set1_epi8(byte)));
}

/* The same for a small letter, which also matches its capital. */
static inline unsigned simd_matches_letter(const char *at, char letter) {
    const __m128i small = _mm_or_si128(simd_load(at), _mm_set1_epi8('a' - 'A'));
    return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(small, _mm_set1_epi8(letter)));
}
#endif

#endif
