import type { AppLoadContext } from "react-router";
import type { Viewer } from "~/features/accounts/views";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import { useVisit } from "./visit";

/** For pages inside the shell, whose guard has seen to it that there is one. */
export function useViewer(): Viewer {
  const user = useVisit()?.user;
  if (!user) throw new Error("Nobody is signed in.");
  return user;
}

/** For a loader whose page has parts that not all of its readers may have. */
export async function loadRights({ api }: AppLoadContext): Promise<(...anyOf: Permission[]) => boolean> {
  const { user } = await api.auth.getSession();
  return (...anyOf) => user !== null && may(user, ...anyOf);
}
