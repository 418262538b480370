import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import type { EditablePage } from "~/features/site/page-schemas";
import { pageForm } from "~/features/site/page-schemas";
import { PathSuggestions } from "~/features/site/ui/link-fields";
import { SectionsEditor } from "~/features/site/ui/section-editor";
import type { Choice } from "~/platform/choices";
import { offered } from "~/platform/choices";
import { byId } from "~/platform/fields";
import { DiscardDraft, DraftEditor } from "~/ui/draft-editor";
import { FieldRow } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/page";
import { loadPaths } from "./paths";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  params,
  context,
}: Route.LoaderArgs): Promise<{ page: EditablePage; internships: Choice[]; paths: string[] }> {
  const { pages, school } = context.api;
  return {
    page: await pages.getEditablePage(params),
    internships: offered((await school.getLists()).internships),
    paths: await loadPaths(context),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { pages } = args.context.api;
  return submitForm(args, {
    save: withForm(pageForm, pages.savePage),
    discard: withForm(byId, (input) => pages.discardPageDraft(input).then(() => redirect("/admin/site/pages"))),
  });
}

export default function PageEditor({ loaderData: { page, internships, paths } }: Route.ComponentProps): ReactNode {
  const { id, path, title, description, sections, state, hidden } = page;
  const where =
    state === "new" ? (
      `It will be at ${path}. Link to it under Menu and footer.`
    ) : hidden ? (
      `${path} is hidden.`
    ) : (
      <Link to={path}>See it on the site</Link>
    );
  return (
    <>
      <PageHeader
        title={path === "/" ? "Home page" : title}
        lead={where}
        back={{ to: "/admin/site/pages", label: "Pages" }}
      >
        <TranslateLinks place={`Page: ${title}`} />
        {state === "draft" && <DiscardDraft />}
      </PageHeader>
      <DraftEditor key={id} editing={{ title, description, sections }} state={state} preview={`/preview/page/${id}`}>
        {(edited) => (
          <>
            <FieldRow>
              <TextField name="title" label="Title of the page" defaultValue={title} />
              <TextField name="description" label="For search engines (optional)" defaultValue={description} />
            </FieldRow>
            <SectionsEditor initial={sections} internships={internships} onEdit={edited} />
          </>
        )}
      </DraftEditor>
      <PathSuggestions paths={paths} />
    </>
  );
}
