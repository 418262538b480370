import { IconPencil } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { LinkedDraft, ResumedDraft } from "~/features/admissions/draft-schemas";
import { KEPT_FILE } from "~/features/admissions/ui/form-blocks";
import { handOver } from "~/features/admissions/ui/use-draft";
import { WIZARD_PATHS } from "~/features/candidates/track-paths";
import { applyPath } from "~/features/school/labels";
import { byToken } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/apply-later";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<LinkedDraft> {
  return api.drafts.getLinkedDraft(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(byToken, args.context.api.drafts.resumeDraft));
}

export default function ApplyLater({ loaderData: { courseName, savedAt } }: Route.ComponentProps): ReactNode {
  const form = useActionForm<ResumedDraft>();
  const navigate = useNavigate();

  function carryOn(): void {
    if (!form.result) return;
    const { key, course, track, typed, files } = form.result;
    const kept = Object.entries(files).map(([name, file]) => [KEPT_FILE + name, file]);
    const own = Object.entries(typed).filter(([name]) => !name.startsWith(KEPT_FILE));
    const values = { ...Object.fromEntries([...own, ...kept]), course, draftKey: key };
    void navigate(track === "standard" ? applyPath(course) : WIZARD_PATHS[track], {
      replace: true,
      state: handOver(track, values) ? undefined : values,
    });
  }

  return (
    <Sheet
      icon={IconPencil}
      title={t`Finish your application`}
      lead={t`We have kept your answers and files. Any private questions about who you are will be asked again.`}
    >
      <Facts items={{ [t`Program`]: courseName, [t`Saved`]: <Instant value={savedAt} /> }} />
      <ActionForm form={form} onDone={carryOn}>
        <SubmitButton size="md">
          <Trans>Carry on</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
