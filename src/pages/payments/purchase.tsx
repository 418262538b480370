import { Button, Divider, Group, Stack, Text } from "@mantine/core";
import { IconCircleCheck, IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirectDocument } from "react-router";
import { byPurchase, type Purchase } from "~/features/payments/schemas";
import { CardsNotSetUp, Confirming, ContactButton, UnderReview } from "~/features/payments/ui/buyer-parts";
import { formatDate } from "~/platform/time";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { useMoney } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { Facts, Notice } from "~/ui/surfaces";
import type { Route } from "./+types/purchase";

export { clientAction } from "~/ui/forms/client-action";
export { shouldRevalidate } from "~/ui/forms/reload-on-conflict";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Purchase> {
  return api.payments.getPurchase({ purchaseId: params.purchaseId.slice(0, 100) });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(byPurchase, async (input) => redirectDocument((await args.context.api.payments.startCheckout(input)).url)),
  );
}

function Line({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Group justify="space-between" wrap="nowrap" align="baseline">
      <span>{label}</span>
      {children}
    </Group>
  );
}

export default function PurchasePage({ loaderData: purchase }: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  if (purchase.state === "expired") {
    return (
      <Sheet
        icon={IconLinkOff}
        title="Link Expired"
        lead="Your requested link has expired. Please try again or contact support."
      >
        <ContactButton />
      </Sheet>
    );
  }
  if (purchase.state === "confirming") return <Confirming />;
  if (purchase.state === "review") return <UnderReview />;
  const { courseName, summary, weeks, cohort, priceCents, scholarshipCents } = purchase;
  if (purchase.state === "paid") {
    return (
      <Sheet
        icon={IconCircleCheck}
        title="This link is paid"
        lead={`${courseName} was paid for with order ${purchase.orderNumber}. There is nothing more to pay.`}
      >
        <Button component={Link} to="/" size="md">
          Return to home
        </Button>
      </Sheet>
    );
  }
  return (
    <Sheet title={courseName} lead={summary}>
      <Facts
        items={{ Length: `${weeks} weeks`, Cohort: cohort?.name, Starts: cohort && formatDate(cohort.startsOn) }}
      />
      <Stack gap="xs">
        <Divider />
        <Line label={`${courseName} x1`}>{formatCents(priceCents)}</Line>
        {scholarshipCents > 0 && <Line label="Scholarship">−{formatCents(scholarshipCents)}</Line>}
        <Divider />
        <Line label={<strong>Total</strong>}>
          <Text span fz="1.5rem" fw={650}>
            {formatCents(priceCents - scholarshipCents)}
          </Text>
        </Line>
      </Stack>
      {purchase.instructions && (
        <Notice title={purchase.takesCards ? "To pay without a card" : "How to pay"}>
          <p style={{ whiteSpace: "pre-line" }}>{purchase.instructions}</p>
        </Notice>
      )}
      {purchase.takesCards ? (
        <ActionForm>
          <SubmitButton size="md">Continue to payment</SubmitButton>
          <Text size="sm" c="dimmed" ta="center">
            You pay on Stripe's secure page. The school never sees your card.
          </Text>
        </ActionForm>
      ) : (
        <CardsNotSetUp />
      )}
    </Sheet>
  );
}
