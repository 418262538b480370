import type { ReactNode } from "react";
import { redirect } from "react-router";
import type { DropOff, EditableForm } from "~/features/admissions/form-schemas";
import { byForm, formEditorForm } from "~/features/admissions/form-schemas";
import { DropOffPanel } from "~/features/admissions/ui/drop-off";
import { FormEditor } from "~/features/admissions/ui/form-editor";
import type { OwnField } from "~/features/school/field-schemas";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import { DiscardDraft, DraftEditor } from "~/ui/draft-editor";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { PageLink } from "~/ui/rights";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/form";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ form: EditableForm; fields: OwnField[]; dropOff: DropOff[] }> {
  const track = params.track === "bootcamp" ? "bootcamp" : "standard";
  return {
    form: await api.forms.getEditableForm({ course: params.course, track }),
    fields: (await api.school.listFields()).items,
    dropOff: (await api.forms.getDropOff({ course: params.course, track })).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { forms } = args.context.api;
  return submitForm(args, {
    save: withForm(formEditorForm, forms.saveForm),
    discard: withForm(byForm, (input) => forms.discardFormDraft(input).then(() => redirect("/admin/admissions/forms"))),
  });
}

export default function ApplicationFormEditor({
  loaderData: { form, fields, dropOff },
}: Route.ComponentProps): ReactNode {
  const { course, courseName, track, pages, version, hasDraft } = form;
  const lead = (
    <>
      An application keeps the version that it answered. For a question of your own,{" "}
      <PageLink to="/admin/school/fields">add a field</PageLink> first.
    </>
  );
  return (
    <>
      <PageHeader
        title={`Application to ${courseName}${track === "bootcamp" ? ", for bootcamp graduates" : ""}`}
        lead={lead}
        back={{ to: "/admin/admissions/forms", label: "Forms" }}
      >
        <TranslateLinks place="Application forms" />
        {hasDraft && <DiscardDraft />}
      </PageHeader>
      <DraftEditor
        key={course + track}
        editing={{ pages }}
        state={version === null ? "new" : hasDraft ? "draft" : "published"}
        preview={`/preview/form/${course}/${track}`}
      >
        {(edited) => <FormEditor initial={pages} fields={fields} onEdit={edited} />}
      </DraftEditor>
      <Stack maw="46rem" mt="lg">
        <DropOffPanel versions={dropOff} />
      </Stack>
    </>
  );
}
