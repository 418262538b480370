import type { ReactNode } from "react";
import { COMPANIES } from "~/features/partners/labels";
import { PARTNER_SHEET } from "~/features/partners/ui/sheet-kind";
import { ImportFlow } from "~/features/spreadsheets/ui/import-flow";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";

export default function ImportPartners(): ReactNode {
  return (
    <>
      <PageHeader
        title="Import partners"
        lead="A row for each contact, or for a company alone. Nobody is mailed or given a login. You see the result before anything is saved."
        back={COMPANIES}
      />
      <Stack maw="60rem">
        <ImportFlow kind={PARTNER_SHEET} />
      </Stack>
    </>
  );
}
