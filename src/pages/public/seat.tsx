import { IconArmchair, IconCircleCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { SeatOffer } from "~/features/admissions/queue-schemas";
import { askToAccept } from "~/features/admissions/steps/offer-rules";
import { acceptanceInput } from "~/features/admissions/steps/status-schemas";
import { AcceptForm, DeclineForm } from "~/features/admissions/ui/steps/applicant-parts";
import { byToken } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/seat";

export { clientAction } from "~/ui/forms/client-action";
export { shouldRevalidate } from "~/ui/forms/reload-on-conflict";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<SeatOffer> {
  return api.admissions.getSeatOffer(params);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { admissions } = args.context.api;
  return submitForm(args, {
    accept: withForm(acceptanceInput, admissions.acceptBySeatLink),
    decline: withForm(byToken, admissions.declineSeat),
  });
}

export default function Seat({
  loaderData: { first, courseName, cohort, state, offer },
}: Route.ComponentProps): ReactNode {
  const accepting = useActionForm("accept");
  if (accepting.result && !offer)
    return <Sheet icon={IconCircleCheck} title={t`You are admitted`} lead={t`We look forward to working with you.`} />;
  if (offer)
    return (
      <Sheet wide title={t`We have a seat for you`} lead={`${cohort}. ${askToAccept(offer)}`}>
        <AcceptForm form={accepting} offer={offer} />
        {state === "open" && <DeclineForm />}
      </Sheet>
    );
  if (state === "declined") {
    return (
      <Sheet
        icon={IconCircleCheck}
        title={t`You have declined`}
        lead={t`Thank you for telling us, ${first}. You are welcome to apply again at any time.`}
      />
    );
  }
  if (state === "closed") {
    return (
      <Sheet
        icon={IconArmchair}
        title={t`This can no longer be done here`}
        lead={t`Your cohort has begun, or the decision has changed.`}
      >
        <Link to="/#contactUs">
          <Trans>Contact the school</Trans>
        </Link>
      </Sheet>
    );
  }
  return (
    <Sheet
      icon={IconArmchair}
      title={t`Give up your place in ${cohort ?? courseName}?`}
      lead={t`It goes to somebody else, and this cannot be undone. To keep it, just close this page.`}
    >
      <ActionForm intent="decline">
        <SubmitButton size="md" color="red">
          <Trans>Yes, decline</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
