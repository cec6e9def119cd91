#include "extract/stackexchange/api.h"

#include "extract/accounts.h"
#include "extract/html.h"
#include "extract/json_file.h"
#include "extract/stackexchange/network.h"

static Count count_at(const json_t *json, const char *key) {
    Count count = {0};
    count.is_known = doc_read_whole_number(json, key, &count.value);
    return count;
}

/* Some clients save the API's seconds as milliseconds or as a date. 0 if it is no time. */
static int64_t time_at(const json_t *json, const char *key) {
    const int64_t year_5000 = 95617584000, number = doc_whole_number(json, key);
    const int64_t seconds = number > year_5000 ? number / 1000 : number;
    return seconds > 0 && seconds <= year_5000 ? seconds : seconds_of_text(doc_get_str(json, key));
}

/* The API escapes text for HTML. The result lasts until `scratch` changes. */
static Str text_at(Buf *scratch, const json_t *json, const char *key) {
    buf_clear(scratch);
    html_add_unescaped(scratch, doc_get_str(json, key));
    return buf_str(scratch);
}

/* Also reads a post's short `owner` object, which has no dates, so that a full user record outranks it. */
static void read_user(const Item *item, Str site, const json_t *json) {
    static Buf name, location;
    write_site_user(item->job->settings, site,
                    &(SiteUser){.id = doc_whole_number(json, "user_id"),
                                .network_id = doc_whole_number(json, "account_id"),
                                .created = time_at(json, "creation_date"),
                                .last_seen = time_at(json, "last_access_date"),
                                .reputation = count_at(json, "reputation"),
                                .answers = count_at(json, "answer_count"),
                                .questions = count_at(json, "question_count"),
                                .name = text_at(&name, json, "display_name"),
                                .location = text_at(&location, json, "location"),
                                .website = doc_get_str(json, "website_url"),
                                .about = doc_get_str(json, "about_me")});
}

static void read_post(const Item *item, Str site, const json_t *json) {
    static Buf title;
    StrList tags = {0};
    const json_t *tag_names = doc_get(json, "tags"), *replies = doc_get(json, "answers");
    for (size_t i = 0; i < json_array_size(tag_names); i++)
        VECTOR_PUSH(tags, doc_str(json_array_get(tag_names, i)));
    const int64_t answer = doc_whole_number(json, "answer_id"), question = doc_whole_number(json, "question_id");
    const Post post = {.kind = answer ? ACTIVITY_ANSWER : ACTIVITY_QUESTION,
                       .id = answer ? answer : question,
                       .question = answer ? question : 0,
                       .accepted_answer = doc_whole_number(json, "accepted_answer_id"),
                       .votes = doc_whole_number(json, "score"),
                       .views = doc_whole_number(json, "view_count"),
                       .seconds = time_at(json, "creation_date"),
                       .is_accepted = doc_get_flag(json, "is_accepted"),
                       .owner = doc_whole_number(doc_get(json, "owner"), "user_id"),
                       .title = text_at(&title, json, "title"),
                       .tags = &tags};
    if (post.id > 0 && post.seconds > 0) {
        write_post(item->job->settings, site, &post);
        if (post.owner > 0 && within_dates(item->job->settings, post.seconds))
            read_user(item, site, doc_get(json, "owner"));
    } else {
        reject(item->place, doc_source(item->owner, json), "the post has no valid id or 'creation_date'");
    }
    VECTOR_FREE(tags);
    for (size_t i = 0; i < json_array_size(replies); i++)
        read_post(item, site, json_array_get(replies, i));
}

/* A list of top tags counts answers. The plain list counts posts of both kinds, so it only shows the tag. */
static void read_tag(const Item *item, Str site, const json_t *json) {
    static Buf account;
    (void)item;
    const Str tag = doc_get_str(json, "tag_name");
    const int64_t user = doc_whole_number(json, "user_id");
    const bool has_only_questions = tag.length && doc_whole_number(json, "answer_count") <= 0;
    if (user <= 0 || has_only_questions) {
        count_other("not_work", 1);
        return;
    }
    set_site_account(&account, site, user);
    Person person = {.source = "stackexchange", .actor.account = buf_str(&account), .site = site};
    if (tag.length)
        VECTOR_PUSH(person.tag_totals, (TagTotal){tag, count_at(json, "answer_count"), count_at(json, "answer_score")});
    else
        person_add_skill(&person, doc_get_str(json, "name"), 0);
    person_write(&person);
    person_free(&person);
}

typedef void (*Reader)(const Item *item, Str site, const json_t *json);

static Reader reader_for(const json_t *json) {
    if (doc_get(json, "question_id") && doc_get(json, "creation_date"))
        return read_post;
    if (!doc_get(json, "user_id"))
        return NULL;
    if (doc_get(json, "tag_name") || doc_get(json, "has_synonyms"))
        return read_tag;
    return doc_get(json, "reputation") && doc_get(json, "display_name") ? read_user : NULL;
}

static bool is_error(const json_t *json) { return doc_get(json, "error_id") && doc_get(json, "error_name"); }

/* A whole reply is taken at once where its first item is known, so that one item's link gives the site of all. */
static const json_t *items_of(const json_t *json) {
    const json_t *items = doc_get(json, "items");
    return reader_for(json_array_get(items, 0)) ? items : NULL;
}

bool is_api_reply(const json_t *json) { return is_error(json) || items_of(json) || reader_for(json); }

static Str linked_host(const json_t *json) {
    return web_address(str_or(doc_get_str(json, "link"), doc_str(doc_path(json, "owner.link")))).host;
}

static bool find_site(Buf *site, const Item *item) {
    Str host = linked_host(item->document);
    const json_t *items = items_of(item->document);
    for (size_t i = 0; i < json_array_size(items) && !host.length; i++)
        host = linked_host(json_array_get(items, i));
    const bool is_overridden = item->job->name && !web_address(str_of(item->job->name)).path.length;
    if (is_overridden || !host.length)
        return set_named_site(site, item->job);
    buf_clear(site);
    buf_add_lower(site, host);
    return true;
}

static void read_element(const Item *item, Str site, const json_t *json) {
    const Reader read = reader_for(json);
    if (read)
        read(item, site, json);
    else
        reject(item->place, doc_source(item->owner, json), "an item that is no user, post or tag");
}

bool read_api_reply(const Item *item) {
    static Buf site;
    if (is_error(item->document)) {
        report_failed_input(item->place, "Stack Exchange answered with an error: %.*s",
                            STR_ARG(str_head(doc_get_str(item->document, "error_message"), 200)));
        return false;
    }
    if (!find_site(&site, item)) {
        report_failed_input(item->place, "this Stack Exchange reply does not name its site; put it in a folder named "
                                         "after the site, or give --repo stackoverflow.com");
        return false;
    }
    const json_t *items = items_of(item->document);
    if (!items)
        read_element(item, buf_str(&site), item->document);
    for (size_t i = 0; i < json_array_size(items); i++)
        read_element(item, buf_str(&site), json_array_get(items, i));
    return true;
}
