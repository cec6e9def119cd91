// The data that the C files beside this one write, and what the scripts make of it. types.d.ts has the profile.

interface SkillEntry { id: string; name: string; people: number; aliases?: string; category?: string; parents?: string }


interface Row {
  id: string; name: string; bot?: boolean; headline?: string; role?: string; place?: string; last_active?: string;
  years_coding?: number; commits?: number; badges?: Omit<Badge, "reason">[];
  skills: [id: string, name: string, score: number, caveats?: string][];
}

interface Dictionaries { rows: Row; profiles: Profile; terms: number[][]; spellings: SkillEntry }

interface Catalog extends Record<keyof Dictionaries, string[]> {
  people: number; as_of?: string; thresholds: number[]; vocabulary: SkillEntry[];
  nouns: [key: keyof Counts, one: string, many: string][];
  menus: Record<string, [value: string, people: number][]>;
}

interface Span { first?: string; last?: string }
interface Period { start?: string; end?: string }
interface Profile extends Omit<ProfileRecord, "schema" | "location"> { name: string; place?: string }

/** What a term says of one person. The last five are a skill's; `lastDay` counts from 1970. */
interface Posting {
  person: number; value: number; score: number; basis: number; commits: number; lastDay: number; uncorroborated: boolean;
}

/** A skill that a search asks for, with the least score (0 for any) and those who have it, by person. */
interface WantedSkill { entry: SkillEntry; least: number; holders: Map<number, Posting> }

interface Suggestion { label: string; hint: string; choose: () => void }

/** Whatever is false, empty or missing is left out of a page. */
type Content = Node | string | false | null | undefined | Content[];

/** A page. `update` shows other parameters in place, so that the keyboard's focus stays where it is. */
interface View { title: string; content: Content; update?: (parameters: URLSearchParams) => Promise<void> }
