// The search page. Its whole state is the URL: a control changes that, and the page then follows it.
"use strict";

const POPULAR_SKILLS = 8, TOPICS_SUGGESTED = 5, TEXT_SUGGESTIONS = ["name", "company", "worked", "place", "repo"];

/** @param {(parameters: URLSearchParams) => void} change */
function changeSearch(change) {
  const { parameters } = currentRoute();
  parameters.delete("page");
  change(parameters);
  location.hash = searchHref(parameters);
}

/** @param {string} key @param {string} value */
function setFilter(key, value) {
  changeSearch(parameters => value ? parameters.set(key, value) : parameters.delete(key));
}

/** @param {Condition[]} conditions each replaces an earlier one for its skill or topic */
function addConditions(conditions) {
  changeSearch(parameters => setConditions(parameters, [...new Map([...conditionsOf(parameters), ...conditions]
    .map(condition => [`${condition.key}:${condition.spelling}`, condition])).values()]));
}

/** The filters under which the text finds someone. @param {string} text @returns {Promise<Suggestion[]>} */
async function filterSuggestions(text) {
  const filters = FILTERS.filter(({ key }) => text.length > 2 && TEXT_SUGGESTIONS.includes(key));
  const found = await Promise.all(filters.map(({ find }) => Promise.all(find(text))));
  return filters.filter((_, at) => found[at].every(list => list.length))
    .map(({ key, label }) => ({ label: `“${text}”`, hint: label, choose: () => setFilter(key, text) }));
}

/** @param {string} text @returns {Promise<Suggestion[]>} */
async function topicSuggestions(text) {
  const { spelling, least } = splitLeastScore(text);
  return (await topicsLike(spelling, TOPICS_SUGGESTED)).map(({ id, name, people }) =>
    ({ label: name, hint: `topic · ${counted(people, "person")}`, choose: () => addConditions([{ key: "topic", spelling: id, least }]) }));
}

/** @param {string} text */
async function searchSuggestions(text) {
  if (/^topic:/i.test(text)) return topicSuggestions(text.replace(/^topic:/i, ""));
  const { spelling, least } = splitLeastScore(text);
  const skills = skillSuggestions(spelling, entry => addConditions([{ key: "skill", spelling: entry.id, least }]));
  const [named, topics, filters] = await Promise.all([skills, topicSuggestions(text), filterSuggestions(text)]);
  return [...named.filter(({ isLoose }) => !isLoose), ...topics, ...named.filter(({ isLoose }) => isLoose), ...filters];
}

/** Whether it is, word for word, somebody's name, company or place. @param {string} text */
async function namesSomeone(text) {
  const found = await Promise.all(["name", "worked", "place"].map(facet => Promise.all(byWords(facet)(text))));
  return found.some(lists => lists.every(list => list.length));
}

/** "Ada" is the language only if someone has it or nobody is called so, and a topic only if nobody is. Words that
 * nothing knows are left out as a last resort, since the chips show what is searched for. @param {string} text */
async function submitSearch(text) {
  const { conditions, isComplete } = await conditionsIn(text), [filter] = await filterSuggestions(text);
  const isTakenAsName = filter && (conditions.some(({ entry }) => !isHeld(entry)) ||
    (conditions.some(({ key, entry }) => key === "topic" || !entry.people) && await namesSomeone(text)));
  if (conditions.length && isComplete && !isTakenAsName) return addConditions(conditions);
  const choice = filter ?? (await searchSuggestions(text))[0];
  if (choice) return choice.choose();
  return conditions.some(({ key }) => key === "topic") ? addConditions(conditions) : setFilter("name", text);
}

/** @param {Record<string, string>} attributes @param {string[][]} options value and label
 * @param {string} chosen @param {(value: string) => void} choose */
function menu(attributes, options, chosen, choose) {
  const select = el("select", attributes, options.map(([value, label]) => Object.assign(el("option", "", label), { value })));
  select.value = chosen;
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/** Null for a menu with nothing to offer. @param {typeof FILTERS[number]} filter */
function filterControl({ key, example, options }) {
  const choices = options ?? catalog.menus[key]?.slice().sort(([a], [b]) => a.localeCompare(b, "en"))
    .map(([value, people]) => [value, `${key === "badge" ? titleOf(value) : value} (${grouped(people)})`]);
  if (choices) return choices.length ? menu({ name: key }, [["", "Any"], ...choices], "", value => setFilter(key, value)) : null;
  const input = el("input", { name: key, type: "search", placeholder: example ?? "Any", autocomplete: "off" });
  input.addEventListener("change", () => setFilter(key, input.value.trim()));
  input.addEventListener("input", () => input.value || setFilter(key, ""));
  return input;
}

function filterPanel() {
  const controls = FILTERS.map(filterControl), count = el("span", "count");
  const element = el("details", "card filters", el("summary", "", "Filters ", count),
    el("div", "fields", controls.map((control, at) => control && el("label", "", FILTERS[at].label, control))));
  element.open = matchMedia("(min-width: 900px)").matches;
  const show = (/** @type {URLSearchParams} */ parameters) => {
    for (const control of controls.filter(one => one !== null)) {
      const value = parameters.get(control.name) ?? "";
      if (control instanceof HTMLSelectElement && ![...control.options].some(option => option.value === value))
        control.append(el("option", { value }, value));
      if (control.dataset.shown !== value) control.value = control.dataset.shown = value; // Typing is not overwritten.
    }
    fill(count, String(FILTERS.filter(({ key }) => parameters.get(key)).length || ""));
  };
  return { element, show };
}

/** @param {string} label @param {Content} content @param {() => void} remove */
function removableChip(label, content, remove) {
  return el("span", "chip chosen", label, content, button({ "aria-label": `Remove ${label}` }, "×", remove));
}

/** @param {Wanted[]} skills */
function wantedChips(skills) {
  const scores = [["0", "any score"], ...Array.from({ length: TOP_SCORE }, (_, at) => [String(at + 1), `${at + 1}${at + 1 < TOP_SCORE ? "+" : ""}`])];
  return skills.map((wanted, at) => {
    const { label, entry, least } = wanted;
    const replace = (/** @type {Condition[]} */ conditions) => changeSearch(parameters =>
      setConditions(parameters, skills.flatMap(one => one === wanted ? conditions : one)));
    return removableChip(label.replace(/^the topic/, "Topic:"),
      menu({ id: `least-${at}`, "aria-label": `Least score in ${entry.name}` }, scores, String(least),
        value => replace([{ ...wanted, least: Number(value) }])), () => replace([]));
  });
}

/** What is being searched for; before anything is, the commonest skills. @param {URLSearchParams} parameters
 * @param {Wanted[]} skills */
function searchChips(parameters, skills) {
  const filters = FILTERS.filter(({ key }) => parameters.get(key)).map(({ key, label, options }) => {
    const value = parameters.get(key);
    return removableChip(`${label}: ${options?.find(([known]) => known === value)?.[1] ?? value}`, null, () => setFilter(key, ""));
  });
  if (!skills.length && !filters.length)
    return catalog.vocabulary.filter(({ people }) => people).sort((a, b) => b.people - a.people).slice(0, POPULAR_SKILLS)
      .map(entry => el("a", { class: "chip", href: searchHref({ skill: entry.id }) }, `+ ${entry.name}`));
  return [wantedChips(skills),
    skills.length > 1 && menu({ id: "match", "aria-label": "Skills to match" }, [["", "All of these"], ["any", "Any of these"]],
      parameters.get("match") === "any" ? "any" : "", value => setFilter("match", value)),
    filters, el("a", { class: "clear", href: "#/" }, "Clear all")];
}

/** @param {Wanted[]} skills @param {URLSearchParams} parameters */
async function nobodyFound(skills, parameters) {
  const absent = skills.filter(({ entry }) => !isHeld(entry)).map(({ entry }) => entry.name).join(" or ");
  if (!catalog.people) return notice("No profiles yet", el("p", "", "The run that built this site found nobody."));
  return notice("Nobody matches", await zoneAdvice(parameters) ??
    el("p", "", absent ? `No profile shows ${absent}.` : "Try a lower score, or remove a skill or a filter."));
}

/** @param {URLSearchParams} first @returns {Promise<View>} */
async function searchView(first) {
  const box = new Completion("Search by skill, topic, name or company", searchSuggestions, submitSearch), panel = filterPanel();
  const chips = el("div", "chips"), tally = el("h2", { class: "tally", "aria-live": "polite" }), results = el("div", "");
  /** @type {URLSearchParams} */
  let latest;
  const update = async (/** @type {URLSearchParams} */ parameters) => {
    latest = parameters;
    const { people, skills, order } = await findPeople(parameters);
    const list = people.length ? await peopleList(people, skills, parameters, "#/") : await nobodyFound(skills, parameters);
    if (latest !== parameters) return;
    const focused = chips.contains(document.activeElement) ? document.activeElement : null;
    panel.show(parameters);
    fill(chips, searchChips(parameters, skills));
    fill(tally, counted(people.length, "person") || "0 people", people.length > 1 && [" ", el("span", "faint", order)]);
    fill(results, list);
    if (focused) (document.getElementById(focused.id) ?? chips.querySelector("button") ?? byId("main")).focus({ preventScroll: true });
  };
  await update(first);
  return { title: "People", update, content: [
    el("div", "lead", el("h1", "", "Find developers by what they have built"), box.element, chips),
    el("div", "search", panel.element, el("div", "", el("div", "results-head", tally, el("p", "faint", LOW_SCORE_NOTE)), results))] };
}
