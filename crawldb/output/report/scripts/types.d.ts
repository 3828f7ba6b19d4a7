// The types that the scripts share. Only the type checker reads this file.

// What data.py writes. A test compares these fields with those of a real report.

type UrlIndex = number; // in `Data.urls`
type TextIndex = number; // in `Data.texts`
type Flag = 0 | 1;
type Outcome = "ok" | "redirect" | "broken" | "unverified" | "blocked" | "skipped" | "queued";
export type ChangedValue = string | number | boolean | null;

export interface Data {
  origin: string;
  madeUpOrigin: string;
  urls: string[];
  texts: string[];
  fields: (keyof Facts)[];
  textFields: (keyof Facts)[];
  entries: unknown[][]; // each has a value for each of `fields`
  hasHistory: boolean;
  isWhole: boolean;
  fixes: FixData[];
  audit: AuditGroup<[url: UrlIndex, detail: TextIndex]>[];
  changes: Group<[url: UrlIndex, target: UrlIndex | null, before: ChangedValue, after: ChangedValue]>[];
  moves: MoveData[];
  suggestions: [source: UrlIndex, target: UrlIndex, phrase: TextIndex | null, snippet: TextIndex, gain: number][];
  outcomes: Record<Outcome, string>;
  kinds: Record<string, string>;
  verdicts: Record<string, [name: string, advice: string]>;
}

// An entry, once site.js has looked up its texts and URLs.
export interface Facts {
  kind: "page" | "broken" | "redirect" | "other";
  outcome: Outcome;
  status: number | null;
  reason: string | null;
  is_navigable: Flag;
  distance: number | null;
  pagerank: number | null;
  inlinks: number | null;
  outlinks: number | null;
  mark: "orphan" | "dead-end" | "rank-trap" | null;
  before: Url | null;
  lands_on: Url | null;
  links: number[]; // twice the place of each target, plus 1 for a template's link
  title: string | null;
  description: string | null;
  h1: string | null;
  lang: string | null;
  content_type: string | null;
  canonical: string | null;
  words: number | null;
  size: number | null;
  indexable: Flag | null;
  in_sitemap: Flag | null;
}

interface FixData {
  target: UrlIndex;
  fragment: string;
  fault: string;
  extent: string;
  size: number;
  pages: number;
  isExternal: boolean;
  suggestion: UrlIndex | null;
  suggestedFragment: string;
  places: [page: UrlIndex, size: number, isNew: Flag, links: LinkData[]][];
}

type LinkData = [line: number | null, text: TextIndex | null, kind: string, isTemplate: Flag];

type MoveData = [
  url: UrlIndex,
  end: UrlIndex | null,
  suggestion: UrlIndex | null,
  verdict: string,
  title: TextIndex | null,
  pagerank: number | null,
];

export interface Group<Row> {
  name: string;
  size: number;
  rows: Row[];
  title: string;
  meaning: string;
}

export interface AuditGroup<Row> extends Group<Row> {
  advice: string;
}

// What site.js makes of it.

export interface Url extends Partial<Facts> {
  place: number;
  path: string;
  isCut: boolean;
  shown: string;
  links: number[];
  linksIn: number[];
}

export type DescribedUrl = Url & Facts;
export type RankedUrl = DescribedUrl & { pagerank: number; distance: number };

export interface Fix extends Omit<FixData, "target" | "suggestion"> {
  id: number;
  target: Url;
  suggestion: Url | null;
}

// The links with one cause on one page. `size` counts them, even if `links` was cut.
export interface Place {
  fix: Fix;
  page: Url;
  size: number;
  isNew: Flag;
  links: { line: number | null; text: string | null; kind: string; isTemplate: Flag }[];
}

export interface Finding {
  url: Url;
  detail: string;
}

export interface Change {
  url: Url;
  target: Url | null;
  before: ChangedValue;
  after: ChangedValue;
}

export interface Suggestion {
  source: Url;
  target: Url;
  phrase: string | null;
  snippet: string;
  gain: number;
}

export interface Move {
  url: Url;
  end: Url | null;
  suggestion: Url | null;
  verdict: string;
  title: string | null;
  pagerank: number | null;
}

// Elements, the state and lists.

type Nothing = false | 0 | null | undefined;
export type Child = Node | string | Nothing | Child[];
export type Attributes = Record<string, string | number | Nothing | ((event: MouseEvent) => void)>;
export type StateChanges = Record<string, string | number | Nothing>;
export type Control = HTMLInputElement | HTMLSelectElement;
export type Searchable = string | number | boolean | null | undefined;
export type CsvRecord = Record<string, Url | string | number | boolean | null | undefined>;

export interface Column<Row> {
  label: string;
  kind?: "number" | "wide";
  cell: (row: Row) => Child;
}

// The fields of a URL that hold a `Value`, if anything.
export type FieldOf<Value> = { [Key in keyof Url]-?: NonNullable<Url[Key]> extends Value ? Key : never }[keyof Url];

export interface PageColumn extends Column<Url> {
  key: FieldOf<string | number>;
}

// The map.

export interface Point {
  x: number;
  y: number;
}

export interface Item {
  id: string;
  members: Url[];
  shape: string;
  name: string;
  row: number;
  rank: number;
  url?: Url; // unless it is a group
  about?: string;
  spoken?: string;
  directory?: string;
  isListing?: boolean;
}

export interface PlacedItem extends Item, Point {
  radius: number;
  cell: number; // the width that its name may take
}

export interface Mark extends PlacedItem {
  element: SVGElement;
}

export interface View {
  directory: string;
  inside: Url[];
  items: Item[];
}

export interface Band {
  row: number;
  top: number;
  bottom: number;
}

export interface Edge {
  from: PlacedItem;
  to: PlacedItem;
}

// Without this, a declaration file exports even what is not marked `export`.
export {};
