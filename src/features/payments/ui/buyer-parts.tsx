import { Button, Loader, Text } from "@mantine/core";
import { IconAlertTriangle, IconCircleCheck, IconHourglass } from "@tabler/icons-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Link, useRevalidator } from "react-router";
import { PAYMENT_FAILED } from "~/features/payments/labels";
import type { PaymentStatus } from "~/features/payments/schemas";
import { useMoney, useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";

const CONTACT = "/#contactUs";

const POLL_MS = 2000;

export function ContactButton(): ReactNode {
  return (
    <Button component={Link} to={CONTACT} variant="default" size="md">
      Contact support
    </Button>
  );
}

export function CardsNotSetUp(): ReactNode {
  const { name, contact } = useSchool();
  const ways = [contact.email, contact.phone].filter(Boolean).join(" or ");
  return (
    <Notice tone="warm" title="Card payment is not set up">
      To pay another way, <Link to={CONTACT}>write to {name}</Link>
      {ways && `, or reach it at ${ways}`}.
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
      title="Confirming your payment"
      lead="There is no need to pay again. This page updates by itself, and your receipt comes by email."
    >
      <Loader size="sm" mx="auto" aria-hidden />
      <Text size="sm" c="dimmed">
        A card takes seconds. A payment from a bank account can take days.
      </Text>
    </Sheet>
  );
}

export function PaymentFailed({ retry }: { retry: string | undefined }): ReactNode {
  return (
    <Sheet icon={IconAlertTriangle} title="Payment not completed" lead={`${PAYMENT_FAILED}.`}>
      {retry && (
        // A whole load, because a payment page needs its own content security policy.
        <Button component="a" href={retry} size="md">
          Return to checkout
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
      title="The school is checking your payment"
      lead="It arrived in another amount than was asked. Please do not pay again; the school has been told."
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
      title="Payment successful"
      lead={`We have received ${formatCents(amountCents)}. Your order number is ${orderNumber}, and your receipt comes by email.`}
    >
      <Button component={Link} to="/" size="md">
        Return to home
      </Button>
      {!purchaseId && <a href="/payment">Make another payment</a>}
    </Sheet>
  );
}
