import type { LegalKind } from "~/features/site/labels";
import type { Lists } from "~/platform/choices";
import { offered } from "~/platform/choices";
import { t } from "~/platform/macros";
import type { Usage } from "~/platform/parts";
import { uses } from "~/platform/parts";
import { outline, type RichText } from "~/platform/rich-text";

interface Traits extends Usage {
  schoolName: string;
  currency: string;
  lists: Lists;
  assesses: boolean;
}

const heading = (words: string): string => `# ${words}`;

const privacy = ({ schoolName: school, lists, assesses, ...usage }: Traits): RichText =>
  outline(
    t`This page says what ${school} keeps about you, who sees it and what you can do about it.`,
    heading(t`What we keep`),
    [
      assesses
        ? t`If you apply: what you tell us in your application, your resume and photo, your assessment answers, your grades, and the interviews and feedback that follow.`
        : t`If you apply: what you tell us in your application, your resume and photo, your grades, and the interviews and feedback that follow.`,
      offered(lists.internships).length > 0
        ? t`If you write to us, join the waitlist or apply for an internship: your name, your address and what you send.`
        : t`If you write to us or join the waitlist: your name, your address and what you send.`,
      t`If you have an account as a partner of the school: your name, position and contact details.`,
    ],
    heading(t`Who sees it`),
    assesses
      ? t`The school's admins see your record. Employers see your name, photo, resume, education, experience, grades and the code that you wrote in the assessment, but only if you consent, have confirmed your address and have been made available.`
      : t`The school's admins see your record. Employers see your name, photo, resume, education, experience and grades, but only if you consent, have confirmed your address and have been made available.`,
    ...(uses(usage, "universities")
      ? [t`A university sees your name, photo, program, cohort and grades only if you are its student and consent.`]
      : []),
    heading(t`Voluntary answers`),
    t`Your ethnicity, gender, veteran status and disability status are stored apart from your profile. Your answers are never shown to an employer or any other partner. Only staff who are given a special permission can read them, and each read is logged. Everybody else sees only totals of closed groups, with small numbers hidden.`,
    heading(t`Cookies and counting`),
    assesses
      ? t`Cookies keep you signed in, remember your language, and let your browser come back to an application or assessment that it started. None of them tracks you. We count how often our pages are opened each day, without cookies and without keeping anything about the visitor.`
      : t`Cookies keep you signed in, remember your language, and let your browser come back to an application that it started. None of them tracks you. We count how often our pages are opened each day, without cookies and without keeping anything about the visitor.`,
    heading(t`Your choices`),
    t`On the Your Data page, with or without an account, you can give or withdraw your consent, see who has opened your profile, download what we hold about you and ask us to erase it. To have something corrected, use the contact form on the home page.`,
  );

const terms = ({ schoolName: school, currency, assesses }: Traits): RichText =>
  outline(
    t`These terms apply when you use the website and the programs of ${school}.`,
    heading(t`Who may use it`),
    t`You must be over 18. If you act for an organization, you must be allowed to do so.`,
    assesses ? heading(t`Applications and assessments`) : heading(t`Applications`),
    assesses
      ? t`What you submit must be true, and an assessment must be your own work. Applying does not guarantee a seat, and a seat does not guarantee a job.`
      : t`What you submit must be true. Applying does not guarantee a seat, and a seat does not guarantee a job.`,
    heading(t`Your account`),
    t`Keep your password to yourself, and tell us if you think that somebody else has used your account. We may close an account that breaks these terms.`,
    heading(t`Employers and other partners`),
    t`Use what you learn about a candidate only to hire or to support them. Do not pass it on, and do not use it to discriminate.`,
    heading(t`Your work`),
    t`What you upload stays yours. You allow us to store it, and to show it as the Privacy Policy describes.`,
    heading(t`Liability`),
    t`As far as the law allows, our liability is limited to the amount that you have paid us, or to 100 ${currency} if you have paid nothing.`,
    heading(t`Changes`),
    t`We give 30 days' notice of any material change to these terms.`,
  );

export const LEGAL_TEMPLATES: Record<LegalKind, (school: Traits) => RichText> = { privacy, terms };
