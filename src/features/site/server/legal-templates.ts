import type { LegalKind } from "~/features/site/labels";
import type { Lists } from "~/platform/choices";
import { offered } from "~/platform/choices";
import { outline, type RichText } from "~/platform/rich-text";

interface Traits {
  schoolName: string;
  currency: string;
  lists: Lists;
  assesses: boolean;
}

const privacy = ({ schoolName: school, lists, assesses }: Traits): RichText =>
  outline(
    `This page says what ${school} keeps about you, who sees it and what you can do about it.`,
    "# What we keep",
    [
      `If you apply: what you tell us in your application, your resume and photo, ${assesses ? "your assessment answers, " : ""}your grades, and the interviews and feedback that follow.`,
      `If you write to us${offered(lists.internships).length > 0 ? ", join the waitlist or apply for an internship" : " or join the waitlist"}: your name, your address and what you send.`,
      "If you have an account as an employer or a university: your name, position and contact details.",
    ],
    "# Who sees it",
    `The school's admins see your record. Employers see your name, photo, resume, education, experience${assesses ? ", grades and the code that you wrote in the assessment" : " and grades"}, but only if you consent, have confirmed your address and have been made available. A university sees your name, photo, program, cohort and grades only if you are its student and consent.`,
    "# Voluntary answers",
    "Your ethnicity, gender, veteran status and disability status are stored apart from your profile. Your answers are never shown to an employer or a university. Only staff who are given a special grant can read them, and each read is logged. Everybody else sees only totals of closed groups, with small numbers hidden.",
    "# Cookies and counting",
    `Cookies keep you signed in, and let your browser come back to an application ${assesses ? "or assessment " : ""}that it started. None of them tracks you. We count how often our pages are opened each day, without cookies and without keeping anything about the visitor.`,
    "# Your choices",
    "On the Your Data page, with or without an account, you can give or withdraw either consent, see who has opened your profile, download what we hold about you and ask us to erase it. To have something corrected, use the contact form on the home page.",
  );

const terms = ({ schoolName: school, currency, assesses }: Traits): RichText =>
  outline(
    `These terms apply when you use the website and the programs of ${school}.`,
    "# Who may use it",
    "You must be over 18. If you act for a company or a university, you must be allowed to do so.",
    `# Applications${assesses ? " and assessments" : ""}`,
    `What you submit must be true${assesses ? ", and an assessment must be your own work" : ""}. Applying does not guarantee a seat, and a seat does not guarantee a job.`,
    "# Your account",
    "Keep your password to yourself, and tell us if you think that somebody else has used your account. We may close an account that breaks these terms.",
    "# Employers and universities",
    "Use what you learn about a candidate only to hire or to support them. Do not pass it on, and do not use it to discriminate.",
    "# Your work",
    "What you upload stays yours. You allow us to store it, and to show it as the Privacy Policy describes.",
    "# Liability",
    `As far as the law allows, our liability is limited to the amount that you have paid us, or to 100 ${currency} if you have paid nothing.`,
    "# Changes",
    "We give 30 days' notice of any material change to these terms.",
  );

export const LEGAL_TEMPLATES: Record<LegalKind, (school: Traits) => RichText> = { privacy, terms };
