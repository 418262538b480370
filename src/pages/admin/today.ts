// A member of staff's work for today. A part that is not theirs is undefined.
import type { AppLoadContext } from "react-router";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { Organization } from "~/features/accounts/views";
import type { CaseCounts, CaseSummary } from "~/features/admissions/queue-schemas";
import type { ReviewTask } from "~/features/admissions/steps/case-schemas";
import type { Appointment } from "~/features/appointments/schemas";
import type { Mention, Task } from "~/features/desk/schemas";
import type { Message } from "~/features/inbox/schemas";
import type { Interview } from "~/features/interviews/schemas";
import type { Posting } from "~/features/openings/schemas";
import type { JobClaim } from "~/features/openings/search-schemas";
import type { Order, OverduePayment } from "~/features/payments/schemas";
import type { ErasureRequest } from "~/features/privacy/schemas";
import type { FirstSteps } from "~/features/reports/first-steps";
import type { FailedJobs, MakeUp, Overview } from "~/features/reports/schemas";
import type { CohortEvent } from "~/features/training/event-schemas";
import type { TrainingAttention } from "~/features/training/roster-schemas";
import { loadRights } from "~/pages/viewer";
import type { List } from "~/platform/lists";
import type { Permission } from "~/platform/permissions";
import { addDays, dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";

interface Parts {
  tasks: List<Task>;
  colleagues: ListedColleague[];
  mentions: Mention[];
  applicants: List<CaseSummary> & Pick<CaseCounts, "overdue" | "steps">;
  reviews: List<ReviewTask>;
  appointments: List<Appointment>;
  attention: TrainingAttention;
  classes: CohortEvent[];
  overdue: List<OverduePayment>;
  orders: Order[];
  messages: List<Message>;
  interviews: List<Interview> & { held: number };
  toConfirm: { claims: List<JobClaim>; jobs: List<Posting>; credentials: number };
  organizations: Organization[];
  erasures: List<ErasureRequest>;
  failed: FailedJobs[];
  firstSteps: FirstSteps;
  overview: Overview;
  makeUp: MakeUp;
}

export type Today = { [Name in keyof Parts]: Parts[Name] | undefined };

const FEW = { pageSize: 5 };

/** Tasks that are due within this many days are shown too. */
const DAYS_AHEAD = 7;

export async function loadToday(context: AppLoadContext): Promise<Today> {
  const { api } = context;
  const may = await loadRights(context);
  const { timeZone } = await api.school.getSchool();
  const today = dateIn(new Date(), timeZone);
  const ifMay = async <Part>(needs: Permission[], load: () => Promise<Part>): Promise<Part | undefined> =>
    may(...needs) ? load() : undefined;
  // In a large school these take longest, so they run side by side.
  const [overview, makeUp, attention, applicants] = await Promise.all([
    ifMay(["people.read", "system.manage"], () => api.reports.getOverview()),
    ifMay(["reports.school"], () => api.reports.getMakeUp()),
    ifMay(["seats.manage", "cohorts.teach", "payments.manage"], () => api.training.getTrainingAttention()),
    ifMay(["admissions.decide"], async () => {
      const { states, ...counts } = await api.admissions.countCases();
      return { ...(await api.admissions.listCases({ state: "ready", ...FEW })), total: states.ready, ...counts };
    }),
  ]);
  const nextDay = instantAt(addDays(today, 1), "00:00", timeZone).toISOString();
  return {
    ...{ overview, makeUp, attention, applicants },
    tasks: await ifMay(["tasks.use"], () =>
      api.tasks.listTasks({ state: "open", assigneeId: "me", dueBy: addDays(today, DAYS_AHEAD), pageSize: 10 }),
    ),
    reviews: await ifMay(["admissions.review"], () => api.steps.listOwnReviews(FEW)),
    appointments: await ifMay(["admissions.review"], () =>
      api.appointments.listAppointments({ own: true, open: true, interviews: true, ...FEW }),
    ),
    colleagues: await ifMay(["tasks.use"], async () => (await api.staff.listColleagues()).items),
    mentions: await ifMay(["people.read"], async () => (await api.notes.listMentions()).items.slice(0, FEW.pageSize)),
    classes: await ifMay(["cohorts.teach"], async () => {
      const coming = await api.training.listEvents({ upcoming: true, ...FEW });
      // Whoever has every cohort is shown today's alone.
      return may("cohorts.read") ? coming.items.filter(({ start }) => start.toISOString() < nextDay) : coming.items;
    }),
    overdue: await ifMay(["payments.read"], () => api.payments.listOverduePayments(FEW)),
    // Only for those who keep the books. Whoever also admits people has a full page without it.
    orders: may("payments.manage") && !applicants ? (await api.payments.listOrders(FEW)).items : undefined,
    messages: await ifMay(["inbox.manage"], () => api.inbox.listMessages({ state: "open", pageSize: 3 })),
    interviews: await ifMay(["hiring.manage"], async () => ({
      ...(await api.interviews.listInterviews({ open: true, pageSize: 6 })),
      held: (await api.interviews.listInterviews({ state: "held", pageSize: 1 })).total,
    })),
    toConfirm: await ifMay(["hiring.manage"], async () => ({
      claims: await api.jobSearch.listWaitingClaims(FEW),
      jobs: await api.openings.listJobs({ state: "held", ...FEW }),
      credentials: (await api.credentials.listCredentials({ state: "waiting", pageSize: 1 })).total,
    })),
    organizations: await ifMay(["partners.logins"], async () => (await api.accounts.listOrganizations()).items),
    erasures: await ifMay(["privacy.manage"], () => api.privacy.listErasureRequests({ state: "open", pageSize: 1 })),
    failed: await ifMay(["system.manage"], async () => (await api.reports.listFailedJobs()).items),
    firstSteps: await ifMay(["school.manage"], () => api.reports.getFirstSteps()),
  };
}
