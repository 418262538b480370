import { matchRoutes } from "react-router";
import { PAGES, type Page } from "./route-table";

const BY_PATH = new Map(PAGES.map((page) => [page.path.toLowerCase(), page]));

const ELSEWHERE = PAGES.filter(({ path }) => path === "*");

const FIRST_PARTS = new Set(PAGES.map(({ path }) => `/${path.split("/")[1]}`.toLowerCase()));

const WITH_PARAMETERS = PAGES.filter(({ path }) => path.includes(":")).map((page) => ({
  page,
  pattern: new RegExp(`^${page.path.replace(/:\w+/g, "[^/]+")}$`, "i"),
}));

/** Without decoding the path. */
function findAtOnce(pathname: string): Page | undefined {
  const fixed = BY_PATH.get(pathname.toLowerCase());
  if (fixed) return fixed;
  const fitting = WITH_PARAMETERS.filter(({ pattern }) => pattern.test(pathname)).map(({ page }) => page);
  return fitting.length > 1 ? matchRoutes(fitting, pathname)?.[0]?.route : fitting[0];
}

export function findPage(pathname: string): Page | undefined {
  if (pathname.includes("%")) return matchRoutes(PAGES, pathname)?.[0]?.route;
  // matchRoutes compiles every path on every call, which takes longer than most loaders.
  return (
    findAtOnce(pathname) ??
    matchRoutes(isRouted(`/${pathname.split("/")[1]}`) ? PAGES : ELSEWHERE, pathname)?.[0]?.route
  );
}

/** The page that a link leads to. It is asked for every link of a list. */
export function linkedPage(address: string): Page | undefined {
  return findAtOnce(address.split(/[?#]/)[0] ?? "");
}

/** Whether a page of Foothold's own has this path, or lies under it. */
export function isRouted(path: string): boolean {
  return FIRST_PARTS.has(path.toLowerCase());
}
