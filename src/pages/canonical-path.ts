import { useMatches } from "react-router";

const ALIASES: Record<string, string> = {
  "/Privacy_Policy": "/privacy-policy",
  "/apply": "/future-cohorts",
  "/byp": "/application",
  "/byp-bootcamp": "/bc-referral-program",
};

/** The same for every alias of a page, from its path in the route table. */
export function canonicalPath(path: string): string {
  return ALIASES[path] ?? path;
}

/** A route's id is its path, which spares public pages the route table. */
export function useCanonicalPath(): string {
  return canonicalPath(useMatches().at(-1)?.id ?? "");
}
