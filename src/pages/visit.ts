import { useRouteLoaderData } from "react-router";
import type { Viewer } from "~/features/accounts/views";
import type { School } from "~/platform/schemas";

/** What the root route loads for every page. */
export interface Visit {
  school: School;
  user: Viewer | null;
  timedOut: boolean;
}

export function useVisit(): Visit | undefined {
  return useRouteLoaderData<Visit>("root");
}

/** For pages inside the shell, whose guard has seen to it that there is one. */
export function useViewer(): Viewer {
  const user = useVisit()?.user;
  if (!user) throw new Error("Nobody is signed in.");
  return user;
}
