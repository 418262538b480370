import type { ReactNode } from "react";
import { data, Link, redirect } from "react-router";
import { ALREADY_TAKEN, TASKS_COUNT } from "~/features/assessments/labels";
import type { CurrentAttempt } from "~/features/assessments/schemas";
import { type AssessmentOffer, attemptInput, type Track } from "~/features/assessments/schemas";
import { questionCounts } from "~/features/assessments/ui/question-counts";
import { IdentityFields, TermsField, usePrefill } from "~/features/candidates/ui/identity-fields";
import { applyPath } from "~/features/school/labels";
import { NotOffered } from "~/features/school/ui/not-offered";
import { pathOf } from "~/pages/own-address";
import { offered } from "~/platform/choices";
import { byId } from "~/platform/fields";
import { Trans, t } from "~/platform/macros";
import { say } from "~/platform/words";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/exam-start";
import { addressFor, naming } from "./own-attempt";

export { clientAction } from "~/ui/forms/client-action";

interface StartPage {
  track: Track;
  offers: AssessmentOffer[];
  open: CurrentAttempt["open"];
  shared: boolean;
  /** The codes of the programs that take no applications. */
  closed: string[];
}

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<StartPage> {
  const track = pathOf(request) === "/bc-exam-start" ? "bootcamp" : "standard";
  const { open, shared } = await api.assessments.getCurrentAttempt();
  const { items: offers } = await api.assessments.listAssessments({ track });

  const { items: programmes } = await api.training.listProgrammes();
  const closed = programmes.flatMap(({ code, applicationsOpen }) => (applicationsOpen ? [] : code));
  const page = { track, offers, open, shared, closed } as const;
  if (open.length > 0) return page;
  if (
    track === "bootcamp" &&
    (offers.length === 0 || offered((await api.school.getSchool()).lists.bootcamps).length === 0)
  )
    throw data(null, { status: 404 });
  // Apply Now leads here too. Somebody who has applied comes by a link that names their program.
  const named = new URL(request.url).searchParams.get("course");
  const hasNone = programmes.some(({ code }) => code === named) && !offers.some(({ course }) => course === named);
  if (named && hasNone) throw redirect(applyPath(named));
  const isNobodysFirstStep =
    track === "standard" && named === null && offers.every(({ course }) => closed.includes(course));
  if (offers.length === 0 || isNobodysFirstStep)
    throw redirect(closed.length === programmes.length ? "/application" : "/apply");
  return page;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { startAttempt, leaveAttempt } = args.context.api.assessments;
  return submitForm(args, {
    "": withForm(attemptInput, async (input) => {
      const addressOf = await addressFor(args.context);
      const { path, id } = await startAttempt(input);
      return redirect(addressOf(path, id));
    }),
    leave: withForm(byId, leaveAttempt),
  });
}

function UnderWay({ attempt, shared }: { attempt: StartPage["open"][number]; shared: boolean }): ReactNode {
  const { id, path, title, name } = attempt;
  return (
    <Notice
      tone="good"
      title={
        name
          ? t`${name} has an assessment under way in this browser`
          : t`Somebody has an assessment under way in this browser`
      }
    >
      <Stack gap="xs" align="flex-start">
        <span>
          <Trans>
            {title}. If it is yours, <Link to={shared ? naming(path, id) : path}>continue where you left off</Link>.
          </Trans>
        </span>
        <ActionButton intent="leave" values={{ id }}>
          <Trans>Not mine: close it here</Trans>
        </ActionButton>
      </Stack>
    </Notice>
  );
}

export default function ExamStart({
  loaderData: { track, offers, open, shared, closed },
}: Route.ComponentProps): ReactNode {
  const { assessmentMinutes } = useSchool();
  const form = useActionForm();
  const prefill = usePrefill();
  const options = offers.map(({ course, courseName }) => ({ value: course, label: courseName }));
  return (
    <Sheet
      title={t`Take the assessment`}
      lead={
        offers.some(({ timeLimitMinutes }) => timeLimitMinutes)
          ? t`Each answer is saved as you give it. Check the time limit before you begin.`
          : t`Allow about ${assessmentMinutes} minutes. Each answer is saved as you give it, so you can stop and come back.`
      }
    >
      {open.map((attempt) => (
        <UnderWay key={attempt.id} attempt={attempt} shared={shared} />
      ))}
      <NotOffered codes={offers.map(({ course }) => course)} />
      <ul className="bullets">
        {offers.map((offer) => (
          <li key={offer.course}>
            <strong>{offer.courseName}:</strong> {questionCounts(offer)}
            {offer.timeLimitMinutes
              ? t`, within ${offer.timeLimitMinutes} min. The clock keeps running if you leave.`
              : "."}
            {offer.countsCode && offer.taskCount > 0 && ` ${say(TASKS_COUNT)}`}
          </li>
        ))}
      </ul>
      {offers
        .filter(({ course }) => closed.includes(course))
        .map(({ course, courseName }) => (
          <Notice key={course} tone="warm" title={t`Applications for ${courseName} are closed`}>
            <Trans>
              Take its assessment only if you have already applied. Otherwise,{" "}
              <Link to={`/application?course=${course}`}>join the waitlist</Link>.
            </Trans>
          </Notice>
        ))}
      <ActionForm form={form} values={{ track }} incomplete={t`Please complete all fields`}>
        <IdentityFields prefill={prefill} />
        {form.field("email").error === say(ALREADY_TAKEN) && (
          <Notice>
            <Trans>
              Your result is in your mail. If you started on another device and have not finished, we have mailed you a
              link to carry on.
            </Trans>
          </Notice>
        )}
        <SelectField
          name="course"
          label={t`Program`}
          placeholder={t`Select Program`}
          options={options}
          defaultValue={prefill.course}
        />
        <TermsField accepted={Boolean(prefill.acceptTerms)} />
        <SubmitButton size="md">
          <Trans>Begin Assessment</Trans>
        </SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
