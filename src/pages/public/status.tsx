import { IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { STEP_KINDS } from "~/features/admissions/steps/kinds";
import { askToAccept } from "~/features/admissions/steps/offer-rules";
import { requestOf } from "~/features/admissions/steps/plan";
import type { ApplicantStatus } from "~/features/admissions/steps/status-schemas";
import { acceptanceInput, documentInput } from "~/features/admissions/steps/status-schemas";
import { AcceptForm, AskedDocument, DeclineForm } from "~/features/admissions/ui/steps/applicant-parts";
import { NextThing, StepPath } from "~/features/admissions/ui/steps/step-path";
import type { MeetingChoices } from "~/features/appointments/schemas";
import { placeInput } from "~/features/appointments/schemas";
import { OwnMeeting } from "~/features/appointments/ui/own-meeting";
import { bookingInput } from "~/features/interviews/schemas";
import { byToken } from "~/platform/fields";
import { msg, Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { worded } from "~/platform/words";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/status";

export { clientAction } from "~/ui/forms/client-action";
export { shouldRevalidate } from "~/ui/forms/reload-on-conflict";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ status: ApplicantStatus; choices: MeetingChoices }> {
  return { status: await api.applicants.getStatus(params), choices: await api.applicants.getMeetingChoices(params) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { applicants } = args.context.api;
  return submitForm(args, {
    confirm: withForm(byToken, applicants.confirmOnOwnPage),
    upload: withForm(documentInput, applicants.uploadStepDocument),
    book: withForm(bookingInput, applicants.bookInterview),
    place: withForm(placeInput, applicants.takePlace),
    cancel: withForm(byToken, applicants.cancelBooking),
    accept: withForm(acceptanceInput, applicants.acceptSeat),
    decline: withForm(byToken, applicants.declineOnOwnPage),
  });
}

const OUTCOMES = worded({
  stopped: [
    msg`Your application cannot go further`,
    msg`If we have misunderstood something, please contact the school, and a person will look at it.`,
  ],
  failed: [msg`You did not pass the assessment`, msg`The mail with your result says when you can try again.`],
  held: [msg`We need a little longer`, msg`There is nothing for you to do. We will write to you.`],
  underway: [msg`We are deciding`, msg`There is nothing for you to do. We will write to you.`],
  reserved: [msg`You are on the reserve list`, msg`We will write as soon as a seat comes free.`],
  admitted: [msg`You are admitted`, msg`We look forward to working with you.`],
  rejected: [msg`We cannot offer you a seat this time`, msg`Thank you for the time that you put into applying.`],
  declined: [msg`This application is closed`, msg`You are welcome to apply again.`],
  lapsed: [msg`Your seat was not accepted in time`, msg`If you still want to come, please contact the school.`],
});

function Dates({ cohort }: Pick<ApplicantStatus, "cohort">): ReactNode {
  if (!cohort) return null;
  const [{ name }, from, to] = [cohort, formatDate(cohort.startsOn), formatDate(cohort.endsOn)];
  return <Text>{t`${name} runs from ${from} to ${to}.`}</Text>;
}

function Next({ status, meeting }: { status: ApplicantStatus; meeting: ReactNode }): ReactNode {
  const { state, current, offer, cohort, explanations } = status;
  if (status.unconfirmed)
    return (
      <NextThing title={t`Is this your application?`} words={t`If it is not, just close this page.`}>
        <ActionForm intent="confirm">
          <SubmitButton size="md">
            <Trans>Yes, confirm my application</Trans>
          </SubmitButton>
        </ActionForm>
      </NextThing>
    );
  if (offer)
    return (
      <NextThing title={t`We have a seat for you`} words={askToAccept(offer)}>
        <Dates cohort={cohort} />
        <AcceptForm offer={offer} />
      </NextThing>
    );
  if (!current) {
    const [title, words] = OUTCOMES[state === "offered" ? "admitted" : state];
    return (
      <NextThing title={title} words={[...explanations, words].join("\n\n")}>
        <Dates cohort={cohort} />
      </NextThing>
    );
  }
  const { kind, title, instructions, theirTurn, path, documents } = current;
  const isMeeting = kind === "interview" || kind === "session";
  const waits = !theirTurn && !isMeeting && t`There is nothing for you to do. We will write to you.`;
  return (
    <NextThing
      title={theirTurn ? requestOf(current) : title}
      words={[instructions, waits].filter(Boolean).join("\n\n")}
    >
      {documents.map((document) => (
        <AskedDocument key={document.itemId} document={document} />
      ))}
      {isMeeting && meeting}
      {path && theirTurn && (
        <Button component={Link} to={path} size="md">
          {requestOf(current)}
        </Button>
      )}
    </NextThing>
  );
}

export default function Status({
  loaderData: { status, choices },
  params: { token },
}: Route.ComponentProps): ReactNode {
  const { first, courseName, steps, current, hasSigned, mayDecline } = status;
  const { booked } = choices;
  const meeting = <OwnMeeting key={booked?.startsAt.getTime()} choices={choices} token={token} />;
  const isElsewhere = booked && current?.kind !== "interview" && current?.kind !== "session";
  return (
    <Sheet
      wide
      title={t`Your application to ${courseName}`}
      lead={t`Hello ${first}. This page always shows where you stand.`}
    >
      <Next status={status} meeting={meeting} />
      {isElsewhere && <NextThing title={STEP_KINDS[booked.isSession ? "session" : "interview"]}>{meeting}</NextThing>}
      {hasSigned && (
        <Button
          component="a"
          href={`/api/v1/application-status/${token}/agreement`}
          variant="default"
          leftSection={<IconDownload size={17} aria-hidden />}
        >
          <Trans>Download what you signed</Trans>
        </Button>
      )}
      <StepPath steps={steps} />
      {mayDecline && <DeclineForm />}
    </Sheet>
  );
}
