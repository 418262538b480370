import type { Stripe, StripeElements } from "@stripe/stripe-js";
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { PAYMENT_FAILED, stripeLocale } from "~/features/payments/labels";
import { msg, Trans, t } from "~/platform/macros";
import { formatPrice } from "~/platform/money";
import type { Problem } from "~/platform/problem";
import { ownPath, speech } from "~/platform/speech";
import { say, worded } from "~/platform/words";
import { callApi } from "~/ui/call-api";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Stack } from "~/ui/kit/layout";
import { Skeleton } from "~/ui/kit/progress";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { useSubmissionKey } from "~/ui/use-submission-key";

const FIELDS = worded([
  { name: "name", label: msg`Name`, autoComplete: "name" },
  { name: "email", label: msg`Email`, autoComplete: "email", inputMode: "email" },
  { name: "phone", label: msg`Phone`, autoComplete: "tel", type: "tel" },
]);

interface Card {
  stripe: Stripe;
  elements: StripeElements;
}

/** The card fields are Stripe's own frame, so their contents never reach this page or our server. */
function useCardFields(publishableKey: string, amount: number) {
  const currency = useSchool().currency.toLowerCase();
  const frame = useRef<HTMLDivElement>(null);
  const [card, setCard] = useState<Card | "unreachable">();
  useEffect(() => {
    let wanted = true;
    async function mount(): Promise<void> {
      const stripe = await (await import("@stripe/stripe-js/pure")).loadStripe(publishableKey);
      if (!wanted || !stripe || !frame.current) return;
      const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "night" : "stripe";
      const elements = stripe.elements({
        mode: "payment",
        amount,
        currency,
        appearance: { theme },
        locale: stripeLocale(speech().language),
      });
      const element = elements.create("payment");
      element.on("ready", () => setCard({ stripe, elements }));
      element.on("loaderror", () => setCard("unreachable"));
      element.mount(frame.current);
    }
    mount().catch(() => setCard("unreachable"));
    return () => {
      wanted = false;
    };
  }, [publishableKey, currency, amount]);
  return { frame, card };
}

export function FeeForm({ publishableKey, amountCents }: { publishableKey: string; amountCents: number }): ReactNode {
  const { currency } = useSchool();
  const { frame, card } = useCardFields(publishableKey, amountCents);
  const requestId = useSubmissionKey();
  const [processing, setProcessing] = useState(false);
  const [problem, setProblem] = useState<Pick<Problem, "message" | "fields">>();
  const navigate = useNavigate();

  async function pay(form: HTMLFormElement, { stripe, elements }: Card): Promise<typeof problem> {
    const typed = Object.fromEntries(FIELDS.map(({ name }) => [name, String(new FormData(form).get(name))]));
    const incomplete = (await elements.submit()).error;
    if (incomplete) return { message: incomplete.message ?? say(PAYMENT_FAILED) };
    const started = await callApi<{ clientSecret: string | null }>("POST", "fee-payments", {
      requestId,
      shownCents: amountCents,
      ...typed,
    });
    if (started.problem) {
      form.querySelector<HTMLElement>(`[name="${Object.keys(started.problem.fields ?? {})[0]}"]`)?.focus();
      return started.problem;
    }
    const { clientSecret } = started.result;
    const outcome = `/paymentstatussuccess?payment=${requestId}`;
    const confirmParams = {
      return_url: location.origin + ownPath(outcome),
      payment_method_data: { billing_details: typed },
    };
    const refused =
      clientSecret &&
      (await stripe.confirmPayment({ elements, clientSecret, confirmParams, redirect: "if_required" })).error;
    if (refused) return { message: refused.message ?? say(PAYMENT_FAILED) };
    await navigate(outcome, { replace: true });
    return undefined;
  }

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (processing || typeof card !== "object") return;
    setProcessing(true);
    setProblem(await pay(event.currentTarget, card).catch(() => ({ message: say(PAYMENT_FAILED) })));
    setProcessing(false);
  }

  return (
    <form method="post" noValidate onSubmit={submit}>
      <Stack>
        {FIELDS.map((field) => (
          <TextInput key={field.name} {...field} required error={problem?.fields?.[field.name]} />
        ))}
        {!card && <Skeleton height="7rem" />}
        <div ref={frame} />
        {card === "unreachable" && (
          <Notice tone="bad">
            <Trans>The card form could not be loaded. Check your connection and load the page again.</Trans>
          </Notice>
        )}
        {problem && !problem.fields && <Notice tone="bad">{problem.message}</Notice>}
        <Button type="submit" size="md" disabled={typeof card !== "object" || processing}>
          {processing ? t`Processing...` : t`Pay ${formatPrice(amountCents, currency)}`}
        </Button>
      </Stack>
    </form>
  );
}
