import type { ReactNode } from "react";
import { Link } from "react-router";
import { type AdmissionRules, admissionRulesForm, openingInput } from "~/features/admissions/queue-schemas";
import type { Programme } from "~/features/school/schemas";
import { pickParts } from "~/platform/edits";
import { FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, TextField } from "~/ui/forms/fields";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { LongForm, SaveState } from "~/ui/forms/long-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { usePart } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/settings";
import { AdmissionsHeader } from "./admissions-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<{ programmes: Programme[]; rules: AdmissionRules }> {
  return { programmes: (await api.training.listProgrammes()).items, rules: await api.admissions.getAdmissionRules() };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { admissions } = args.context.api;
  return submitForm(args, {
    opening: withForm(openingInput, admissions.setOpening),
    rules: withForm(admissionRulesForm, admissions.setAdmissionRules),
  });
}

export default function AdmissionSettings({ loaderData: { programmes, rules } }: Route.ComponentProps): ReactNode {
  const assesses = usePart("assessments");
  return (
    <>
      <AdmissionsHeader title="Admission settings" />
      <Stack maw="44rem">
        <Panel title="Applications">
          {programmes.map(({ code, name, applicationsOpen }) => (
            <InstantSwitch
              key={code}
              intent="opening"
              values={{ course: code }}
              name="open"
              label={`${name} takes applications`}
              checked={applicationsOpen}
            />
          ))}
          <Text size="sm" c="dimmed">
            While a program is closed, Apply Now leads to the waitlist. When you reopen it,{" "}
            <Link to="/admin/waitlist">tell the waitlist</Link>.
          </Text>
        </Panel>
        <Panel title="Promises, seats and second tries">
          <LongForm
            intent="rules"
            editing={pickParts(
              rules,
              "showPhotos",
              "hideNames",
              "automaticSeats",
              "retryWaitDays",
              "answerDays",
              "assessmentMinutes",
            )}
          >
            {() => (
              <>
                <FieldRow>
                  <TextField
                    name="answerDays.from"
                    label="An answer in, business days"
                    inputMode="numeric"
                    defaultValue={rules.answerDays?.from}
                  />
                  <TextField
                    name="answerDays.to"
                    label="And at most"
                    inputMode="numeric"
                    defaultValue={rules.answerDays?.to}
                  />
                  {assesses ? (
                    <TextField
                      name="assessmentMinutes"
                      label="Minutes for an assessment"
                      inputMode="numeric"
                      defaultValue={rules.assessmentMinutes}
                    />
                  ) : (
                    <input type="hidden" name="assessmentMinutes" value={rules.assessmentMinutes} />
                  )}
                </FieldRow>
                <Text size="sm" c="dimmed">
                  Pages and mails tell applicants these.
                </Text>
                <CheckboxField
                  name="automaticSeats"
                  label="Give seats automatically"
                  description="From now on, whoever is through every step, and is not flagged, gets the earliest free seat in a coming cohort. The rest wait in the queue."
                  defaultChecked={rules.automaticSeats}
                />
                <TextField
                  name="retryWaitDays"
                  label="Days before a second try"
                  description={assesses ? "After a failed assessment or a rejection." : "After a rejection."}
                  inputMode="numeric"
                  maw="20rem"
                  defaultValue={rules.retryWaitDays}
                />
                <CheckboxField
                  name="showPhotos"
                  label="Show applicants' photos before a decision"
                  description="A face says nothing about fitness, and sways reviewers."
                  defaultChecked={rules.showPhotos}
                />
                <CheckboxField
                  name="hideNames"
                  label="Hide applicants' names in the queue and in reviews"
                  description="So are their addresses, links and resumes. Their records stay open to those who may see records."
                  defaultChecked={rules.hideNames}
                />
                <Group>
                  <SubmitButton>Save</SubmitButton>
                  <SaveState />
                </Group>
              </>
            )}
          </LongForm>
        </Panel>
      </Stack>
    </>
  );
}
