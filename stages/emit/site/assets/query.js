// Turns the parameters of a URL into a ranked list of people, by the rules of `search` (docs/search.md).
"use strict";

// One number orders people as in search/matcher.c: fewest claims, then scores, then strength.
const RANK_OF_VALUE = 2 ** 8, RANK_OF_SCORE = 2 ** 40, RANK_OF_CLAIM = -(2 ** 48);

/** @typedef {(value: string) => Promise<Posting[]>[]} Finder gives lists; a person must be in each */

/** @param {string} facet @returns {Finder} */
function byWords(facet) {
  return value => wordsOf(value).length ? wordsOf(value).map(word => postingsOf(`${facet}:${word}`)) : [Promise.resolve([])];
}

/** @param {string} facet @param {(value: string) => string} form @returns {Finder} */
function byValue(facet, form) {
  return value => [postingsOf(`${facet}:${form(value)}`)];
}

/** @param {string} facet @param {(figure: number, wanted: number) => boolean} passes @returns {Finder} */
function byFigure(facet, passes) {
  return value => [postingsOf(`${facet}:`).then(all => all.filter(posting => passes(posting.value, Number(value))))];
}

/** A login, or the starts of the words of a name. @param {string} value */
async function postingsOfName(value) {
  const lists = await Promise.all(wordsOf(value).map(async word =>
    decodePostings((await lookUpStart("terms", `name:${word}`)).flat(), false)));
  const others = lists.slice(1).map(list => new Set(list.map(posting => posting.person)));
  const named = lists[0]?.filter(posting => others.every(people => people.has(posting.person))) ?? [];
  return named.concat(await postingsOf(`login:${asciiLower(value.replace(/^@/, ""))}`));
}

/**
 * A filter is a parameter of the URL. It is a menu if it has `options` or the catalog has a menu of its name.
 * @type {{key: string, label: string, find: Finder, example?: string, options?: [string, string][], ranks?: boolean}[]}
 */
const FILTERS = [
  { key: "name", label: "Name or login", find: value => [postingsOfName(value)] },
  { key: "active", label: "Last active", find: byFigure("months", (idle, most) => idle <= most),
    options: [3, 6, 12, 24, 60].map(months => [String(months), `Within ${months > 12 ? `${months / 12} years` : `${months} months`}`]) },
  { key: "years", label: "Years of coding", find: byFigure("years", (years, least) => years >= least),
    options: [1, 3, 5, 10, 15].map(years => [String(years), `${years} or more`]) },
  { key: "role", label: "Role", find: byWords("role") },
  { key: "language", label: "Programming language", find: byValue("language", skillKey), ranks: true },
  { key: "country", label: "Country", find: byValue("country", value => wordsOf(value).join(" ")) },
  { key: "place", label: "City or region", find: byWords("place") },
  { key: "tz", label: "Time zone", find: value => [postingsOfZone(value)], example: "+1, or Berlin~2 for 2 hours around" },
  { key: "company", label: "Company", find: byWords("company") },
  { key: "worked", label: "Has worked at", find: byWords("worked") },
  { key: "title", label: "Job title", find: byWords("title") },
  { key: "school", label: "School", find: byWords("school") },
  { key: "repo", label: "Repository", find: byValue("repo", asciiLower), example: "owner/name", ranks: true },
  { key: "standing", label: "Standing", find: byValue("standing", skillKey), options: STANDINGS.map(one => [one, standingName(one)]) },
  { key: "maintains", label: "Maintainer of", find: byValue("maintains", asciiLower), example: "owner/name", ranks: true },
  { key: "speaks", label: "Speaks", find: byWords("spoken") },
  { key: "badge", label: "Badge", find: byValue("badge", skillKey) },
];

/** @param {Posting} posting @param {boolean} byScore */
function skillRank({ basis, score, value }, byScore) {
  if (basis === BASIS.claimed) return RANK_OF_CLAIM + 1 + score;
  return (byScore ? score * RANK_OF_SCORE : 0) + (value + 1) * RANK_OF_VALUE;
}

/** By person; -Infinity for whoever is not in the list. @param {Iterable<Posting>} postings
 * @param {(posting: Posting) => number} rankOf */
function ranksOf(postings, rankOf) {
  const ranks = new Float64Array(catalog.people).fill(-Infinity);
  for (const posting of postings) ranks[posting.person] = rankOf(posting);
  return ranks;
}

/** @param {Wanted[]} skills @param {boolean} anyWillDo */
function skillRanks(skills, anyWillDo) {
  const lists = skills.map(({ holders }) => ranksOf(holders.values(), posting => skillRank(posting, skills.length > 1 && !anyWillDo)));
  return anyWillDo && lists.length ? [lists.reduce((best, list) => best.map((rank, person) => Math.max(rank, list[person])))] : lists;
}

/** @param {URLSearchParams} parameters */
async function findPeople(parameters) {
  const conditions = (await Promise.all(conditionsOf(parameters).map(orItsWords))).flat();
  const filters = FILTERS.filter(({ key }) => parameters.get(key));
  const byCommits = !conditions.length && filters.some(({ ranks }) => ranks), anyWillDo = parameters.get("match") === "any";
  const [skills, filtered, everyone] = await Promise.all([
    Promise.all(conditions.map(wantedBy)),
    Promise.all(filters.flatMap(({ key, find, ranks }) => find(parameters.get(key) ?? "").map(async list =>
      ranksOf(await list, posting => byCommits && ranks ? posting.value : 0)))),
    conditions.length || byCommits ? [] : postingsOf("everyone:").then(all => [ranksOf(all, posting => posting.value)]),
  ]);
  const total = [...skillRanks(skills, anyWillDo), ...filtered, ...everyone]
    .reduce((sum, list) => sum.map((rank, person) => rank + list[person]));
  const people = [...total.keys()].filter(person => total[person] > -Infinity).sort((a, b) => total[b] - total[a] || a - b);
  return { people, skills, order: orderInWords(skills, anyWillDo, byCommits) };
}

/** @param {Wanted[]} skills @param {boolean} anyWillDo @param {boolean} byCommits */
function orderInWords(skills, anyWillDo, byCommits) {
  if (skills.length === 1) return `by strength in ${skills[0].label}`;
  if (skills.length) return anyWillDo ? "by their strongest of these" : "by the sum of their scores";
  return byCommits ? "by commits there" : "by their strongest skill";
}
