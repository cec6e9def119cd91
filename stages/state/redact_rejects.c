/* The rejects of a run without --emails. Text that could not be read may hold an address in any form, or half of one,
 * so `raw` goes whole. The source and the line say where to find it. */
#include "common/base/json_writer.h"
#include "common/record/redact.h"
#include "common/record/report.h"
#include "state/reading.h"
#include "state/tasks.h"

typedef struct {
    Redactor redactor;
    Buf line;
} Redaction;

static void redact_reject(void *context, const Json *reject) {
    Redaction *redaction = context;
    buf_clear(&redaction->line);
    json_open_object(&redaction->line, NULL);
    json_copy_members(&redaction->line, redact_record(&redaction->redactor, reject), KEYS("raw"));
    json_close_object(&redaction->line);
    emit_record(buf_str(&redaction->line));
}

void redact_rejects(const char *const *operands, size_t count) {
    (void)count;
    Redaction redaction = {0};
    each_json_line(operands[0], redact_reject, &redaction);
    redactor_free(&redaction.redactor);
    buf_free(&redaction.line);
}
