import { promisedDays } from "~/features/school/labels";
import type { Letter } from "~/platform/server/mail/letter";
import type { Settings } from "~/platform/server/settings";

interface Receipt {
  first: string;
  programme: string;
  confirmUrl: string;
  /** None where the program has no assessment. */
  assessmentUrl: string | undefined;
  needsAccommodation?: boolean | undefined;
}

export function applicationReceivedLetter(school: Settings, receipt: Receipt): Letter {
  const { assessmentUrl: url, needsAccommodation } = receipt;
  return {
    subject: `We received your application to ${school.schoolName}`,
    blocks: [
      `Hello ${receipt.first},`,
      `Thank you for applying to ${receipt.programme}. A team member will reach out in ${promisedDays(school)}.`,
      "Please confirm that this application is yours. Your profile is never shown to employers before you do.",
      { label: "Confirm your application", url: receipt.confirmUrl },
      ...(url
        ? [
            `The next step is the assessment, if you have not taken it yet. It takes about ${school.assessmentMinutes} minutes.`,
          ]
        : []),
      ...(needsAccommodation
        ? [
            `You asked for an accommodation. We will be in touch about it${url ? ", so you may want to wait for that" : ""}.`,
          ]
        : []),
      ...(url ? [{ label: "Take the assessment", url }] : []),
      "If you did not apply, do not confirm. You can ignore this message.",
    ],
  };
}

export function reopenedLetter(
  school: string,
  { first, programme, url }: Record<"first" | "programme" | "url", string>,
): Letter {
  return {
    subject: `Applications for ${programme} at ${school} have reopened`,
    blocks: [
      `Hello ${first},`,
      `You asked us to tell you when ${programme} takes applications again. It does now.`,
      { label: "Apply now", url },
      "This is the only message that the waitlist sends.",
    ],
  };
}

export function tooEarlyLetter(
  school: string,
  { first, programme, from }: Record<"first" | "programme" | "from", string>,
): Letter {
  return {
    subject: `We received your application to ${school}`,
    blocks: [
      `Hello ${first},`,
      `Thank you for your interest in ${programme}. We decided on your last application a short while ago, so we cannot consider a new one before ${from}. Please apply again then.`,
    ],
  };
}

export function reminderLetter(
  { schoolName: school, assessmentMinutes }: Settings,
  { first, programme, url }: Record<"first" | "programme" | "url", string>,
): Letter {
  return {
    subject: `One step left in your application to ${school}`,
    blocks: [
      `Hello ${first},`,
      `We have your application to ${programme}, and need your assessment to decide on it. Allow about ${assessmentMinutes} minutes.`,
      { label: "Take the assessment", url },
      "This is the only reminder that we will send.",
    ],
  };
}

export function accommodationLetter(name: string, url: string, assessed: boolean): Letter {
  return {
    subject: "An applicant has asked for an accommodation",
    blocks: [
      `${name} needs an accommodation${assessed ? " for the assessment" : ""}, and has been told that you will be in touch.`,
      { label: "Read their request", url },
    ],
  };
}
