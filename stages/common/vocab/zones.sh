#!/usr/bin/env bash
# Usage: zones.sh GEONAMES_FOLDER ZONEINFO_FOLDER
# Prints the table that vocab/zones.c reads, from GeoNames (CC BY 4.0) and tzdata. Offsets are in minutes east of UTC.
#   rules  POPULATION  OFFSET DATE OFFSET...   how the offset changed, for all the zones that share that history
#   place  NAME  WESTMOST  EASTMOST            standard offsets of a country, zone, region or city; the first of a name counts
set -euo pipefail
export LC_ALL=C TZDIR=$2
cities=$1/cities15000.txt countries=$1/countryInfo.txt

# A line a zone: its name, its present standard offset and its history.
histories() {
    cut -f18 "$cities" | sort -u | while read -r zone; do
        [[ ! -f $TZDIR/$zone ]] || echo "$zone"
    done | xargs zdump -i -c 1995,2038 | awk -F '\t' -v OFS='\t' '
        function finish() { if (zone != "") print zone, (latest_year > 2036 && before < last ? before : last), history }
        /^TZ=/ { finish(); zone = substr($0, 5, length($0) - 5); history = ""; latest_year = 0 }
        NF >= 3 {
            before = last
            last = (substr($3, 2, 2) * 60 + substr($3, 4, 2)) * ($3 ~ /^-/ ? -1 : 1)
            history = history ($1 == "-" ? "" : " " $1 " ") last
            latest_year = $1 + 0
        }
        END { finish() }'
}

# An area's range leaves out any offset that under a twentieth of its people have. Large cities go before regions of
# the same name, and those before small cities.
sort -t $'\t' -k15,15nr -k1,1n "$cities" | awk -F '\t' -v OFS='\t' '
    function count(area) { of_area[area] += $15; of_offset[area, standard[$18]] += $15 }
    function show(name, area) { print "place", name, west[area], east[area] | "sort" }
    FILENAME == ARGV[1] { standard[$1] = $2; history[$1] = $3; next }
    FILENAME == ARGV[2] { if (!/^#/) { sub(/ +$/, "", $5); country_name[$1] = $5 }; next }
    FILENAME == ARGV[3] { region_name[$1] = $3; next }
    $18 in standard {
        of_history[history[$18]] += $15
        count($9)
        count($9 "." $11)
        if ($15 < 100000 && $8 != "PPLC") next
        if ($9 == "JP" && sub(/-shi$/, "", $3)) $2 = $3
        city[++city_count] = $3 OFS standard[$18] OFS standard[$18]
        if ($2 != $3) city[city_count] = city[city_count] "\nplace" OFS $2 OFS standard[$18] OFS standard[$18]
        is_large[city_count] = $15 >= 500000 || $8 == "PPLC"
    }
    END {
        for (rules in of_history) if (of_history[rules] >= 500000) print "rules", of_history[rules], rules | "sort"
        for (pair in of_offset) {
            split(pair, part, SUBSEP)
            if (of_offset[pair] * 20 < of_area[part[1]]) continue
            if (!(part[1] in west) || part[2] + 0 < west[part[1]]) west[part[1]] = part[2] + 0
            if (!(part[1] in east) || part[2] + 0 > east[part[1]]) east[part[1]] = part[2] + 0
        }
        for (area in west) if (area in country_name) { show(area, area); show(country_name[area], area) }
        for (zone in standard) print "place", zone, standard[zone], standard[zone] | "sort"
        close("sort")
        for (i = 1; i <= city_count; i++) if (is_large[i]) print "place", city[i]
        fflush()
        for (area in west) if (area in region_name && of_area[area] >= 1000000) show(region_name[area], area)
        close("sort")
        for (i = 1; i <= city_count; i++) if (!is_large[i]) print "place", city[i]
    }' <(histories) "$countries" "$1/admin1Codes.txt" -
