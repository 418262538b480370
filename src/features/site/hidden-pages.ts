import type { OptionalPage } from "~/platform/optional-pages";
import { INTERNSHIPS } from "./internships";

const PATHS: Record<OptionalPage, string[]> = {
  about: ["/about"],
  veterans: ["/veterans"],
  careers: ["/careers", ...Object.values(INTERNSHIPS).map(({ path }) => path)],
};

/** `path` is spelled as in the route table. */
export function isHidden({ hiddenPages }: { hiddenPages: OptionalPage[] }, path: string): boolean {
  return hiddenPages.some((page) => PATHS[page].includes(path));
}
