import { redirect, redirectDocument } from "react-router";
import type { Route } from "./+types/logout";

export { clientAction } from "~/ui/forms/client-action";

export function loader(): Response {
  return redirect("/");
}

/** A full page load, so that nothing of the session stays in the page's memory. */
export async function action({ context: { api } }: Route.ActionArgs): Promise<Response> {
  await api.auth.signOut();
  return redirectDocument("/");
}
