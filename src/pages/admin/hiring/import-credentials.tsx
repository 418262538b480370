import type { ReactNode } from "react";
import { CREDENTIALS_PAGE } from "~/features/credentials/labels";
import { ImportFlow } from "~/features/spreadsheets/ui/import-flow";
import { CREDENTIAL_SHEET } from "~/features/spreadsheets/ui/sheet-kinds";
import { Stack } from "~/ui/kit/layout";
import { PageHeader } from "~/ui/surfaces";

export default function ImportCredentials(): ReactNode {
  return (
    <>
      <PageHeader
        title="Import credentials"
        lead="A row per credential, for people who are on record. The same email, credential and day update one. Nobody is mailed."
        back={{ to: CREDENTIALS_PAGE, label: "Outside credentials" }}
      />
      <Stack maw="60rem">
        <ImportFlow kind={CREDENTIAL_SHEET} />
      </Stack>
    </>
  );
}
