/* The rejects of a run without --emails. Text that could not be read may hold an address in any form, or half of one,
 * so `raw` loses every word that could be part of one. The source and the line say where to find the text. */
#include "common/base/json_writer.h"
#include "common/record/redact.h"
#include "common/record/report.h"
#include "state/reading.h"
#include "state/tasks.h"

typedef struct {
    Redactor redactor;
    Buf line, raw;
} Redaction;

static bool ends_word(char byte) { return is_space(byte) || is_one_of(byte, ",;|\"<>{}"); }

/* It has a sign or an escape that could hide one, or reads like a host's name. */
static bool could_be_of_address(Str word) {
    for (size_t i = 0; i < word.length; i++) {
        const bool starts_label = i > 0 && word.data[i - 1] == '.' && !is_digit(word.data[i]);
        if (starts_label || is_one_of(word.data[i], "@%&\\"))
            return true;
    }
    return false;
}

static void add_harmless_words(Buf *out, Str text) {
    while (text.length) {
        size_t length = 0;
        while (length < text.length && !ends_word(text.data[length]))
            length++;
        const Str word = str_head(text, length);
        buf_add(out, could_be_of_address(word) ? STR("[withheld]") : word);
        buf_add(out, str_head(str_from(text, length), 1));
        text = str_from(text, length + 1);
    }
}

static void redact_reject(void *context, const Json *reject) {
    Redaction *redaction = context;
    const Json *redacted = redact_record(&redaction->redactor, reject);
    buf_clear(&redaction->raw);
    add_harmless_words(&redaction->raw, json_get_str(redacted, "raw"));
    buf_clear(&redaction->line);
    json_open_object(&redaction->line, NULL);
    json_copy_members(&redaction->line, redacted, KEYS("raw"));
    json_put_str(&redaction->line, "raw", buf_str(&redaction->raw));
    json_close_object(&redaction->line);
    emit_record(buf_str(&redaction->line));
}

void redact_rejects(const char *const *operands, size_t count) {
    (void)count;
    Redaction redaction = {0};
    each_json_line(operands[0], redact_reject, &redaction);
    redactor_free(&redaction.redactor);
    buf_free(&redaction.line);
    buf_free(&redaction.raw);
}
