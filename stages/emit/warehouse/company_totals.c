#include "emit/warehouse/company_totals.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"

void company_totals_add(CompanyTotals *totals, const Json *profile) {
    JSON_EACH(contribution, json_get(profile, "contributions")) {
        JSON_EACH(year, json_get(contribution, "companies")) {
            buf_clear(&totals->text);
            json_open_object(&totals->text, NULL);
            json_write_str(&totals->text, "company", json_get_str(year, "company"));
            json_write_str(&totals->text, "repo", json_get_str(contribution, "repo"));
            json_write_int(&totals->text, "year", json_get_int(year, "year"));
            const uint32_t id = strset_add(&totals->keys, buf_str(&totals->text));
            if (id == totals->totals.count)
                VECTOR_PUSH(totals->totals, (CompanyTotal){strset_at(&totals->keys, id)});
            totals->totals.items[id].commits += bounded_amount(json_get_int(year, "commits"));
            totals->totals.items[id].by_address += bounded_amount(json_get_int(year, "by_address"));
            totals->totals.items[id].people++;
        }
    }
}

void each_company_total(CompanyTotals *totals, void (*visit)(void *context, const Json *total), void *context) {
    JsonParser parser = {0};
    VECTOR_SORT(totals->totals, str_compare_items);
    VECTOR_EACH(total, totals->totals) {
        buf_set(&totals->text, total->members);
        json_write_int(&totals->text, "commits", total->commits);
        json_write_int(&totals->text, "people", total->people);
        json_write_int(&totals->text, "by_address", total->by_address);
        json_close_object(&totals->text);
        visit(context, json_parse_own(&parser, buf_str(&totals->text)));
    }
    json_parser_free(&parser);
}

void company_totals_free(CompanyTotals *totals) {
    strset_free(&totals->keys);
    VECTOR_FREE(totals->totals);
    buf_free(&totals->text);
}
