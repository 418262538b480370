import { IconPrinter } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { METHODS } from "~/features/payments/labels";
import type { NamedReceipt } from "~/features/payments/schemas";
import { Amount } from "~/features/payments/ui/amount";
import { ContactDetails } from "~/features/site/ui/contact-details";
import { Trans, t } from "~/platform/macros";
import { formatInstant } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { Box } from "~/ui/kit/box";
import { Button } from "~/ui/kit/button";
import { Divider } from "~/ui/kit/layout";
import { Title } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/receipt";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<NamedReceipt> {
  return api.payments.getReceipt(params);
}

export default function ReceiptPage({ loaderData: receipt }: Route.ComponentProps): ReactNode {
  const school = useSchool();
  const { number, paidAt, description, method, name, email } = receipt;
  // The school's day, as in the mailed receipt and the books.
  const date = formatInstant(paidAt, school.timeZone, "date");
  return (
    <>
      <PageHeader title={t`Receipt for order ${number}`} back={{ to: "/student_receipts", label: t`Payments` }}>
        <Button leftSection={<IconPrinter size={17} aria-hidden />} onClick={() => window.print()}>
          <Trans>Print</Trans>
        </Button>
      </PageHeader>
      <Box maw="44rem">
        <Panel>
          <Title order={2}>{school.name}</Title>
          <ContactDetails />
          <Divider />
          <Facts items={{ [t`Student`]: name, [t`Email`]: email, [t`Date`]: date }} />
          <Divider />
          <Facts
            items={{ [t`For`]: description, [t`Paid by`]: METHODS[method], [t`Amount`]: <Amount {...receipt} /> }}
          />
        </Panel>
      </Box>
    </>
  );
}
