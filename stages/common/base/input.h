/* Buffered reading of a file or a pipe. Gzip and UTF-16 are recognised from the content and undone, and a
 * byte-order mark is dropped. After a fault everything before it can still be read, and input_error says why the
 * rest cannot. Text that the functions return lasts until the next call that reads. */
#ifndef SKILLMILL_INPUT_H
#define SKILLMILL_INPUT_H

#include "common/base/str.h"

enum { RECORD_LIMIT_MIB = 64, RECORD_LIMIT = RECORD_LIMIT_MIB << 20 };

typedef struct Input Input;

typedef enum {
    LINE_NONE,         /* the input has ended */
    LINE_WHOLE,        /* without its newline */
    LINE_UNTERMINATED, /* the last one, with no newline after it */
    LINE_TOO_LONG      /* only its start is returned; the rest was skipped */
} LineStatus;

/* "-" is standard input. NULL, with errno set, if the file cannot be opened. */
Input *input_open(const char *path);
/* Takes the descriptor over and reads its bytes as they are, with no decoding and no limit on a line. */
Input *input_raw(int descriptor, const char *name);
void input_close(Input *input);

const char *input_name(const Input *input);
/* NULL while all is well. */
const char *input_error(const Input *input);

/* Ends the input within the next few records, with that error. `reason` must be a literal. */
void input_give_up(Input *input, const char *reason);

/* All unread bytes at hand: at least `wanted`, unless the input ends first. */
Str input_peek(Input *input, size_t wanted);
/* Passes over bytes that input_peek returned. */
void input_skip(Input *input, size_t count);
LineStatus input_line(Input *input, Str *line);
/* The same for a file that a person wrote, where a line may also end in CR or in CR LF. */
LineStatus input_text_line(Input *input, Str *line);
/* How many lines input_line and input_text_line have returned. */
int64_t input_line_number(const Input *input);

#endif
