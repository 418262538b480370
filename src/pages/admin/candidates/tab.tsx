import { Fragment, type ReactNode } from "react";
import { data, redirect } from "react-router";
import { z } from "zod";
import { admissionInput } from "~/features/admissions/schemas";
import type { RecordTab } from "~/features/candidates/paths";
import { RECORD_TABS, recordPath } from "~/features/candidates/paths";
import { availabilityInput } from "~/features/candidates/schemas";
import { bulkIssueInput, reissueInput } from "~/features/certificates/schemas";
import { byHelp, givenHelpInput } from "~/features/coaching/schemas";
import { CoachingPanels } from "~/features/coaching/ui/coaching-panels";
import { quarterInput } from "~/features/funders/gap-schemas";
import { contactChoiceInput } from "~/features/messages/schemas";
import { awardInput, byEntry, correctionInput, paymentPlanInput } from "~/features/payments/ledger-schemas";
import { offlineInput } from "~/features/payments/schemas";
import { holdInput } from "~/features/privacy/schemas";
import { TAB_NEEDS } from "~/features/records/next-step";
import { RecordHeader } from "~/features/records/ui/record-header";
import { ALL_CANDIDATES } from "~/features/records/ui/record-links";
import { mentorshipInput } from "~/features/training/mentor-schemas";
import { gradesInput } from "~/features/training/schemas";
import { reviewForms } from "~/pages/admin/admissions/review-forms";
import { claimForms, credentialForms } from "~/pages/admin/hiring/decision-forms";
import { enrolmentForms } from "~/pages/cohorts/enrolment-forms";
import { memberForms } from "~/pages/member-forms";
import { loadRights } from "~/pages/viewer";
import { byId } from "~/platform/fields";
import { fullName } from "~/platform/names";
import { withMoneyForm } from "~/ui/forms/money-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/tab";
import { employmentForms } from "./employment-forms";
import { PaymentsTab } from "./payments-tab";
import type { LoadedTab } from "./tab-loaders";
import { TAB_LOADERS } from "./tab-loaders";
import { AdmissionsTab, HiringTab, PrivacyTab, ProfileTab, TrainingTab } from "./tab-views";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ params: { id, tab: named }, context }: Route.LoaderArgs): Promise<LoadedTab> {
  if (!Object.hasOwn(RECORD_TABS, named)) throw data(null, { status: 404 });
  const tab = named as RecordTab;
  const may = await loadRights(context);
  if (!may(...TAB_NEEDS[tab])) throw redirect(recordPath(id));
  const summary = await context.api.records.getRecordSummary({ id });
  return { tab, summary, ...(await TAB_LOADERS[tab](context.api, id, may)) } as LoadedTab;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    enrol: withForm(admissionInput, api.admissions.admitToCohort),
    grades: withForm(gradesInput, api.training.saveGrades),
    availability: withForm(availabilityInput, api.candidates.setAvailability),
    mentor: withForm(mentorshipInput, api.mentors.setMentorship),
    ...enrolmentForms(args.context),
    ...employmentForms(args.context),
    ...reviewForms(args.context),
    ...credentialForms(args.context),
    ...claimForms(args.context),
    noWork: withForm(quarterInput, api.gaps.noteQuarterWithoutWork),
    correctCertificate: withForm(reissueInput, api.certificates.correctCertificate),
    issueCertificates: withForm(bulkIssueInput, api.certificates.issueInBulk),
    ...memberForms(args.context),
    help: withMoneyForm(args.context, givenHelpInput, api.coaching.recordHelp),
    deleteHelp: withForm(byHelp, api.coaching.deleteHelp),
    contact: withForm(contactChoiceInput, api.messages.setContactChoice),
    record: withMoneyForm(args.context, offlineInput, api.payments.recordPayment),
    plan: withMoneyForm(args.context, paymentPlanInput, api.ledger.setPaymentPlan),
    endPlan: withForm(z.object({ linkId: z.uuid() }), ({ linkId }) => api.payments.revokePurchaseLink({ id: linkId })),
    award: withMoneyForm(args.context, awardInput, api.ledger.awardScholarship),
    correct: withMoneyForm(args.context, correctionInput, api.ledger.correctAccount),
    takeBack: withForm(byEntry, api.ledger.takeBackEntry),
    answers: withForm(byId, api.selfIdentification.getAnswers),
    hold: withForm(holdInput, api.privacy.placeLegalHold),
    liftHold: withForm(holdInput, api.privacy.liftLegalHold),
    erase: withForm(byId, async (input) => {
      await api.privacy.eraseCandidate(input);
      return redirect(ALL_CANDIDATES.to);
    }),
  });
}

export default function CandidateTab({ loaderData: loaded }: Route.ComponentProps): ReactNode {
  return (
    <Fragment key={loaded.summary.id}>
      <RecordHeader summary={loaded.summary} />
      {loaded.tab === "profile" && <ProfileTab {...loaded} />}
      {loaded.tab === "admissions" && <AdmissionsTab {...loaded} />}
      {loaded.tab === "training" && <TrainingTab {...loaded} />}
      {loaded.tab === "coaching" && (
        <CoachingPanels {...loaded} id={loaded.summary.id} name={fullName(loaded.summary)} />
      )}
      {loaded.tab === "hiring" && <HiringTab {...loaded} />}
      {loaded.tab === "payments" && <PaymentsTab {...loaded} />}
      {loaded.tab === "privacy" && <PrivacyTab {...loaded} />}
    </Fragment>
  );
}
