import { type AppLoadContext, data } from "react-router";
import type { OptionalPage } from "~/platform/optional-pages";

/** For the loader of a page that an admin can take off the site. */
export async function requireShown({ api }: AppLoadContext, page: OptionalPage): Promise<null> {
  if ((await api.school.getSchool()).hiddenPages.includes(page)) throw data(null, { status: 404 });
  return null;
}
