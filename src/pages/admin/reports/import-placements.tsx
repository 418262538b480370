import type { ReactNode } from "react";
import { ImportFlow } from "~/features/spreadsheets/ui/import-flow";
import { PLACEMENT_SHEET } from "~/features/spreadsheets/ui/sheet-kinds";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";

export default function ImportPlacements(): ReactNode {
  return (
    <>
      <PageHeader
        title="Import placements"
        lead="A row per job, for people who are already on record. A row with the same email, employer and start date as a job on record updates it. You see the result before anything is saved."
        back={{ to: "/admin/reports/outcomes", label: "Outcomes" }}
      />
      <Stack maw="60rem">
        <ImportFlow kind={PLACEMENT_SHEET} />
      </Stack>
    </>
  );
}
