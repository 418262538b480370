import type { Letter } from "~/platform/server/mail/letter";
import { formatDate } from "~/platform/time";

interface Receipt {
  first: string;
  programme: string;
  confirmUrl: string;
  assessmentUrl: string;
}

export function applicationReceivedLetter(school: string, receipt: Receipt): Letter {
  return {
    subject: `We received your application to ${school}`,
    blocks: [
      `Hello ${receipt.first},`,
      `Thank you for applying to ${receipt.programme}. A team member will reach out in 3-5 business days.`,
      "Please confirm that this application is yours. Your profile is never shown to employers before you do.",
      { label: "Confirm your application", url: receipt.confirmUrl },
      "The next step is the assessment, if you have not taken it yet. It takes about 45 minutes.",
      { label: "Take the assessment", url: receipt.assessmentUrl },
      "If you did not apply, do not confirm. You can ignore this message.",
    ],
  };
}

interface Admission {
  first: string;
  cohort: { name: string; startsOn: string; endsOn: string };
  account: { label: string; url: string };
}

export function admittedLetter(school: string, { first, cohort, account }: Admission): Letter {
  return {
    subject: `You have a seat at ${school}`,
    blocks: [
      `Hello ${first},`,
      `You have a seat in ${cohort.name}, which runs from ${formatDate(cohort.startsOn)} to ${formatDate(cohort.endsOn)}.`,
      "Your dashboard shows your grades and interviews as they come.",
      account,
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
      `You asked us to tell you when ${programme} takes applications again. It does now, and applying takes about ten minutes.`,
      { label: "Apply now", url },
      "This is the only message that the waitlist sends.",
    ],
  };
}
