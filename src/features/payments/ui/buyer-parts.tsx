import { IconAlertTriangle, IconCircleCheck, IconHourglass } from "@tabler/icons-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Link, useRevalidator } from "react-router";
import { PAYMENT_FAILED } from "~/features/payments/labels";
import type { PaymentStatus } from "~/features/payments/schemas";
import { Trans, t } from "~/platform/macros";
import { listed, ownPath } from "~/platform/speech";
import { say } from "~/platform/words";
import { Button } from "~/ui/kit/button";
import { Loader } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { useMoney } from "~/ui/use-money";

const CONTACT = "/#contactUs";

const POLL_MS = 2000;

export function ContactButton(): ReactNode {
  return (
    <Button component={Link} to={CONTACT} variant="default" size="md">
      <Trans>Contact support</Trans>
    </Button>
  );
}

export function CardsNotSetUp(): ReactNode {
  const { name, contact } = useSchool();
  const ways = listed(
    [contact.email, contact.phone].flatMap((way) => way || []),
    "disjunction",
  );
  return (
    <Notice tone="warm" title={t`Card payment is not set up`}>
      {ways ? (
        <Trans>
          To pay another way, <Link to={CONTACT}>write to {name}</Link>, or reach it at {ways}.
        </Trans>
      ) : (
        <Trans>
          To pay another way, <Link to={CONTACT}>write to {name}</Link>.
        </Trans>
      )}
    </Notice>
  );
}

/** Loads the page's data again until the payment is no longer being confirmed. */
export function Confirming(): ReactNode {
  const { revalidate, state } = useRevalidator();
  const ask = useEffectEvent(() => state === "idle" && navigator.onLine && revalidate());
  useEffect(() => {
    const timer = setInterval(ask, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <Sheet
      icon={IconHourglass}
      title={t`Confirming your payment`}
      lead={t`There is no need to pay again. This page updates by itself, and your receipt comes by email.`}
    >
      <Loader mx="auto" aria-hidden />
      <Text size="sm" c="dimmed">
        <Trans>A card takes seconds. A payment from a bank account can take days.</Trans>
      </Text>
    </Sheet>
  );
}

export function PaymentFailed({ retry }: { retry: string | undefined }): ReactNode {
  return (
    <Sheet icon={IconAlertTriangle} title={t`Payment not completed`} lead={`${say(PAYMENT_FAILED)}.`}>
      {retry && (
        // A whole load, because a payment page needs its own content security policy.
        <Button component="a" href={retry} size="md">
          <Trans>Return to checkout</Trans>
        </Button>
      )}
      <ContactButton />
    </Sheet>
  );
}

export function UnderReview(): ReactNode {
  return (
    <Sheet
      icon={IconAlertTriangle}
      title={t`The school is checking your payment`}
      lead={t`It arrived in another amount than was asked. Please do not pay again; the school has been told.`}
    >
      <ContactButton />
    </Sheet>
  );
}

export function PaymentOutcome({
  status: { state, orderNumber, amountCents, purchaseId },
}: {
  status: PaymentStatus;
}): ReactNode {
  const formatCents = useMoney();
  if (state === "confirming") return <Confirming />;
  if (state === "failed") return <PaymentFailed retry={purchaseId ? `/purchase/${purchaseId}` : "/payment"} />;
  if (state === "review") return <UnderReview />;
  return (
    <Sheet
      icon={IconCircleCheck}
      title={t`Payment successful`}
      lead={t`We have received ${formatCents(amountCents)}. Your order number is ${{ orderNumber: String(orderNumber) }}, and your receipt comes by email.`}
    >
      <Button component={Link} to="/" size="md">
        <Trans>Return to home</Trans>
      </Button>
      {!purchaseId && (
        <a href={ownPath("/payment")}>
          <Trans>Make another payment</Trans>
        </a>
      )}
    </Sheet>
  );
}

/** A whole load, since only the payment pages' security policy lets Stripe in. */
export function PayButton({ purchaseId, quiet }: { purchaseId: string; quiet?: boolean }): ReactNode {
  return (
    <Button component={Link} to={`/purchase/${purchaseId}`} variant={quiet ? "default" : "filled"} reloadDocument>
      <Trans>See the details and pay</Trans>
    </Button>
  );
}
