import { IconStairs } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { PLACEHOLDERS } from "~/features/admissions/decision-mails";
import { HIGHEST_SCORE } from "~/features/admissions/steps/plan";
import type { EditablePlan, Plan } from "~/features/admissions/steps/plan-schemas";
import { planForm } from "~/features/admissions/steps/plan-schemas";
import { RulesEditor } from "~/features/admissions/ui/steps/rules-editor";
import { RubricEditor, StepsEditor } from "~/features/admissions/ui/steps/steps-editor";
import type { Programme } from "~/features/school/schemas";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import { pickParts } from "~/platform/edits";
import { idsOf } from "~/platform/grouping";
import { SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, TextField } from "~/ui/forms/fields";
import { LongForm, SaveState } from "~/ui/forms/long-form";
import { JsonField } from "~/ui/forms/rows";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Select } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { PageLink } from "~/ui/rights";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/steps";
import { AdmissionsHeader } from "./admissions-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ programmes: Programme[]; open: EditablePlan | null }> {
  const programmes = (await api.training.listProgrammes()).items;
  const { course = programmes[0]?.code }: { course?: string } = params;
  return { programmes, open: course ? await api.steps.getPlan({ course }) : null };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(planForm, args.context.api.steps.savePlan));
}

function PlanFields({ open, edited }: { open: EditablePlan; edited(): void }): ReactNode {
  const { plan: saved, course } = open;
  const [parts, setParts] = useState(pickParts(saved, "steps", "rubric", "rules"));
  const { steps, rubric, rules } = parts;
  function change(changed: Partial<Plan>): void {
    setParts({ ...parts, ...changed });
    edited();
  }
  return (
    <>
      {Object.entries(parts).map(([name, value]) => (
        <JsonField key={name} name={name} value={value} />
      ))}
      <Panel title="Steps">
        <Text size="sm" c="dimmed">
          The first is always the <Link to={`/admin/admissions/forms/${course}/standard`}>application form</Link>. After
          the last, the person is ready for a decision.
        </Text>
        <StepsEditor
          steps={steps.slice(1)}
          staff={open.staff}
          onChange={(rest) => change({ steps: [...steps.slice(0, 1), ...rest] })}
        />
        {steps.some(({ id }) => !idsOf(saved.steps).includes(id)) && (
          <CheckboxField name="askEverybody" label="Ask the new steps also of those who are already past their place" />
        )}
      </Panel>
      {steps.some(({ kind }) => kind === "review") && (
        <Panel title="Rubric">
          <Text size="sm" c="dimmed">
            Reviewers score each criterion from 1 to {HIGHEST_SCORE}.
          </Text>
          <RubricEditor rubric={rubric} onChange={(next) => change({ rubric: next })} />
        </Panel>
      )}
      <Panel title="Eligibility">
        <Text size="sm" c="dimmed">
          Rules are put to each application as it comes. For age or income, ask{" "}
          <PageLink to="/admin/school/fields">a field</PageLink> of a date or a number in the form. No rule can read a
          demographic or sensitive answer.
        </Text>
        <RulesEditor {...open} rules={rules} saved={saved.rules} onChange={(next) => change({ rules: next })} />
      </Panel>
      <Panel title="The offer of a seat">
        <TextField
          name="offerDays"
          label="Days to accept (optional)"
          description="After reminders, the seat then goes to the reserve list."
          inputMode="numeric"
          defaultValue={saved.offerDays ?? ""}
        />
        <TextareaField
          name="agreement"
          label="Agreement to sign (optional)"
          rows={8}
          defaultValue={saved.agreement ?? ""}
          description={`${PLACEHOLDERS.map((name) => `{${name}}`).join(", ")} are filled in. What has been signed stays as it was.`}
        />
      </Panel>
      <Group>
        <SubmitButton size="md">Save</SubmitButton>
        <SaveState />
      </Group>
    </>
  );
}

export default function AdmissionSteps({ loaderData: { programmes, open } }: Route.ComponentProps): ReactNode {
  const navigate = useNavigate();
  return (
    <>
      <AdmissionsHeader title="Steps of admission">
        {open && <TranslateLinks place={`Admission steps: ${open.courseName}`} />}
      </AdmissionsHeader>
      {open ? (
        <Stack maw="46rem">
          {programmes.length > 1 && (
            <Select
              label="Program"
              data={programmeOptions(programmes)}
              value={open.course}
              onChange={({ target }) => navigate(`/admin/admissions/steps/${target.value}`)}
            />
          )}
          <LongForm
            key={open.course}
            values={{ course: open.course }}
            editing={{ offerDays: undefined, agreement: undefined, ...open.plan }}
          >
            {(edited) => <PlanFields open={open} edited={edited} />}
          </LongForm>
        </Stack>
      ) : (
        <Panel>
          <EmptyState icon={IconStairs} title="No program yet">
            Each program has its own steps.
          </EmptyState>
        </Panel>
      )}
    </>
  );
}
