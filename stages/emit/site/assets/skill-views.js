// The list of skills, and the page of one: who knows it, and how thinly it is covered.
"use strict";

const RECENT_DAYS = 365, FEW_PEOPLE = 3, SKILLS_PER_CATEGORY = 10;
const CATEGORY_TITLES = new Map([["ml", "Machine learning"], ["gpu", "GPU"], ["os", "Operating systems"], ["language", "Languages"],
  ["frontend", "Front end"], ["backend", "Back end"], ["database", "Databases"], ["compiler", "Compilers"], ["library", "Libraries"],
  ["format", "Formats"], ["tool", "Tools"], ["practice", "Practices"], ["docs", "Documentation"], ["network", "Networking"]]);

/** @param {string} [category] */
function categoryTitle(category = "") {
  return CATEGORY_TITLES.get(category) ?? titleOf(category);
}

/** @param {SkillEntry[]} skills */
function skillChips(skills) {
  return shortList(skills.sort((a, b) => b.people - a.people), SKILLS_PER_CATEGORY,
    entry => skillChip(entry.id, entry.name, grouped(entry.people)), "chips");
}

/** @returns {Promise<View>} */
async function skillsView() {
  const visit = (/** @type {{id: string}} */ { id }) => void (location.hash = skillHref(id));
  const box = new Completion("Find a skill or a package", text => skillSuggestions(text, visit),
    async text => visit((await skillsLike(text, 1))[0]?.entry ?? { id: text }));
  const held = catalog.vocabulary.filter(({ people }) => people);
  const groups = [...new Set(held.map(({ category }) => category))].map(category => held.filter(entry => entry.category === category))
    .sort((a, b) => sumOf(b, ({ people }) => people) - sumOf(a, ({ people }) => people));
  return { title: "Skills", content: [
    el("div", "lead", el("h1", "", "Skills"), box.element,
      el("p", "faint", "Beside each skill is the number of people who have or claim it. The box also finds packages and tags.")),
    el("div", "categories", groups.map(group => card(categoryTitle(group[0].category), skillChips(group), group.length)))] };
}

/** @param {Posting[]} holders */
function coverageOf(holders) {
  const since = Date.parse(catalog.as_of ?? "") / MILLISECONDS_PER_DAY - RECENT_DAYS;
  const observed = holders.filter(({ basis }) => basis !== BASIS.claimed).sort((a, b) => b.value - a.value);
  const recent = observed.filter(({ lastDay }) => lastDay >= since), total = sumOf(observed, ({ value }) => value);
  let half = 0;
  for (let sum = 0; 2 * sum < total; half++) sum += observed[half].value;
  return { observed, recent, half, solid: recent.filter(({ basis }) => basis === BASIS.observed).length,
    topShare: total && observed[0].value / total };
}

/** @param {ReturnType<typeof coverageOf>} coverage */
function coverageVerdict({ observed, solid, half, topShare }) {
  const [verdict, tone] = !observed.length ? ["No work seen", "caution"] : !solid ? ["No active cover", "caution"] :
    solid === 1 ? ["Rests on one person", "caution"] : solid <= FEW_PEOPLE ? ["Thinly covered", "caution"] : ["Well covered", "good"];
  return [el("p", "", el("span", `tag verdict ${tone}`, verdict)), optional("p", "", observed.length > 0 && joined(" ",
    `${counted(solid, "person") || "Nobody"} used it in the last 12 months and ${solid > 1 ? "have" : "has"} more than thin evidence.`,
    observed.length > 1 && half > 0 && `The strongest person holds ${percent(topShare)} of all its strength${half > 1 ? `, and ${counted(half, "person")} hold half` : ""}.`))];
}

/** @param {Posting[]} observed */
function scoreChart(observed) {
  return observed.length > 0 && columnChart(Array.from({ length: TOP_SCORE }, (_, at) => {
    const count = observed.filter(({ score }) => score === at + 1).length;
    return { label: String(at + 1), parts: [count], words: `Score ${at + 1}: ${counted(count, "person") || "nobody"}` };
  }));
}

/** @param {SkillEntry} entry */
function relatedSkills({ id, parents = "" }) {
  return catalog.vocabulary.filter(other => other.people && (parents.split(",").includes(other.id) || other.parents?.split(",").includes(id)));
}

/** @param {URLSearchParams} parameters @param {string} spelling @returns {Promise<View>} */
async function skillView(parameters, spelling) {
  const entry = await skillNamed(spelling);
  if (!entry) return missingView("No such skill", `Neither the vocabulary nor any profile has “${spelling}”.`);
  const { people, skills } = await findPeople(new URLSearchParams({ skill: entry.id }));
  const coverage = coverageOf([...skills[0].holders.values()]), { observed, recent } = coverage;
  return { title: entry.name, content: [
    el("a", { class: "back", href: "#/skills" }, "← All skills"),
    el("section", "card heading",
      el("div", "results-head", el("h1", "", entry.name), el("a", { class: "button", href: searchHref({ skill: entry.id }) }, "Filter these people")),
      optional("p", "faint", joined(" · ", categoryTitle(entry.category), entry.aliases && `also ${entry.aliases.split(",").slice(0, 6).join(", ")}`)),
      figures([["People with evidence", observed.length], ["Used it in the last 12 months", recent.length],
        ["Thin evidence", observed.filter(({ basis }) => basis === BASIS.thin).length], ["Only claim it", people.length - observed.length]])),
    el("div", "two-columns aside-first",
      el("aside", "", card("Coverage", coverageVerdict(coverage)), card("People by score", scoreChart(observed)),
        card("Related skills", skillChips(relatedSkills(entry)))),
      el("div", "", el("div", "results-head", el("h2", "tally", "Who knows it"), el("p", "faint", LOW_SCORE_NOTE)),
        people.length ? await peopleList(people, skills, parameters, skillHref(entry.id)) : await nobodyFound(skills, parameters)))] };
}
