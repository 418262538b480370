import { IconUserSearch } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { StageTag } from "~/features/candidates/ui/stage-tag";
import type { CandidateSummary } from "~/features/candidates/views";
import { type MergePreview, mergeInput } from "~/features/records/schemas";
import { MergePreviewView } from "~/features/records/ui/merge-preview";
import { mergePath, RecordLink } from "~/features/records/ui/record-links";
import { listQuery } from "~/platform/lists";
import { fullName } from "~/platform/names";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { DataTable } from "~/ui/lists/data-table";
import { Controls } from "~/ui/lists/list-view";
import { readQuery } from "~/ui/lists/listing";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/merge";

export { clientAction } from "~/ui/forms/client-action";
export { shouldRevalidate } from "~/ui/forms/reload-on-conflict";

interface Choosing {
  person: CandidateSummary;
  /** What the search found, or without one the likely duplicates. */
  others: CandidateSummary[];
  searched: boolean;
}

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<Choosing | { preview: MergePreview }> {
  const { id, otherId } = Object.fromEntries(new URL(request.url).searchParams);
  if (!id) throw redirect("/admin/candidates/duplicates");
  if (otherId) return { preview: await api.records.previewMerge({ id, otherId }) };
  const { q } = readQuery(request, listQuery);
  const person = await api.candidates.getProfile({ id });
  const found = q
    ? (await api.candidates.listCandidates({ q })).items
    : (await api.records.listLikelyDuplicates({ candidateId: id })).items.flatMap(({ older, newer }) => [older, newer]);
  return { person, others: found.filter((other) => other.id !== person.id), searched: Boolean(q) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { mergeCandidates } = args.context.api.records;
  return submitForm(
    args,
    withForm(mergeInput, async (input) => redirect(recordPath((await mergeCandidates(input)).id))),
  );
}

function ChooseOther({ person, others, searched }: Choosing): ReactNode {
  return (
    <>
      <PageHeader
        title="Merge records"
        lead={`Choose the other record of ${fullName(person)} (${person.email}). Nothing changes before you have seen a preview.`}
        back={{ to: recordPath(person.id), label: fullName(person) }}
      />
      <Controls searchLabel="Search by name or email" filters={[]} keep={{ id: person.id }} />
      {others.length > 0 ? (
        <DataTable
          caption="Other records"
          rows={others}
          columns={{
            [searched ? "Name" : "Likely duplicate"]: (other) => <RecordLink person={other} />,
            Program: ({ courseName }) => courseName,
            Stage: ({ stage }) => stage && <StageTag stage={stage} />,
            Actions: ({ id }) => (
              <Button component={Link} to={mergePath(person.id, id)} size="xs">
                Compare
              </Button>
            ),
          }}
        />
      ) : (
        <Panel>
          <EmptyState
            icon={IconUserSearch}
            title={searched ? "Nobody else matches" : "Nobody else has this name or phone number"}
          >
            Search for the other record by any part of its name or address.
          </EmptyState>
        </Panel>
      )}
    </>
  );
}

export default function MergeRecords({ loaderData }: Route.ComponentProps): ReactNode {
  if (!("preview" in loaderData)) return <ChooseOther {...loaderData} />;
  const { kept } = loaderData.preview;
  return (
    <>
      <PageHeader
        title="Merge records"
        lead="The kept record's name and address stay. The other fills its gaps and brings its history."
        back={{ to: recordPath(kept.id), label: kept.name }}
      />
      <MergePreviewView preview={loaderData.preview} />
    </>
  );
}
