// What each tab of a record loads. A part that its reader may not have is null or empty.
import type { AppLoadContext } from "react-router";
import type { CaseSummary } from "~/features/admissions/queue-schemas";
import type { AttemptSummary } from "~/features/assessments/admin-schemas";
import type { RecordTab } from "~/features/candidates/paths";
import type { CandidateProfile } from "~/features/candidates/views";
import type { Certificate } from "~/features/certificates/schemas";
import type { CoachingRecord } from "~/features/coaching/schemas";
import type { OutsideCredential } from "~/features/credentials/schemas";
import type { Proof, WorkGaps } from "~/features/funders/gap-schemas";
import type { Interview } from "~/features/interviews/schemas";
import type { ContactChoices } from "~/features/messages/schemas";
import type { JobSearch } from "~/features/openings/search-schemas";
import type { Statement } from "~/features/payments/ledger-schemas";
import type { Order } from "~/features/payments/schemas";
import type { AccountChoices } from "~/features/payments/ui/account-tools";
import type { Employment } from "~/features/placements/job-schemas";
import type { Hiring } from "~/features/placements/ui/hiring-panels";
import type { LegalHold } from "~/features/privacy/schemas";
import type { RecordSummary } from "~/features/records/schemas";
import type { Standing } from "~/features/reports/schemas";
import type { Cohort } from "~/features/school/schemas";
import type { Mentor, Mentorship } from "~/features/training/mentor-schemas";
import type { Seat } from "~/features/training/roster-schemas";
import { LIMITS } from "~/platform/limits";
import type { Permission } from "~/platform/permissions";
import { loadAll } from "~/ui/lists/listing";

interface TabData {
  profile: { profile: CandidateProfile; standing: Standing };
  admissions: { standing: Standing; cases: CaseSummary[]; attempts: AttemptSummary[]; extraMinutes: number | null };
  training: {
    profile: CandidateProfile;
    standing: Standing;
    seats: Seat[];
    cases: CaseSummary[];
    cohorts: Cohort[];
    mentors: Mentor[];
    mentorship: Mentorship;
    certificates: Certificate[] | null;
  };
  coaching: CoachingRecord;
  hiring: {
    standing: Standing;
    interviews: Interview[];
    hiring: Hiring;
    employment: Employment;
    search: JobSearch;
    credentials: OutsideCredential[];
    workGaps: { questions: WorkGaps["items"]; proofs: Proof[] };
  };
  payments: AccountChoices & { orders: Order[]; statements: Statement[]; course: string };
  privacy: { standing: Standing; holds: LegalHold[] | null; contact: ContactChoices | null };
}

export type TabProps<Tab extends RecordTab> = TabData[Tab] & { summary: RecordSummary };

export type LoadedTab = { [Tab in RecordTab]: TabProps<Tab> & { tab: Tab } }[RecordTab];

type Loader<Data> = (api: AppLoadContext["api"], id: string, may: (permission: Permission) => boolean) => Promise<Data>;

const allOf = (candidateId: string) => ({ candidateId, pageSize: LIMITS.pageSize });

export const TAB_LOADERS: { [Tab in RecordTab]: Loader<TabData[Tab]> } = {
  profile: async (api, id) => ({
    profile: await api.candidates.getProfile({ id }),
    standing: await api.reports.getStanding({ id }),
  }),
  admissions: async (api, id, may) => ({
    standing: await api.reports.getStanding({ id }),
    cases: (await api.admissions.listCases(allOf(id))).items,
    attempts: (await api.reviews.listAttempts(allOf(id))).items,
    extraMinutes: may("admissions.decide") ? (await api.reviews.getExtraTime({ id })).minutes : null,
  }),
  training: async (api, id, may) => ({
    profile: await api.candidates.getProfile({ id }),
    standing: await api.reports.getStanding({ id }),
    seats: (await api.training.listSeats({ id })).items,
    cases: may("admissions.decide") ? (await api.admissions.listCases(allOf(id))).items : [],
    cohorts: await loadAll(api.training.listCohorts),
    mentors: may("cohorts.read") ? await loadAll(api.mentors.listMentors) : [],
    mentorship: await api.mentors.getMentorship({ id }),
    certificates: may("cohorts.read") ? (await api.certificates.listCertificates({ id })).items : null,
  }),
  coaching: (api, id) => api.coaching.getCoachingRecord({ id }),
  hiring: async (api, id, may) => ({
    standing: await api.reports.getStanding({ id }),
    interviews: (await api.interviews.listInterviews(allOf(id))).items,
    hiring: {
      offers: (await api.placements.listOffers(allOf(id))).items,
      documents: may("hiring.documents") ? (await api.placements.listDocuments(allOf(id))).items : [],
    },
    employment: await api.employment.getEmployment({ id }),
    search: await api.jobSearch.getJobSearch({ id }),
    credentials: (await api.credentials.listCredentials(allOf(id))).items,
    workGaps: {
      questions: (await api.gaps.getWorkGaps({ id })).items,
      proofs: may("funders.manage") ? (await api.gaps.listProofs({ acceptedFor: id })).items : [],
    },
  }),
  payments: async (api, id) => ({
    statements: (await api.ledger.listAccounts({ id })).items,
    course: (await api.candidates.getProfile({ id })).course,
    templates: (await api.ledger.listPlanTemplates()).items,
    funds: (await api.ledger.listFunds()).items,
    orders: (await api.payments.listOrders(allOf(id))).items,
  }),
  privacy: async (api, id, may) => ({
    standing: await api.reports.getStanding({ id }),
    contact: may("messages.send") ? await api.messages.getContactChoices({ id }) : null,
    holds: may("privacy.manage") ? (await api.privacy.listLegalHolds({ candidateId: id })).items : null,
  }),
};
