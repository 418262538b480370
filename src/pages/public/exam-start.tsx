import { List, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import { ALREADY_TAKEN, TASKS_COUNT } from "~/features/assessments/labels";
import type { CurrentAttempt } from "~/features/assessments/schemas";
import { type AssessmentOffer, attemptInput, type Track } from "~/features/assessments/schemas";
import { questionCounts } from "~/features/assessments/ui/question-counts";
import { IdentityFields, TermsField, usePrefill } from "~/features/candidates/ui/identity-fields";
import { pathOf } from "~/pages/route-table";
import { byId } from "~/platform/fields";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";
import type { Route } from "./+types/exam-start";
import { addressFor, naming } from "./own-attempt";

export { clientAction } from "~/ui/forms/client-action";

interface StartPage {
  track: Track;
  offers: AssessmentOffer[];
  open: CurrentAttempt["open"];
  shared: boolean;
}

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<StartPage> {
  const track = pathOf(request) === "/bc-exam-start" ? "bootcamp" : "standard";
  const { open, shared } = await api.assessments.getCurrentAttempt();
  const { items: offers } = await api.assessments.listAssessments({ track });

  // Apply Now leads here too. Somebody who has applied comes by a link that names their program.
  const fromApplyNow = track === "standard" && open.length === 0 && !new URL(request.url).searchParams.has("course");
  const closed =
    fromApplyNow && (await api.training.listProgrammes()).items.every(({ applicationsOpen }) => !applicationsOpen);
  if (closed) throw redirect("/application");
  return { track, offers, open, shared };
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
    <Notice tone="good" title={`${name ?? "Somebody"} has an assessment under way in this browser`}>
      <Stack gap="xs" align="flex-start">
        <span>
          {title}. If it is yours, <Link to={shared ? naming(path, id) : path}>continue where you left off</Link>.
        </span>
        <ActionButton intent="leave" values={{ id }}>
          Not mine: close it here
        </ActionButton>
      </Stack>
    </Notice>
  );
}

export default function ExamStart({ loaderData: { track, offers, open, shared } }: Route.ComponentProps): ReactNode {
  const form = useActionForm();
  const prefill = usePrefill();
  const options = offers.map(({ course, courseName }) => ({ value: course, label: courseName }));
  return (
    <Sheet
      title="Take the assessment"
      lead={
        offers.some(({ timeLimitMinutes }) => timeLimitMinutes)
          ? "Each answer is saved as you give it. Check the time limit before you begin."
          : "Allow about 45 minutes. Each answer is saved as you give it, so you can stop and come back."
      }
    >
      {open.map((attempt) => (
        <UnderWay key={attempt.id} attempt={attempt} shared={shared} />
      ))}
      <List size="sm" spacing={4}>
        {offers.map((offer) => (
          <List.Item key={offer.course}>
            <strong>{offer.courseName}:</strong> {questionCounts(offer)}
            {offer.timeLimitMinutes
              ? `, within ${offer.timeLimitMinutes} min. The clock keeps running if you leave.`
              : "."}
            {offer.countsCode && offer.taskCount > 0 && ` ${TASKS_COUNT}`}
          </List.Item>
        ))}
      </List>
      <ActionForm form={form} values={{ track }} incomplete="Please complete all fields">
        <IdentityFields prefill={prefill} />
        {form.field("email").error === ALREADY_TAKEN && (
          <Notice>
            Your result is in your mail. If you started on another device and have not finished, we have mailed you a
            link to carry on.
          </Notice>
        )}
        <SelectField
          name="course"
          label="Program"
          placeholder="Select Program"
          options={options}
          defaultValue={prefill.course}
        />
        <TermsField accepted={Boolean(prefill.acceptTerms)} />
        <SubmitButton size="md">Begin Assessment</SubmitButton>
      </ActionForm>
    </Sheet>
  );
}
