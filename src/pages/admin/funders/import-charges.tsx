import type { ReactNode } from "react";
import { FUNDERS_PAGE } from "~/features/funders/labels";
import { CHARGE_SHEET } from "~/features/funders/sheets";
import { ImportFlow } from "~/features/spreadsheets/ui/import-flow";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";

export default function ImportCharges(): ReactNode {
  return (
    <>
      <PageHeader
        title="Import charges"
        lead="A row for each person and grant. What is charged already stays as it is, and nothing is taken off."
        back={{ to: FUNDERS_PAGE, label: "Funders and grants" }}
      />
      <Stack maw="60rem">
        <ImportFlow kind={CHARGE_SHEET} />
      </Stack>
    </>
  );
}
