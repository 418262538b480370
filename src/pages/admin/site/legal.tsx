import { type ReactNode, useState } from "react";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import { LEGAL_TEXTS } from "~/features/site/labels";
import { byLegalKind, legalTextForm } from "~/features/site/schemas";
import type { LegalText } from "~/features/site/views";
import { pathOf } from "~/pages/own-address";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { SubmitButton } from "~/ui/forms/action-form";
import { LongForm, SaveState } from "~/ui/forms/long-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group, Stack } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import { RichTextField } from "~/ui/rich-text/rich-text-field";
import type { Route } from "./+types/legal";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<LegalText> {
  return api.site.getLegalText({ kind: pathOf(request) === "/admin/site/terms" ? "terms" : "privacy" });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { site } = args.context.api;
  return submitForm(args, {
    save: withForm(legalTextForm, site.saveLegalText),
    restore: withForm(byLegalKind, site.restoreLegalTemplate),
  });
}

/** Changes when the template comes back, but not when a text is saved, which would reset the editor under the writer. */
function useRestorations(isOwn: boolean): number {
  const [seen, setSeen] = useState({ isOwn, count: 0 });
  if (seen.isOwn !== isOwn) setSeen({ isOwn, count: seen.count + (isOwn ? 0 : 1) });
  return seen.count;
}

export default function EditLegalText({ loaderData: { kind, body, updatedAt } }: Route.ComponentProps): ReactNode {
  const restorations = useRestorations(updatedAt !== null);
  return (
    <>
      <WebsiteHeader title={LEGAL_TEXTS[kind]} lead="Applicants accept this before they send you anything.">
        {updatedAt && <TranslateLinks place={LEGAL_TEXTS[kind]} />}
        {updatedAt && (
          <ConfirmDialog
            intent="restore"
            values={{ kind }}
            question="Replace your text with the template?"
            done="The template is back."
            confirmLabel="Replace"
            destructive
            trigger={(open) => (
              <Button variant="default" onClick={open}>
                Restore the template
              </Button>
            )}
          >
            Your own text is deleted.
          </ConfirmDialog>
        )}
      </WebsiteHeader>
      <Stack maw="52rem">
        {!updatedAt && (
          <Notice tone="warm" title="This is a template">
            The site says so until you publish your own text. Have it checked by somebody who knows the law where you
            are.
          </Notice>
        )}
        <LongForm key={`${kind} ${restorations}`} intent="save" values={{ kind }} editing={{ body }}>
          {(edited) => (
            <>
              <RichTextField name="body" label="Text" initial={body} onEdit={edited} />
              <Group>
                <SubmitButton size="md">Publish</SubmitButton>
                <SaveState />
              </Group>
            </>
          )}
        </LongForm>
      </Stack>
    </>
  );
}
