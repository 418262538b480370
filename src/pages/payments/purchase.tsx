import { IconArrowBackUp, IconCircleCheck, IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirectDocument } from "react-router";
import { ENTRY_KINDS } from "~/features/payments/labels";
import { checkoutInput, type Purchase } from "~/features/payments/schemas";
import { CardsNotSetUp, Confirming, ContactButton, UnderReview } from "~/features/payments/ui/buyer-parts";
import { Schedule } from "~/features/payments/ui/statement";
import { plural, Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { MoneyField } from "~/ui/forms/money-field";
import { withMoneyForm } from "~/ui/forms/money-form";
import { type FormReply, submitForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Divider, Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Sheet } from "~/ui/sheet";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/purchase";

export { clientAction } from "~/ui/forms/client-action";
export { shouldRevalidate } from "~/ui/forms/reload-on-conflict";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Purchase> {
  return api.payments.getPurchase({ purchaseId: params.purchaseId.slice(0, 100) });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withMoneyForm(args.context, checkoutInput, async (input) =>
      redirectDocument((await args.context.api.payments.startCheckout(input)).url),
    ),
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
        title={t`Link Expired`}
        lead={t`Your requested link has expired. Please try again or contact support.`}
      >
        <ContactButton />
      </Sheet>
    );
  }
  if (purchase.state === "confirming") return <Confirming />;
  if (purchase.state === "review") return <UnderReview />;
  const { courseName, summary, weeks, cohort, priceCents, scholarshipCents, creditCents, plan } = purchase;
  if (purchase.state === "refunded") {
    return (
      <Sheet
        icon={IconArrowBackUp}
        title={t`This payment has been returned`}
        lead={t`What was paid for ${courseName} with this link has gone back. To pay again, please ask the school for a new one.`}
      >
        <ContactButton />
      </Sheet>
    );
  }
  if (purchase.state === "paid") {
    return (
      <Sheet
        icon={IconCircleCheck}
        title={t`This link is paid`}
        lead={
          plan
            ? t`Nothing is owed.`
            : t`${courseName} was paid for with order ${{ orderNumber: String(purchase.orderNumber) }}. There is nothing more to pay.`
        }
      >
        <Button component={Link} to="/" size="md">
          <Trans>Return to home</Trans>
        </Button>
      </Sheet>
    );
  }
  return (
    <Sheet title={courseName} lead={summary}>
      <Facts
        items={{
          [t`Length`]: plural(weeks, { one: "# week", other: "# weeks" }),
          [t`Cohort`]: cohort?.name,
          [t`Starts`]: cohort && formatDate(cohort.startsOn),
        }}
      />
      {plan ? (
        <Schedule plan={plan} />
      ) : (
        <Stack gap="xs">
          <Divider />
          <Line label={`${courseName} x1`}>{formatCents(priceCents)}</Line>
          {scholarshipCents > 0 && <Line label={t`Scholarship`}>−{formatCents(scholarshipCents)}</Line>}
          {creditCents !== 0 && (
            <Line label={creditCents > 0 ? t`Paid or covered already` : ENTRY_KINDS.correction}>
              {formatCents(-creditCents)}
            </Line>
          )}
          <Divider />
          <Line
            label={
              <strong>
                <Trans>Total</Trans>
              </strong>
            }
          >
            <Text span fz="1.5rem" fw={650}>
              {formatCents(priceCents - scholarshipCents - creditCents)}
            </Text>
          </Line>
        </Stack>
      )}
      {purchase.instructions && (
        <Notice title={purchase.takesCards ? t`To pay without a card` : t`How to pay`}>
          <p style={{ whiteSpace: "pre-line" }}>{purchase.instructions}</p>
        </Notice>
      )}
      {purchase.takesCards ? (
        <ActionForm values={plan ? { seen: String(plan.balanceCents) } : {}}>
          {plan && (
            <MoneyField
              key={plan.balanceCents}
              name="amountCents"
              label={t`Amount`}
              cents={plan.toPayCents}
              description={
                plan.balanceCents > plan.toPayCents &&
                t`You can pay more, up to ${{ most: formatCents(plan.balanceCents) }}.`
              }
            />
          )}
          <SubmitButton size="md">
            <Trans>Continue to payment</Trans>
          </SubmitButton>
          <Text size="sm" c="dimmed" ta="center">
            <Trans>You pay on Stripe's secure page. The school never sees your card.</Trans>
          </Text>
        </ActionForm>
      ) : (
        <CardsNotSetUp />
      )}
    </Sheet>
  );
}
