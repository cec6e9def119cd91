// Time zones in words, and the filter on them, by the rules of `search tz:` (docs/search.md).
"use strict";

const MINUTES_PER_DAY = 1440, FURTHEST_HOURS = 14;

/** "UTC+5:30" @param {number} minutes */
function utcOffset(minutes) {
  const size = Math.abs(minutes), part = size % 60 ? `:${String(size % 60).padStart(2, "0")}` : "";
  return minutes ? `UTC${minutes < 0 ? "-" : "+"}${Math.floor(size / 60)}${part}` : "UTC";
}

/** "5", "5:30", "0530" or "5.5", as minutes. @param {string} text */
function durationOf(text) {
  const match = /^(\d\d?)(?::?([0-5]\d)|(\.5))?$/.exec(text);
  return match && Number(match[1]) <= FURTHEST_HOURS ? Number(match[1]) * 60 + Number(match[3] ? 30 : match[2] ?? 0) : undefined;
}

/** The westmost and eastmost offsets of "+1", "UTC-5" or a place. @param {string} text */
async function zoneNamed(text) {
  const [, sign, rest] = /^(?:(?:utc|gmt)\s*)?([-−+]?)(.*)$/is.exec(text.trim()) ?? [];
  const size = /^(utc|gmt)$/i.test(text.trim()) ? 0 : durationOf(rest);
  if (size === undefined) return lookUp("zones", wordsOf(text).join(" "));
  const offset = sign && sign !== "+" ? -size : size;
  return [offset, offset];
}

/** Those within "Berlin~2". @param {string} value */
async function postingsOfZone(value) {
  const [name, hours = "0"] = value.split("~");
  const range = await zoneNamed(name), distance = durationOf(hours.trim().replace(/h$/, ""));
  if (!range || distance === undefined) return [];
  const eastOfStart = (/** @type {number} */ offset) => (offset - range[0] + distance + 2 * MINUTES_PER_DAY) % MINUTES_PER_DAY;
  return (await postingsOf("zone:")).filter(({ value: offset }) => eastOfStart(offset) <= range[1] - range[0] + 2 * distance);
}

/** Why a filter by place finds nobody, if no profile has one. @param {URLSearchParams} parameters */
async function zoneAdvice(parameters) {
  const key = ["place", "country"].find(one => parameters.get(one)), place = parameters.get(key ?? "") ?? "";
  if (!key || (await lookUpStart("terms", "place:")).length) return null;
  const range = await zoneNamed(place), instead = new URLSearchParams(parameters);
  instead.delete(key);
  instead.set("tz", place);
  return el("p", "", "No profile here has a place, since git does not tell it. ", range ?
    el("a", { href: searchHref(instead) }, `Search its time zone, ${joined(" to ", ...new Set(range.map(utcOffset)))}`) : "Try the time zone.");
}
