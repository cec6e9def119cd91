// The data that the C files beside this one write. A Profile follows schemas/profile.schema.json.

interface SkillEntry { id: string; name: string; people: number; aliases?: string; category?: string; parents?: string }

interface Badge { id: string; reason?: string; claimed?: boolean }

interface Row {
  id: string; name: string; bot?: boolean; headline?: string; role?: string; place?: string; last_active?: string;
  years_coding?: number; commits?: number; badges?: Badge[];
  skills: [id: string, name: string, score: number, thin?: boolean][];
}

interface Dictionaries { rows: Row; profiles: Profile; terms: number[][]; spellings: SkillEntry }

interface Catalog extends Record<keyof Dictionaries, string[]> {
  people: number; as_of?: string; thresholds: number[]; vocabulary: SkillEntry[];
  nouns: [key: keyof Counts, one: string, many: string][];
  menus: Record<string, [value: string, people: number][]>;
}

type Counts = Partial<Record<"commits" | "coauthored" | "prs" | "merges" | "reviews" | "pushes" | "issues" |
  "comments" | "answers" | "questions", number>>;
interface Span { first?: string; last?: string }
interface Period { start?: string; end?: string }

interface Evidence {
  why: string; repo?: string; commit?: string; pull?: number; post?: number; role?: string; date?: string;
  subject?: string; url?: string;
}

interface Skill extends Counts, Span {
  id: string; name: string; basis: "observed" | "claimed"; strength: number; score?: number; percentile?: number;
  thin?: boolean; months?: number; claimed_score?: number; claimed_by?: string[]; evidence?: Evidence[];
  years?: { year?: number; commits?: number; effort: number; strength: number }[];
}

interface Contribution extends Counts, Span {
  repo: string; url?: string; stars?: number; partial?: boolean; roles?: string[]; topics?: string[]; areas?: string[];
  description?: string; summary?: string; claimed_fields?: string[]; claimed_by?: string; claimed_summary?: string;
}

interface Profile {
  id: string; name: string; as_of: string; bot?: boolean; place?: string; headline?: string; company?: string;
  company_source?: string; summary?: string; bio?: string; links?: string[]; roles?: string[]; sources?: string[];
  years_coding?: number; years_employed?: number; commits?: number; last_active?: string; spoken_languages?: string[];
  aliases: { name?: string; email?: string; login?: string; account?: string; linked_by?: string }[];
  badges?: Badge[];
  education?: (Period & { school?: string; degree?: string; field?: string; gpa?: number })[];
  positions?: (Period & { company?: string; title?: string })[];
  conflicts?: { field: string; kept: string; other: string; source: string }[];
  stackoverflow?: Partial<Record<"reputation" | "reached" | "answers" | "questions", number>> & { sites?: string[] };
  skills?: Skill[];
  languages?: { name: string; commits?: number; lines?: number }[];
  activity?: (Counts & { year: number })[];
  contributions?: Contribution[];
}

/** What a term says of one person. The last four are a skill's; `lastDay` counts from 1970. */
interface Posting { person: number; value: number; score: number; basis: number; commits: number; lastDay: number }

/** A skill that a search asks for, with the least score (0 for any) and those who have it, by person. */
interface WantedSkill { entry: SkillEntry; least: number; holders: Map<number, Posting> }

interface Suggestion { label: string; hint: string; choose: () => void }

/** Whatever is false, empty or missing is left out of a page. */
type Content = Node | string | false | null | undefined | Content[];

/** A page. `update` shows other parameters in place, so that the keyboard's focus stays where it is. */
interface View { title: string; content: Content; update?: (parameters: URLSearchParams) => Promise<void> }
