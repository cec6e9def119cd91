// A skill or a topic on a profile: its score bar, which opens to the work behind it.
"use strict";

const SHORT_HASH = 10;
const EVIDENCE_ROLES = new Map([["coauthor", "co-authored"], ["pull", "pull request"], ["author", ""]]);

/** @param {Partial<Evidence>} evidence */
function evidenceItem({ repo = "", commit, pull, post, role, date, subject, why, url }) {
  const number = pull ?? post;
  const reference = repo + (commit ? `@${commit.slice(0, SHORT_HASH)}` : number ? `#${number}` : "");
  const title = subject ?? reference;
  return el("li", "", title && webLink(url, title),
    optional("small", "", joined(" · ", subject && reference, EVIDENCE_ROLES.get(role ?? "") ?? role, date)), optional("code", "", why));
}

/** @param {Skill} skill */
function strengthTable({ years, strength }) {
  const line = (/** @type {"td" | "th"} */ tag, /** @type {string[]} */ cells) => el("tr", "", cells.map(cell => el(tag, "", cell)));
  return years && el("table", "", el("thead", "", line("th", ["Year", "Commits", "Effort", "Strength today"])),
    el("tbody", "", years.map(one => line("td", [String(one.year ?? "Undated"), grouped(one.commits ?? 0), one.effort.toFixed(2), one.strength.toFixed(2)]))),
    el("tfoot", "", line("td", ["Total", "", "", strength.toFixed(2)])));
}

/** @param {Pick<Skill, "score" | "strength" | "percentile" | "months" | "thin" | "corroborated">} skill */
function scoreInWords({ score = 1, strength, percentile, months, thin, corroborated }) {
  const start = catalog.thresholds[score - 2];
  return joined(" ", `Strength ${grouped(strength)}${months ? `, from work in ${counted(months, "month")}` : ""}; older work counts for less.`,
    start <= strength && `A score of ${score} starts at ${grouped(start)}.`,
    percentile !== undefined && `Percentile ${percentile} among the people here with this skill.`,
    thin && "This is too little evidence to lean on.", corroborated === false && UNCORROBORATED_NOTE);
}

/** @param {Skill} skill */
function claimInWords({ basis, claimed_by = [], claimed_score, score }) {
  const isClaim = basis === "claimed", figure = isClaim ? score : claimed_score;
  if (!isClaim && !claimed_by.length) return "";
  return `${isClaim ? "Claimed" : "Also claimed"} by ${claimed_by.join(", ") || "a source"}${figure ? `, as ${figure} on its own scale` : ""}. ` +
    (isClaim ? "No work with it was seen." : "A claim never raises a score.");
}

/** @param {Skill} skill */
function skillEvidence(skill) {
  return el("div", "evidence", optional("p", "", skill.basis !== "claimed" && scoreInWords(skill)), optional("p", "", claimInWords(skill)),
    optional("ul", "", skill.evidence?.map(evidenceItem)), strengthTable(skill),
    el("a", { href: skillHref(skill.id) }, `Who else knows ${skill.name}`));
}

/** @param {Skill} skill @param {boolean} isOpen */
function skillDetails(skill, isOpen) {
  const basis = skill.basis === "claimed" ? BASIS.claimed : skill.thin ? BASIS.thin : BASIS.observed;
  const details = el("details", "skill", el("summary", "",
    el("span", "skill-name", skill.name, skill.thin && [" ", el("span", "tag", "thin")], corroborationTag(skill)),
    scoreBar(skill.score ?? 0, basis),
    el("small", "", joined(" · ", activityCounts(skill), spanOf(skill.first, skill.last)))), skillEvidence(skill));
  details.open = isOpen;
  return details;
}

/** As score links the evidence of a skill. @param {Contribution | undefined} contribution
 * @param {{commit?: string, pull?: number}} work */
function urlOfWork(contribution, { commit, pull }) {
  const url = contribution?.url;
  if (url && commit) return `${url}/commit${url.includes("//bitbucket.org/") ? "s" : ""}/${encodeURIComponent(commit)}`;
  return url && pull ? `${url}/pull/${pull}` : undefined;
}

/** @param {Topic} topic @param {Contribution[]} contributions @param {boolean} isOpen */
function topicDetails(topic, contributions, isOpen) {
  const items = topic.evidence?.map(work => evidenceItem({ ...work, why: work.path ? `path ${work.path}` : "",
    url: urlOfWork(contributions.find(({ repo }) => repo === work.repo), work) }));
  const details = el("details", "skill topic", el("summary", "",
    el("span", "skill-name", topic.text, corroborationTag(topic)), scoreBar(topic.score, BASIS.observed),
    el("small", "", joined(" · ", counted(topic.commits, "commit"), topic.last && `last in ${monthOf(topic.last)}`))),
  el("div", "evidence", el("p", "", scoreInWords(topic)), optional("ul", "", items),
    el("a", { href: searchHref({ topic: topic.text }) }, `Who else works on ${topic.text}`)));
  details.open = isOpen;
  return details;
}
