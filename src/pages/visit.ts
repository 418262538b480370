import { useRouteLoaderData } from "react-router";
import type { Viewer } from "~/features/accounts/views";
import type { School } from "~/platform/schemas";
import type { Wording } from "~/platform/speech";

/** What the root route loads for every page. */
export interface Visit {
  school: School;
  user: Viewer | null;
  timedOut: boolean;
  wording: Wording;
}

export function useVisit(): Visit | undefined {
  return useRouteLoaderData<Visit>("root");
}
