import { speech } from "~/platform/speech";
import { canonicalPath } from "./canonical-path";
import { findPage } from "./find-page";

/** The path that was asked for, without the language that it may begin with. */
export function pathnameOf(request: Request): string {
  return new URL(request.url).pathname.slice(speech().prefix.length) || "/";
}

/** For a module that serves several paths. */
export function pathOf(request: Request): string | undefined {
  const page = findPage(pathnameOf(request));
  return page && canonicalPath(page.path);
}
