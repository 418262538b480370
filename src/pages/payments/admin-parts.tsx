import type { ReactNode } from "react";
import { type AppLoadContext, Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import type { Catalogue } from "~/features/payments/ui/admin-forms";
import { Text } from "~/ui/kit/text";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Orders", to: "/admin/payments" },
  { label: "Purchase links", to: "/admin/payments/links" },
  { label: "Overdue", to: "/admin/payments/overdue" },
  { label: "Invoices", to: "/admin/payments/invoices" },
  { label: "Plans and funds", to: "/admin/payments/plans" },
  { label: "Ledger", to: "/admin/payments/ledger" },
];

export async function loadCatalogue({ api }: AppLoadContext): Promise<Catalogue> {
  return {
    programmes: (await api.training.listProgrammeSettings()).items,
    cohorts: (await api.training.listCohortChoices()).items,
  };
}

export function PaymentsHeader(props: { title: string; lead: string; children?: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader {...props} />
      <SectionTabs label="Payments" tabs={TABS} />
    </>
  );
}

export function Payer({
  candidateId,
  name,
  email,
}: Record<"candidateId" | "name" | "email", string | null>): ReactNode {
  if (!name) return email ?? "A deleted record";
  return (
    <>
      {candidateId ? <Link to={recordPath(candidateId)}>{name}</Link> : name}
      <Text size="sm" c="dimmed">
        {email}
      </Text>
    </>
  );
}
