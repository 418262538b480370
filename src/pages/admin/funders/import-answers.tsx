import type { ReactNode } from "react";
import { FUNDER_REPORT_PAGE } from "~/features/funders/labels";
import { ANSWER_SHEET } from "~/features/funders/sheets";
import { ImportFlow } from "~/features/spreadsheets/ui/import-flow";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";

export default function ImportAnswers(): ReactNode {
  return (
    <>
      <PageHeader
        title="Import demographic answers"
        lead="A row for each person on record. It takes the special permission to read self-identification, and is logged."
        back={{ to: FUNDER_REPORT_PAGE, label: "Funder's report" }}
      />
      <Stack maw="60rem">
        <ImportFlow kind={ANSWER_SHEET} />
      </Stack>
    </>
  );
}
