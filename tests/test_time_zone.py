"""The time zone that commit offsets suggest, and searching by it."""
import json
import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from harness import as_bytes, chain, commit_record, records, run
from sample_profiles import ZONE_QUERIES, people_in_zones, profile


def zone_of(*dates):
    commits = [commit_record(number, "Ada Okafor <ada@okafor.example>", date=date) for number,
               date in enumerate(dates, 1)]
    [ada] = records(chain(as_bytes(commits)))
    assert "location" not in ada
    return ada.get("time_zone")


def year_in(zone, year=2024, count=24):
    chance = random.Random(zone)
    start = datetime(year, 1, 1, tzinfo=ZoneInfo(zone))
    return [(start + timedelta(days=day * 365 // count, hours=chance.randrange(24))).isoformat()
            for day in range(count)]


@pytest.mark.parametrize("zone, offset, has_daylight_saving", [
    ("Europe/Berlin", 60, True), ("Europe/London", 0, True), ("Africa/Johannesburg", 120, False),
    ("America/Los_Angeles", -480, True), ("America/Phoenix", -420, False), ("Australia/Sydney", 600, True),
    ("Asia/Kolkata", 330, False), ("Asia/Kathmandu", 345, False), ("America/Sao_Paulo", -180, False)])
def test_a_year_of_commits_gives_standard_time(zone, offset, has_daylight_saving):
    found = zone_of(*year_in(zone))
    assert (found["utc_offset_minutes"], found["daylight_saving"]) == (offset, has_daylight_saving)
    assert 20 <= found["days"] <= 24


def test_the_rules_are_those_of_the_year():
    assert zone_of(*year_in("America/Sao_Paulo", 2015))["daylight_saving"] is True


def test_one_summer_day_is_a_guess_and_says_so():
    found = zone_of("2024-07-01T10:00:00-07:00")
    assert found["utc_offset_minutes"] == -480 and "daylight_saving" not in found and "an hour off" in found["reason"]


def test_a_servers_clock_tells_nothing():
    at_utc = year_in("UTC")
    assert zone_of(*at_utc) is None and zone_of("2024-07-01T10:00:00Z") is None
    assert zone_of(*at_utc, *year_in("Asia/Tokyo", count=6))["utc_offset_minutes"] == 540


def test_a_move_counts_and_a_journey_does_not():
    before = year_in("Asia/Kolkata", 2019, 100)
    assert zone_of(*before, *year_in("America/New_York"))["utc_offset_minutes"] == -300
    assert zone_of(*before, "2024-07-01T10:00:00+09:00")["utc_offset_minutes"] == 330


def test_no_hour_of_the_day_is_kept():
    def developer(hour):
        return chain(as_bytes([commit_record(1, "Ada <ada@okafor.example>", date=f"2024-03-01T{hour}:00:00+01:00")]),
                     "dedupe")
    assert developer("09") == developer("17")


@pytest.fixture(scope="module", params=["ndjson", "sqlite"])
def write(request, tmp_path_factory):
    def write_people(people):
        path = tmp_path_factory.mktemp("zones") / "profiles"
        run("emit", "--format", request.param, "-o", path, stdin=people)
        return path
    return write_people


def test_search_by_distance_from_a_zone_or_a_place(write):
    path = write(people_in_zones())
    for value, ids in ZONE_QUERIES.items():
        result = run("search", f'tz:"{value}"', path)
        assert (sorted(json.loads(line)["id"] for line in result.stdout.splitlines()), result.message) == (ids,
                                                                                                           ""), value


@pytest.mark.parametrize("value, cause", [("atlantis", "an offset such as"), ("+15", "an offset such as"),
                                          ("berlin~", "a number of hours"), ("berlin~x", "a number of hours")])
def test_an_unknown_zone_is_a_mistake(value, cause):
    assert cause in run("search", f"tz:{value}", expect=2).message


def test_a_filter_on_a_fact_that_nobody_has_says_so(write):
    path = write(people_in_zones())
    result = run("search", "country:IT", path)
    assert not result.stdout and "no profile here has a country" in result.message and "tz:IT (UTC+1)" in result.message
    assert 'tz:"new york" (UTC-5)' in run("search", 'city:"new york"', path).message
    assert "no profile here has a job title" in run("search", "title:staff", path).message
    placed = write([profile("fr", location={"text": "France", "country": "France", "country_code": "FR"})])
    assert run("search", "country:IT", placed).message == ""
    assert "no profile here has a time zone" in run("search", "tz:+1", placed).message
