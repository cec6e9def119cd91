#include "extract/stackexchange/api.h"

#include "extract/accounts.h"
#include "extract/html.h"
#include "extract/json_file.h"
#include "extract/stackexchange/network.h"

static Count count_at(const Json *json, const char *key) {
    Count count = {0};
    count.is_known = read_whole_number(json_get(json, key), &count.value);
    return count;
}

/* Some clients save the API's seconds as milliseconds or as a date. 0 if it is no time. */
static int64_t time_at(const Json *json, const char *key) {
    const int64_t year_5000 = 95617584000, number = whole_number_at(json, key);
    const int64_t seconds = number > year_5000 ? number / 1000 : number;
    return seconds > 0 && seconds <= year_5000 ? seconds : seconds_of_text(json_get_str(json, key));
}

/* The API escapes text for HTML. The result lasts until `scratch` changes. */
static Str text_at(Buf *scratch, const Json *json, const char *key) {
    buf_clear(scratch);
    html_add_unescaped(scratch, json_get_str(json, key));
    return buf_str(scratch);
}

/* Also for the brief form that owns a post. That has no date of its own, so a full record outranks it. */
static void read_user(const Item *item, Str site, const Json *json) {
    static Buf name, location;
    write_site_user(item->job->settings, site,
                    &(SiteUser){.id = whole_number_at(json, "user_id"),
                                .network_id = whole_number_at(json, "account_id"),
                                .created = time_at(json, "creation_date"),
                                .last_seen = time_at(json, "last_access_date"),
                                .reputation = count_at(json, "reputation"),
                                .answers = count_at(json, "answer_count"),
                                .questions = count_at(json, "question_count"),
                                .name = text_at(&name, json, "display_name"),
                                .location = text_at(&location, json, "location"),
                                .website = json_get_str(json, "website_url"),
                                .about = json_get_str(json, "about_me")});
}

static void read_post(const Item *item, Str site, const Json *json) {
    static Buf title;
    StrList tags = {0};
    JSON_EACH(tag, json_get(json, "tags"))
        VECTOR_PUSH(tags, json_str(tag));
    const int64_t answer = whole_number_at(json, "answer_id"), question = whole_number_at(json, "question_id");
    const Post post = {.kind = answer ? ACTIVITY_ANSWER : ACTIVITY_QUESTION,
                       .id = answer ? answer : question,
                       .question = answer ? question : 0,
                       .accepted_answer = whole_number_at(json, "accepted_answer_id"),
                       .votes = whole_number_at(json, "score"),
                       .views = whole_number_at(json, "view_count"),
                       .seconds = time_at(json, "creation_date"),
                       .is_accepted = json_get_flag(json, "is_accepted"),
                       .owner = whole_number(json_path(json, "owner.user_id")),
                       .title = text_at(&title, json, "title"),
                       .tags = &tags};
    if (post.id > 0 && post.seconds > 0) {
        write_post(item->job->settings, site, &post);
        if (post.owner > 0 && within_dates(item->job->settings, post.seconds))
            read_user(item, site, json_get(json, "owner"));
    } else {
        reject(item->place, json_source(json), "the post has no valid id or 'creation_date'");
    }
    VECTOR_FREE(tags);
    JSON_EACH(reply, json_get(json, "answers"))
        read_post(item, site, reply);
}

/* A list of top tags counts answers. The plain list counts posts of both kinds, so it only shows the tag. */
static void read_tag(const Item *item, Str site, const Json *json) {
    static Buf account;
    (void)item;
    const Str tag = json_get_str(json, "tag_name");
    if (whole_number_at(json, "user_id") <= 0 || (tag.length && whole_number_at(json, "answer_count") <= 0)) {
        count_other("not_work", 1);
        return;
    }
    set_site_account(&account, site, whole_number_at(json, "user_id"));
    Person person = {.source = "stackexchange", .actor.account = buf_str(&account), .site = site};
    if (tag.length)
        VECTOR_PUSH(person.tag_totals, (TagTotal){tag, count_at(json, "answer_count"), count_at(json, "answer_score")});
    else
        person_add_skill(&person, json_get_str(json, "name"), 0);
    person_write(&person);
    person_free(&person);
}

typedef void (*Reader)(const Item *item, Str site, const Json *json);

static Reader reader_for(const Json *json) {
    if (json_get(json, "question_id") && json_get(json, "creation_date"))
        return read_post;
    if (!json_get(json, "user_id"))
        return NULL;
    if (json_get(json, "tag_name") || json_get(json, "has_synonyms"))
        return read_tag;
    return json_get(json, "reputation") && json_get(json, "display_name") ? read_user : NULL;
}

static bool is_error(const Json *json) { return json_get(json, "error_id") && json_get(json, "error_name"); }

/* A whole reply is taken at once where its first item is known, so that one item's link gives the site of all. */
static const Json *items_of(const Json *json) {
    return reader_for(json_first(json_get(json, "items"))) ? json_get(json, "items") : NULL;
}

bool is_api_reply(const Json *json) { return is_error(json) || items_of(json) || reader_for(json); }

static Str linked_host(const Json *json) {
    return web_address(str_or(json_get_str(json, "link"), json_str(json_path(json, "owner.link")))).host;
}

static bool find_site(Buf *site, const Item *item) {
    Str host = linked_host(item->json);
    JSON_EACH(element, items_of(item->json))
        host = str_or(host, linked_host(element));
    const bool is_overridden = item->job->name && !web_address(str_of(item->job->name)).path.length;
    if (is_overridden || !host.length)
        return set_named_site(site, item->job);
    buf_clear(site);
    buf_add_lower(site, host);
    return true;
}

static void read_element(const Item *item, Str site, const Json *json) {
    const Reader read = reader_for(json);
    if (read)
        read(item, site, json);
    else
        reject(item->place, json_source(json), "an item that is no user, post or tag");
}

bool read_api_reply(const Item *item) {
    static Buf site;
    if (is_error(item->json)) {
        report_failed_input(item->place, "Stack Exchange answered with an error: %.*s",
                            STR_ARG(str_head(json_get_str(item->json, "error_message"), 200)));
        return false;
    }
    if (!find_site(&site, item)) {
        report_failed_input(item->place, "this Stack Exchange reply does not name its site; put it in a folder named "
                                         "after the site, or give --repo stackoverflow.com");
        return false;
    }
    if (!items_of(item->json))
        read_element(item, buf_str(&site), item->json);
    JSON_EACH(element, items_of(item->json))
        read_element(item, buf_str(&site), element);
    return true;
}
