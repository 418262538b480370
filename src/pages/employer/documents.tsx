import { IconFileText, IconUserCheck } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { useSearchParams } from "react-router";
import { DOCUMENT_STATES } from "~/features/placements/labels";
import { documentInput, documentQuery, type Handover, type HiringDocument } from "~/features/placements/schemas";
import { DocumentField, DocumentTable } from "~/features/placements/ui/document-views";
import { byId } from "~/platform/fields";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { CheckboxField, SelectField, TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ThankYou } from "~/ui/forms/thank-you";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadAll, loadListing } from "~/ui/lists/listing";
import { CloseOverlayButton } from "~/ui/overlay";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/documents";
import { HiringTabs } from "./hiring-tabs";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<HiringDocument>; recipients: Handover[] }> {
  return {
    list: await loadListing(request, documentQuery, api.placements.listDocuments),
    recipients: await loadAll((paging) => api.placements.listHandovers({ needs: "documents", ...paging })),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { placements } = args.context.api;
  return submitForm(args, {
    sendDocument: withForm(documentInput, placements.sendDocument),
    recallDocument: withForm(byId, placements.recallDocument),
  });
}

function SendForm({ recipients }: { recipients: Handover[] }): ReactNode {
  const form = useActionForm("sendDocument");
  const [sent, setSent] = useState(0);
  return (
    <Panel title="Send a document">
      <ActionForm form={form} multipart onDone={() => setSent(sent + 1)}>
        <FieldRow>
          <SelectField
            name="candidateId"
            label="Candidate"
            options={recipients.map(({ id, name, role }) => ({ value: id, label: `${name}, ${role}` }))}
          />
          <TextField name="note" label="Message (optional)" />
        </FieldRow>
        <DocumentField key={sent} label="Document" />
        <CheckboxField name="needsSignature" label="Ask for a signed copy" defaultChecked />
        <SubmitButton size="md" w="fit-content">
          Submit
        </SubmitButton>
      </ActionForm>
      <ThankYou
        form={form}
        title="Thank you for submitting a document."
        text="The candidate has been told, and can download it from their dashboard."
      >
        <CloseOverlayButton>Confirm</CloseOverlayButton>
      </ThankYou>
    </Panel>
  );
}

export default function Documents({ loaderData: { list, recipients } }: Route.ComponentProps): ReactNode {
  const [params] = useSearchParams();
  return (
    <>
      <PageHeader title="Documents" lead="Only you, the candidate and the school's admins can open them.">
        <ExportButton from="/api/v1/documents/export" />
      </PageHeader>
      <HiringTabs />
      {recipients.length === 0 && list.total === 0 && params.size === 0 ? (
        <Panel>
          <EmptyState icon={IconUserCheck} title="Nobody has been handed over to you">
            When an interviewer accepts a candidate, they choose who sends the documents. That person finds them here.
          </EmptyState>
        </Panel>
      ) : (
        <>
          {recipients.length > 0 && <SendForm recipients={recipients} />}
          <ListView
            list={list}
            searchLabel="Search by name or file"
            filters={[filterOf("state", "Status", "Any status", DOCUMENT_STATES)]}
            empty={
              <EmptyState icon={IconFileText} title="No documents yet">
                What you send shows here, beside the signed copies that come back.
              </EmptyState>
            }
          >
            <DocumentTable documents={list.items} />
          </ListView>
        </>
      )}
    </>
  );
}
