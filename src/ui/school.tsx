import { type Context, createContext, type ReactNode, use } from "react";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { DEFAULT_BRAND_COLOR, DEFAULT_PALETTE } from "~/platform/palette";
import { type Part, uses } from "~/platform/parts";
import type { School } from "~/platform/schemas";

/** The defaults serve the error page when the school's settings could not be read. @english */
export const UNKNOWN_SCHOOL: School = {
  name: "Foothold",
  url: "",
  timeZone: DEFAULT_TIME_ZONE,
  demo: false,
  staffSignIn: null,
  brandColor: DEFAULT_BRAND_COLOR,
  palette: DEFAULT_PALETTE,
  logoImageId: null,
  logoHasName: false,
  contact: {},
  social: {},
  hiddenPages: [],
  archivedPages: [],
  navigation: { menu: [], footer: [] },
  lists: {},
  languages: [],
  unusedParts: [],
  ...{ country: "US", currency: "USD", firstDayOfWeek: 0, answerDays: { from: 3, to: 5 }, assessmentMinutes: 45 },
};

export const SchoolContext: Context<School> = createContext(UNKNOWN_SCHOOL);

export function useSchool(): School {
  return use(SchoolContext);
}

export function PageTitle({ children }: { children: string }): ReactNode {
  return <title>{`${children} · ${useSchool().name}`}</title>;
}

export function usePart(part: Part): boolean {
  return uses(useSchool(), part);
}

/** Nothing, in a school that does without the part. */
export function Uses({ part, children }: { part: Part; children: ReactNode }): ReactNode {
  return usePart(part) && children;
}
