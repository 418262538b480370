import { redirect } from "react-router";
import type { Route } from "./+types/language";

export function loader(): Response {
  return redirect("/");
}

/** The switch is a plain form, so that it works before any script has come. */
export async function action({ request, context: { api } }: Route.ActionArgs): Promise<Response> {
  const form = await request.formData().catch(() => new FormData());
  const { address } = await api.candidates.chooseLanguage({
    language: String(form.get("language")),
    path: String(form.get("path")),
  });
  return redirect(address, 303);
}
