// The skills and topics that a search asks for: in what was typed, in the URL, and who meets each (docs/search.md).
"use strict";

const LONGEST_NAME_WORDS = 5;
/** @type {Condition["key"][]} */
const CONDITION_KEYS = ["skill", "topic"];

/** "cuda>=7" in its parts. @param {string} text */
function splitLeastScore(text) {
  const match = /^(.+?)\s*(?:>=|≥)\s*(10|\d)$/.exec(text);
  return { spelling: match ? match[1] : text, least: match ? Number(match[2]) : 0 };
}

/** @param {URLSearchParams} parameters @returns {Condition[]} */
function conditionsOf(parameters) {
  return CONDITION_KEYS.flatMap(key => parameters.getAll(key).filter(text => text.trim()).map(text => ({ key, ...splitLeastScore(text) })));
}

/** @param {URLSearchParams} parameters @param {Condition[]} conditions */
function setConditions(parameters, conditions) {
  for (const key of CONDITION_KEYS) parameters.delete(key);
  for (const { key, spelling, least } of conditions) parameters.append(key, least ? `${spelling}>=${least}` : spelling);
}

/** A package that is also a topic keeps its bare name, which finds both kinds of people.
 * @param {string} text @param {boolean} onlyTopics @returns {Promise<(Condition & {entry: SkillEntry}) | undefined>} */
async function conditionNamed(text, onlyTopics) {
  const { spelling, least } = splitLeastScore(text.replace(/^topic:/i, ""));
  const skill = onlyTopics || /^topic:/i.test(text) ? undefined : await skillNamed(spelling);
  const topic = skill && catalog.vocabulary.includes(skill) ? undefined : await topicNamed(spelling);
  if (skill) return { key: "skill", spelling: topic ? spelling : skill.id, least, entry: skill };
  return topic && { key: "topic", spelling: topic.id, least, entry: topic };
}

/** Two skills side by side mean both, even if their names make somebody's topic. @param {string[]} words */
async function areAllSkills(words) {
  const skills = await Promise.all(words.map(word => skillNamed(splitLeastScore(word).spelling)));
  return skills.every(skill => skill && catalog.vocabulary.includes(skill));
}

/** The longest name that the words start with. @param {string[]} words @param {boolean} onlyTopics */
async function firstCondition(words, onlyTopics) {
  for (let length = Math.min(words.length, LONGEST_NAME_WORDS); length; length--) {
    const start = words.slice(0, length), condition = await conditionNamed(start.join(" "), onlyTopics);
    const isOfSkills = condition?.key === "topic" && length > 1 && !onlyTopics && await areAllSkills(start);
    if (condition && !isOfSkills) return { condition, length };
  }
  return { length: 1 };
}

/** The conditions in "rust, github actions>=5 eager mode", and whether every word is part of one.
 * @param {string} text @param {boolean} [onlyTopics] */
async function conditionsIn(text, onlyTopics = false) {
  const conditions = [];
  let isComplete = true;
  for (const part of text.replace(/\s*(>=|≥)\s*/g, "$1").split(",")) {
    for (const words = part.split(/[\s"]+/).filter(Boolean); words.length;) {
      const { condition, length } = await firstCondition(words, onlyTopics);
      if (condition) conditions.push(condition);
      else isComplete = false;
      words.splice(0, length);
    }
  }
  return { conditions, isComplete };
}

/** A phrase that nobody has as one topic stands for its words. @param {Condition} condition
 * @returns {Promise<Condition[]>} */
async function orItsWords(condition) {
  if (condition.key !== "topic" || await topicNamed(condition.spelling)) return [condition];
  const { conditions, isComplete } = await conditionsIn(condition.spelling, true);
  return isComplete && conditions.length ? conditions.map(word => ({ ...word, least: condition.least })) : [condition];
}

/** @param {string} text */
async function topicPostings(text) {
  return (await postingsOf(`topic:${topicKey(text)}`)).map(posting => ({ ...posting, topic: text }));
}

/** A claim comes last, and a topic takes a skill's place only if it is stronger. @param {Posting} posting
 * @param {Posting | undefined} other */
function isBetterPosting(posting, other) {
  return !other || (posting.basis !== BASIS.claimed && (other.basis === BASIS.claimed || posting.value > other.value));
}

/** What nothing knows stays in the search, and matches nobody. @param {Condition} condition @returns {Promise<Wanted>} */
async function wantedBy(condition) {
  const { key, spelling, least } = condition;
  const skill = key === "skill" ? await skillNamed(spelling) : undefined;
  const topic = skill && catalog.vocabulary.includes(skill) ? undefined : await topicNamed(spelling);
  const topics = topic ? [topic.id] : skill?.topics ?? [];
  const lists = await Promise.all([skill ? postingsOf(`skill:${asciiLower(skill.id)}`) : [], ...topics.map(topicPostings)]);
  /** @type {Map<number, Posting>} */
  const holders = new Map();
  for (const posting of lists.flat()) {
    const isEnough = !least || (posting.basis !== BASIS.claimed && posting.score >= least);
    if (isEnough && isBetterPosting(posting, holders.get(posting.person))) holders.set(posting.person, posting);
  }
  const entry = skill ?? topic ?? { id: spelling, name: spelling, people: 0 };
  const label = skill ? joined(" or ", entry.name, topic && `the topic ${topic.name}`) : topic ? `the topic ${entry.name}` : entry.name;
  return { ...condition, entry, label, holders };
}
