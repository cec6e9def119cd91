#include "extract/json_file.h"

#include "extract/json_stream.h"
#include "extract/latest.h"

/* A file that starts with this many values that no source knows is taken to be of another kind. */
enum { LEADING_FAULTS_LIMIT = 100, HELD_TEXT_LIMIT = 64 * 1024 };

typedef struct {
    Place place;
    Str text;
    const char *syntax_error; /* NULL for a sound value of an unknown kind */
} Fault;

typedef struct {
    const Job *job;
    bool has_item, has_wrapper, stopped;
    VECTOR(Fault) held; /* until an item shows that the file is of a known kind */
    Arena arena;
} JsonFile;

static Str skip_filler(Str text) {
    while (text.length && (!text.data[0] || is_space(text.data[0])))
        text = str_from(text, 1);
    return text;
}

bool looks_like_json(const ExtractSettings *settings, Str start) {
    (void)settings;
    while (starts_remark(start))
        start = str_from(start, str_before(start, '\n').length + 1);
    const Str text = skip_filler(start), second = skip_filler(str_from(text, 1));
    if (!text.length || text.data[0] == '{')
        return true;
    if (text.data[0] == '[' && (!second.length || is_one_of(second.data[0], "{[]")))
        return true;
    /* A piece of a file of lines may begin in the middle of one. */
    const size_t line = str_find(text, STR("\n{\""));
    return line != NOT_FOUND && line + 3 < text.length && is_lower(text.data[line + 3]);
}

bool reject_item(const Item *item, const char *reason) {
    reject(item->place, json_source(item->json), "%s", reason);
    return true;
}

static void reject_fault(const Fault *fault) {
    if (fault->syntax_error)
        reject(fault->place, fault->text, "not valid JSON: %s", fault->syntax_error);
    else
        reject(fault->place, fault->text, "a JSON value of no known kind");
}

static void add_fault(JsonFile *file, Fault fault) {
    if (file->has_item) {
        reject_fault(&fault);
        return;
    }
    fault.text = str_copy(&file->arena, str_head(fault.text, HELD_TEXT_LIMIT));
    VECTOR_PUSH(file->held, fault);
    file->stopped = file->held.count >= LEADING_FAULTS_LIMIT;
}

/* Sets `item->document` unless a source of streams takes the item, so events and records are parsed only once. */
static const Source *recognise(const char *format, Item *item) {
    if (!json_is(item->json, JSON_KIND_OBJECT))
        return NULL;
    const Source *source = source_for_item(format, item->json);
    if (source)
        return source;
    if (!item->document)
        item->document = doc_load(item->owner, item->json);
    return source_for_document(format, item->document);
}

static void read_item(JsonFile *file, Item item);

static void read_wrapped_items(JsonFile *file, const Item *wrapper) {
    const json_t *documents = doc_get(wrapper->document, "items");
    size_t index = 0;
    file->has_wrapper = true;
    JSON_EACH(json, json_get(wrapper->json, "items")) {
        if (file->stopped)
            return;
        read_item(file, (Item){file->job, wrapper->place, json, json_array_get(documents, index++), wrapper->owner});
    }
}

static void read_item(JsonFile *file, Item item) {
    const Source *source = recognise(file->job->settings->format, &item);
    if (source) {
        if (!file->has_item)
            VECTOR_EACH(fault, file->held)
                reject_fault(fault);
        file->has_item = true;
        file->stopped = !source->read_item(&item);
    } else if (json_is(json_get(item.json, "items"), JSON_KIND_ARRAY)) {
        read_wrapped_items(file, &item);
    } else {
        add_fault(file, (Fault){item.place, json_source(item.json), NULL});
    }
}

static void read_value(JsonFile *file, const Json *json, Place place) {
    JsonDocument document = {0};
    read_item(file, (Item){.job = file->job, .place = place, .json = json, .owner = &document});
    doc_free(&document);
}

static bool stands_alone(const Json *json) {
    JsonDocument document = {0};
    const Source *source = recognise(NULL, &(Item){.json = json, .owner = &document});
    doc_free(&document);
    return source && source->is_never_nested;
}

static void report_end(const JsonFile *file, const JsonStream *stream) {
    const Place place = {input_name(file->job->input), 0};
    const Fault *first = !file->has_item && file->held.count ? file->held.items : NULL;
    const char *format = file->job->settings->format;
    if (input_error(file->job->input) || (file->stopped && !first))
        return;
    if (first && first->syntax_error)
        report_failed_input(first->place, "not valid JSON: %s", first->syntax_error);
    else if (first && format)
        report_failed_input(place, "JSON, but not in the format '%s'", format);
    else if (first)
        report_failed_input(place, "JSON, but not in a known format");
    else if (stream->cut_short)
        report_failed_input(place, "the JSON is cut short; all that was whole has been read");
    else if (!file->has_item && !file->has_wrapper && !stream->has_list)
        report_failed_input(place, "not in a known format: it holds only filler bytes");
    else
        report_whole_input();
}

void read_json_file(const Job *job) {
    JsonStream stream = {.input = job->input, .stands_alone = stands_alone};
    JsonFile file = {.job = job};
    for (StreamedValue value; !file.stopped && json_stream_next(&stream, &value);) {
        const Place place = {input_name(job->input), value.line};
        if (value.json)
            read_value(&file, value.json, place);
        else
            add_fault(&file, (Fault){place, value.text, value.error});
    }
    latest_flush();
    report_end(&file, &stream);
    json_stream_free(&stream);
    VECTOR_FREE(file.held);
    arena_free(&file.arena);
}
