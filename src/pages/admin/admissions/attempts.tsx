import { IconListCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type AttemptSummary, attemptQuery } from "~/features/assessments/admin-schemas";
import { ATTEMPT_STATES, reviewPath } from "~/features/assessments/labels";
import { AttemptState, scoreOf } from "~/features/assessments/ui/attempt-review";
import { fullName } from "~/platform/names";
import { Instant } from "~/ui/instant";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { PageLink } from "~/ui/rights";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/attempts";
import { AdmissionsHeader } from "./admissions-header";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<AttemptSummary>> {
  return loadListing(request, attemptQuery, api.reviews.listAttempts);
}

export default function Attempts({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <AdmissionsHeader title="Attempts" lead="Every assessment that was started, latest first.">
        <ExportButton from="/api/v1/attempt-reviews/export" />
      </AdmissionsHeader>
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={[
          filterOf("state", "Result", "Any result", ATTEMPT_STATES),
          filterOf("disputed", "Disputes", "Disputed or not", { true: "Disputed" }),
        ]}
        empty={<EmptyState icon={IconListCheck} title="No attempts yet" />}
      >
        <DataTable
          caption="Attempts"
          rows={list.items}
          columns={{
            Name: (attempt) => <PageLink to={reviewPath(attempt.id)}>{fullName(attempt)}</PageLink>,
            Assessment: ({ title }) => title,
            Started: ({ startedAt }) => <Instant value={startedAt} as="date" />,
            Score: scoreOf,
            Result: (attempt) => <AttemptState attempt={attempt} />,
          }}
        />
      </ListView>
    </>
  );
}
