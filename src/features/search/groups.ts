import type { Hit, SearchResults } from "./schemas";

export const SEARCH_PAGE = "/admin/search";

export interface Destination {
  title: string;
  /** The entry of the menu that it is under. */
  section: string;
  path: string;
  /** What else people call it, or come to it for. */
  words: string;
}

export interface Group {
  kind: keyof SearchResults | "pages";
  label: string;
  items: Hit[];
  /** Where the rest of the matches are. */
  more?: Hit;
}

const KINDS: Record<keyof SearchResults, { label: string; list: string }> = {
  candidates: { label: "Candidates", list: "/admin_view_candidates" },
  staff: { label: "Staff", list: "/admin/team" },
  partners: { label: "Partners", list: "/view_partners" },
  organizations: { label: "Organizations", list: "/view_partners" },
  cohorts: { label: "Cohorts", list: "/cohorts" },
};

export const searchIn = (path: string, q: string): string => `${path}?${new URLSearchParams({ q })}`;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Every word must begin one of the page's. Those that match by their title come first. */
function findPages(pages: Destination[], q: string): Hit[] {
  const wanted = wordsOf(q);
  if (wanted.length === 0) return [];
  const occursIn = (text: string): boolean => wanted.every((part) => wordsOf(text).some((w) => w.startsWith(part)));
  return pages
    .filter(({ title, section, words }) => occursIn(`${title} ${section} ${words}`))
    .sort((one, other) => Number(occursIn(other.title)) - Number(occursIn(one.title)))
    .map(({ title, section, path }) => ({ id: path, title, detail: section, path }));
}

/** What there is to show for a search. Pages come first, as they are known before the server has answered. */
export function groupsOf(q: string, pages: Destination[], results: SearchResults | undefined, limit: number): Group[] {
  const found = Object.entries(results ?? {}) as [keyof SearchResults, SearchResults["staff"]][];
  const groups = found.map(([kind, { items, more }]): Group => {
    const { label, list } = KINDS[kind];
    const rest = { id: kind, title: `All matching ${label.toLowerCase()}`, detail: "", path: searchIn(list, q) };
    return { kind, label, items, ...(more && { more: rest }) };
  });
  const pageGroup: Group = { kind: "pages", label: "Pages", items: findPages(pages, q).slice(0, limit) };
  return [pageGroup, ...groups].filter(({ items }) => items.length > 0);
}
