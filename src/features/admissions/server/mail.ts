import { promisedDays } from "~/features/school/labels";
import { t } from "~/platform/macros";
import type { Letter } from "~/platform/server/mail/letter";
import type { Settings } from "~/platform/server/settings";
import { written } from "~/platform/words";

interface Receipt {
  first: string;
  programme: string;
  confirmUrl: string;
  statusUrl: string;
  /** Beyond the form and the assessment. */
  hasSteps: boolean;
  /** None where the program has no assessment. */
  assessmentUrl: string | undefined;
  needsAccommodation?: boolean | undefined;
}

export function applicationReceivedLetter(school: Settings, receipt: Receipt): Letter {
  const { assessmentUrl: url, needsAccommodation } = receipt;
  return {
    subject: t`We received your application to ${school.schoolName}`,
    blocks: [
      t`Hello ${{ first: receipt.first }},`,
      receipt.hasSteps
        ? t`Thank you for applying to ${written(receipt.programme)}. There are a few more steps, and your own page always shows the next one.`
        : t`Thank you for applying to ${written(receipt.programme)}. A team member will reach out in ${promisedDays(school)}.`,
      t`Please confirm that this application is yours. Your profile is never shown to employers before you do.`,
      { label: t`Confirm your application`, url: receipt.confirmUrl },
      ...(url
        ? [
            t`The next step is the assessment, if you have not taken it yet. It takes about ${school.assessmentMinutes} minutes.`,
          ]
        : []),
      ...(needsAccommodation
        ? [
            url
              ? t`You asked for an accommodation. We will be in touch about it, so you may want to wait for that.`
              : t`You asked for an accommodation. We will be in touch about it.`,
          ]
        : []),
      ...(url ? [{ label: t`Take the assessment`, url }] : []),
      { label: t`See where your application stands`, url: receipt.statusUrl },
      t`If you did not apply, do not confirm. You can ignore this message.`,
    ],
  };
}

export function stoppedLetter(
  { schoolName }: Settings,
  { first, programme, statusUrl }: Receipt,
  explanations: string[],
): Letter {
  return {
    subject: t`About your application to ${schoolName}`,
    blocks: [
      t`Hello ${first},`,
      t`Thank you for applying to ${written(programme)}. We are sorry that your application cannot go further.`,
      ...explanations,
      t`If we have misunderstood something, please contact the school, and a person will look at it.`,
      { label: t`See where your application stands`, url: statusUrl },
    ],
  };
}

export function reopenedLetter(
  school: string,
  { first, programme, url }: Record<"first" | "programme" | "url", string>,
): Letter {
  return {
    subject: t`Applications for ${written(programme)} at ${school} have reopened`,
    blocks: [
      t`Hello ${first},`,
      t`You asked us to tell you when ${written(programme)} takes applications again. It does now.`,
      { label: t`Apply now`, url },
      t`This is the only message that the waitlist sends.`,
    ],
  };
}

export function tooEarlyLetter(
  school: string,
  { first, programme, from }: Record<"first" | "programme" | "from", string>,
): Letter {
  return {
    subject: t`We received your application to ${school}`,
    blocks: [
      t`Hello ${first},`,
      t`Thank you for your interest in ${written(programme)}. We decided on your last application a short while ago, so we cannot consider a new one before ${from}. Please apply again then.`,
    ],
  };
}

export function reminderLetter(
  { schoolName: school, assessmentMinutes }: Settings,
  { first, programme, url }: Record<"first" | "programme" | "url", string>,
): Letter {
  return {
    subject: t`One step left in your application to ${school}`,
    blocks: [
      t`Hello ${first},`,
      t`We have your application to ${written(programme)}, and need your assessment to decide on it. Allow about ${assessmentMinutes} minutes.`,
      { label: t`Take the assessment`, url },
      t`This is the only reminder that we will send.`,
    ],
  };
}

/** @english */
export function accommodationLetter(name: string, url: string, assessed: boolean): Letter {
  return {
    subject: "An applicant has asked for an accommodation",
    blocks: [
      `${name} needs an accommodation${assessed ? " for the assessment" : ""}, and has been told that you will be in touch.`,
      { label: "Read their request", url },
    ],
  };
}
