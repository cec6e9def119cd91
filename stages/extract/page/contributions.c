/* The repositories of a profile page. Each has its name, dates, description, roles, counts, summary and topics. */
#include "extract/loose_date.h"
#include "extract/page/sections.h"
#include "extract/page/unglue.h"

enum { MOST_ROLES = 20, MOST_TOPICS = 20 };

static const struct {
    const char *label;
    ActivityKind kind;
} COUNTS[] = {{"commit", ACTIVITY_AUTHOR},  {"pr", ACTIVITY_PULL},   {"pull", ACTIVITY_PULL},
              {"review", ACTIVITY_REVIEW},  {"push", ACTIVITY_PUSH}, {"issue", ACTIVITY_ISSUE},
              {"comment", ACTIVITY_COMMENT}};

static bool is_repo_name(Str text) {
    for (size_t i = 0; i < text.length; i++)
        if (!is_alphanumeric(text.data[i]) && !is_one_of(text.data[i], "/-_."))
            return false;
    return count_bytes(text, '/') == 1 && text.data[0] != '/' && !str_ends(text, STR("/"));
}

static bool read_span(Person *person, ClaimedWork *work, Str text) {
    static const char *const DASHES[] = {" - ", "\u2013", "\u2014", " to ", "-"};
    for (size_t i = 0; i < COUNT_OF(DASHES); i++) {
        const size_t at = str_find(text, str_of(DASHES[i]));
        if (at == NOT_FOUND)
            continue;
        const LooseDate first = loose_date(str_head(text, at), ORDER_UNKNOWN),
                        last = loose_date(str_from(text, at + strlen(DASHES[i])), ORDER_UNKNOWN);
        if (first.status == DATE_READ && !date_fault(last)) {
            person_keep_period(person, first, last, &work->first, &work->last);
            return true;
        }
    }
    return false;
}

/* The page prints them twice, perhaps on one line. */
static void read_roles(ClaimedWork *work, Str text) {
    const Str half = str_trim(str_head(text, text.length / 2));
    if (str_equal(half, str_trim(str_from(text, text.length / 2))))
        text = half;
    while (text.length && work->roles.count < MOST_ROLES) {
        const Str role = str_head(text, str_find(text, STR(" & ")));
        if (!str_list_has(&work->roles, role))
            VECTOR_PUSH(work->roles, role);
        text = str_from(text, role.length + strlen(" & "));
    }
}

/* "118 reviews, 19 commits, 87 PRs in 10 months". The span repeats the dates; counts that have no field, such as
 * branches and releases, are not work that a profile counts. */
static bool read_counts(ClaimedWork *work, Str text) {
    if (str_starts(text, STR("in ")))
        return true;
    text = str_head(text, str_find(text, STR(" in ")));
    for (int64_t amount = 0; text.length; text = str_trim(str_from(text, str_before(text, ',').length + 1))) {
        if (!take_amount(&text, &amount))
            return false;
        for (size_t i = 0; i < COUNT_OF(COUNTS); i++)
            if (str_equal_any_case(str_head(text, strlen(COUNTS[i].label)), str_of(COUNTS[i].label)))
                work->counts[COUNTS[i].kind] = count_of(amount);
    }
    return true;
}

/* GitHub's topics have only small letters, digits and hyphens. */
static bool is_topic_line(const PageLine *line) {
    const Str text = line->text;
    for (size_t i = 0; i < text.length; i++)
        if (!is_lower(text.data[i]) && !is_digit(text.data[i]) && !is_one_of(text.data[i], "- "))
            return false;
    return line->kind == PAGE_TEXT && !str_contains(text, STR(" in ")) && count_bytes(text, ' ') < MOST_TOPICS;
}

static void read_topics(Person *person, ClaimedWork *work, const PageLine *lines, size_t count) {
    if (count == 1 && !count_bytes(lines->text, ' ')) {
        split_glued(&work->topics, lines->text, person_join(person, work->repo, " ", work->description));
        return;
    }
    for (size_t i = 0; i < count; i++)
        for (Str rest = lines[i].text, topic; str_split(&rest, ' ', &topic);)
            VECTOR_PUSH(work->topics, topic);
}

static void read_work(const Section *section, const PageLine *lines, size_t count) {
    Person *person = section->person;
    ClaimedWork work = {.repo = lines[0].text};
    size_t topics = count;
    while (topics > 1 && is_topic_line(&lines[topics - 1]) && lines[topics - 2].kind == PAGE_TEXT)
        topics--;
    Buf description = {0}, summary = {0};
    LineKind label = PAGE_TEXT;
    for (const PageLine *line = lines + 1; line < lines + topics; line++) {
        if (line->kind != PAGE_TEXT)
            label = line->kind;
        else if (label == PAGE_ROLE)
            read_roles(&work, line->text);
        else if (label == PAGE_COUNTS && !read_counts(&work, line->text))
            reject_line(section, line, "a list of counts");
        else if (label != PAGE_COUNTS && (line > lines + 1 || !read_span(person, &work, line->text)))
            buf_format(label == PAGE_TEXT ? &description : &summary, "%.*s ", STR_ARG(line->text));
    }
    work.description = person_keep(person, buf_str(&description));
    work.summary = person_keep(person, buf_str(&summary));
    read_topics(person, &work, lines + topics, count - topics);
    VECTOR_PUSH(person->contributions, work);
    buf_free(&description);
    buf_free(&summary);
}

void read_contributions(const Section *section) {
    for (size_t start = 0, end = 0; start < section->count; start = end) {
        const PageLine *lines = section->lines;
        /* A role such as "UI/UX" follows its label; a repository follows none. */
        for (end = start + 1;
             end < section->count && !(is_repo_name(lines[end].text) && lines[end - 1].kind == PAGE_TEXT);)
            end++;
        if (is_repo_name(lines[start].text))
            read_work(section, lines + start, end - start);
        else
            reject_line(section, &lines[start], "a repository's owner/name");
    }
}
