import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInLink } from "~/features/accounts/paths";
import { issueStatusLink, tellApplicant } from "~/features/admissions/server/status-link";
import { MEETING_NAMES } from "~/features/appointments/labels";
import { invitationTo } from "~/features/interviews/server/calendar-event";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { queueEnglishMail, queueMail } from "~/platform/server/mail/outbox";
import { formatInstant } from "~/platform/time";
import { applicantsEvent, hostsEvent, partiesOf } from "./calendar-events";
import { hoursOfHost } from "./hours";
import type { AppointmentRow } from "./tables";
import { publishedHours } from "./tables";
export type Happening = "booked" | "changed" | "canceled" | "missed" | "reminder";

function subjectOf(what: Happening, isSession: boolean): string {
  const [session, interview] = {
    booked: [t`You have a place in the information session`, t`Interview booked`],
    changed: [t`Your information session has changed`, t`Interview updated`],
    canceled: [t`Your place in the information session is canceled`, t`Interview canceled`],
    missed: [t`We missed you at the information session`, t`We missed you at your interview`],
    reminder: [t`Reminder: your information session`, t`Reminder: your interview`],
  }[what];
  return (isSession ? session : interview) ?? "";
}

function particularsOf(row: AppointmentRow, when: string, hostName: string | undefined): string[] {
  const { place } = row;
  return [
    hostName && !row.sessionId ? t`It is on ${when}, with ${{ name: hostName }}.` : t`It is on ${when}.`,
    place ? t`Where: ${place}` : t`You meet in the school's interview room, in your browser. Your page has the way in.`,
  ];
}

async function mailStudent(scope: Scope, row: AppointmentRow, what: Happening): Promise<void> {
  const { applicant: student, host } = await partiesOf(scope, row);
  const url = signInLink(scope.services.config.publicUrl, LANDING_PAGES.student);
  await queueMail(
    scope,
    { topic: "notes.coaching", to: student.email, candidateId: row.candidateId },
    async ({ timeZone }) => {
      const [when, isOff] = [formatInstant(row.startsAt, row.timeZone ?? timeZone), what === "canceled"];
      return {
        subject: isOff
          ? t`Your time with your coach is canceled`
          : what === "reminder"
            ? t`Reminder: your time with your coach`
            : t`Your time with your coach is booked`,
        blocks: [
          t`Hello ${{ first: student.first }},`,
          ...(isOff ? [t`It was set for ${when}.`] : particularsOf(row, when, host?.name)),
          { label: t`Open your dashboard`, url },
        ],
        ics:
          what === "reminder" ? undefined : await invitationTo(scope, await applicantsEvent(scope, row, url), student),
      };
    },
  );
}

/** `again` says that they can pick another time. */
export async function mailApplicant(scope: Scope, row: AppointmentRow, what: Happening, again = false): Promise<void> {
  if (row.purpose === "coaching") return mailStudent(scope, row, what);
  const { applicant, host } = await partiesOf(scope, row);
  await tellApplicant(scope, row, async ({ program, timeZone }) => {
    const when = formatInstant(row.startsAt, row.timeZone ?? timeZone);

    const isOff = what === "canceled" || what === "missed";
    const encloses = what !== "missed" && what !== "reminder";
    return {
      subject: subjectOf(what, row.sessionId !== null),
      says: [
        t`This is about your application to ${program}.`,
        ...(isOff ? [t`It was set for ${when}.`] : particularsOf(row, when, host?.name)),
      ],
      button: again ? t`Pick another time` : isOff ? t`See where your application stands` : t`See, change or cancel it`,
      ics: encloses
        ? await invitationTo(scope, await applicantsEvent(scope, row, await issueStatusLink(scope, row)), applicant)
        : undefined,
    };
  });
}

const HOST_SUBJECTS = { booked: "booked", changed: "updated", canceled: "canceled", reminder: "coming up" };

/** A session's host has its list instead. `erased` leaves out the name, as the mail outlasts the record. @english */
export async function mailHost(
  scope: Scope,
  row: AppointmentRow,
  what: keyof typeof HOST_SUBJECTS,
  erased = false,
): Promise<void> {
  const { applicant, host } = await partiesOf(scope, row);
  if (row.sessionId || !host?.active) return;
  const [name, about] = erased ? ["Somebody", {}] : [applicant.name, { candidateId: row.candidateId }];
  const [hours] = await scope.db.select().from(publishedHours).where(hoursOfHost(host.id, row.purpose));
  await queueEnglishMail(scope, { to: host.email, userId: host.id, ...about }, async ({ timeZone }) => {
    const event = hostsEvent(scope, row, name);
    return {
      subject: `${MEETING_NAMES[row.purpose]} ${HOST_SUBJECTS[what]}: ${name}`,
      blocks: [
        `Hello ${host.first},`,
        `${formatInstant(row.startsAt, hours?.timeZone ?? timeZone)}. Where: ${row.place ?? "the interview room"}.`,
        ...(what === "canceled"
          ? []
          : [
              {
                label: row.purpose === "coaching" ? "Open the meeting" : "Open the interview",
                url: String(event.description),
              },
            ]),
      ],
      ics: what === "reminder" ? undefined : await invitationTo(scope, event, host),
    };
  });
}
