import type { ReactNode } from "react";
import type { Programme } from "~/features/school/schemas";
import { ImportFlow } from "~/features/spreadsheets/ui/import-flow";
import { CANDIDATE_SHEET } from "~/features/spreadsheets/ui/sheet-kinds";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/import";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<Programme[]> {
  return (await api.training.listProgrammes({ withArchived: true })).items;
}

export default function Import({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Import candidates"
        lead="People, grades and past cohorts, matched by email. An empty cell changes nothing, and you see the result before anything is saved."
        back={{ to: "/admin_view_candidates", label: "Candidates" }}
      />
      <Stack maw="60rem">
        <ImportFlow kind={CANDIDATE_SHEET} programmes={loaderData} />
      </Stack>
    </>
  );
}
