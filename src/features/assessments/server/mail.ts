import type { Letter } from "~/platform/server/mail/letter";

export function resumeLetter(school: string, { title, url }: { title: string; url: string }): Letter {
  return {
    subject: `Your assessment at ${school} has started`,
    blocks: [
      "Hello,",
      `The ${title} has been started with this address. Every answer is saved as it is given. ` +
        "If you have to stop, this link brings you back on any device.",
      { label: "Continue the assessment", url },
      "If somebody else started it, tell us and it will not count.",
      { label: "This was not me", url: `${url}?not-me` },
    ],
  };
}

interface Result {
  first: string;
  title: string;
  score: number;
  outOf: number;
  passMark: number;
}

function scoreLine({ title, score, outOf, passMark }: Result): string {
  return `You answered ${score} of ${outOf} questions correctly in the ${title}. The pass mark is ${passMark}.`;
}

export function passedLetter(school: string, result: Result, invitationUrl: string | undefined): Letter {
  const invitation = invitationUrl
    ? [
        "Here is your invitation to a student account, where you can follow your progress.",
        { label: "Set your password", url: invitationUrl },
      ]
    : [];
  return {
    subject: `You passed the ${school} assessment${invitationUrl ? ": your invitation" : ""}`,
    blocks: [
      `Congratulations, ${result.first}.`,
      scoreLine(result),
      ...invitation,
      "A team member will reach out within 3 business days about a seat in a cohort.",
    ],
  };
}

export function failedLetter(school: string, result: Result, retryFrom: string): Letter {
  return {
    subject: `Your ${school} assessment result`,
    blocks: [
      `Hello ${result.first},`,
      scoreLine(result),
      `That is not a pass this time. You are welcome to try again from ${retryFrom}, and we hope that you will.`,
    ],
  };
}

export function setAsideLetter(title: string, recordUrl: string): Letter {
  return {
    subject: "An assessment attempt was set aside",
    blocks: [
      `The owner of an address says that somebody else started the ${title} with it. ` +
        "The attempt no longer counts, and they can now take the assessment themselves.",
      { label: "Open their record", url: recordUrl },
    ],
  };
}
