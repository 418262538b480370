import type { ReactNode } from "react";
import type { Programme } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { campusOptions } from "~/features/school/ui/cohort-options";
import type { Standards } from "~/features/training/attendance/rules";
import { EXCUSED_HOURS, TO_GRADUATE } from "~/features/training/attendance/rules";
import type { Holiday } from "~/features/training/attendance/schemas";
import { holidayInput, standardsInput } from "~/features/training/attendance/schemas";
import { byId } from "~/platform/fields";
import { listed } from "~/platform/speech";
import { formatDate } from "~/platform/time";
import { DeleteButton } from "~/ui/confirm-dialog";
import { EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/term-rules";
import { TrainingHeader } from "./training-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<{
  programmes: (Programme & { standards: Standards })[];
  holidays: Holiday[];
  campuses: Campus[];
}> {
  const programmes = [];
  for (const one of (await api.training.listProgrammes()).items)
    programmes.push({ ...one, standards: await api.attendance.getStandards({ course: one.code }) });
  return {
    programmes,
    holidays: (await api.attendance.listHolidays()).items,
    campuses: (await api.school.listCampuses()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { attendance } = args.context.api;
  return submitForm(args, {
    standards: withForm(standardsInput, attendance.setStandards),
    holiday: withForm(holidayInput, attendance.addHoliday),
    delete: withForm(byId, attendance.deleteHoliday),
  });
}

function StandardsForm({
  course,
  standards,
  onDone,
}: {
  course: string;
  standards: Standards;
  onDone(): void;
}): ReactNode {
  const number = (name: Exclude<keyof Standards, "excused">, label: string): ReactNode => (
    <TextField name={name} label={label} inputMode="numeric" defaultValue={standards[name] ?? ""} />
  );
  return (
    <ActionForm
      intent="standards"
      values={{ course }}
      editing={{ graduateAttendance: undefined, graduateGrade: undefined, ...standards }}
      onDone={onDone}
    >
      {number("behindAttendance", "Falling behind: attendance under, in percent")}
      {number("behindAbsences", "Falling behind: absences in a row")}
      {number("behindGrade", "Falling behind: overall grade under")}
      {number("graduateAttendance", "To graduate: attendance in percent (optional)")}
      {number("graduateGrade", "To graduate: overall grade (optional)")}
      <SelectField
        name="excused"
        label="Excused hours"
        placeholder={null}
        options={optionsOf(EXCUSED_HOURS)}
        defaultValue={standards.excused}
      />
      <SubmitButton>Save</SubmitButton>
    </ActionForm>
  );
}

function inWords({
  behindAttendance,
  behindAbsences,
  behindGrade,
  graduateAttendance,
  graduateGrade,
}: Standards): string {
  const needs = [
    graduateAttendance && `${graduateAttendance}% attendance`,
    graduateGrade && `a grade of ${graduateGrade}`,
  ].flatMap((one) => one || []);
  return `Behind under ${behindAttendance}% attendance, at ${behindAbsences} absences in a row, or under a grade of ${behindGrade}. ${needs.length > 0 ? `${TO_GRADUATE} ${listed(needs)}.` : ""}`;
}

export default function TermRules({ loaderData: { programmes, holidays, campuses } }: Route.ComponentProps): ReactNode {
  const adding = (
    <FormDialog title="Add a holiday" trigger={openButton("Add a holiday", { size: "sm", variant: "filled" })}>
      {(close) => (
        <ActionForm intent="holiday" onDone={close}>
          <TextField name="name" label="Name" autoComplete="off" />
          <FieldRow>
            <TextField name="from" type="date" label="First day" />
            <TextField name="to" type="date" label="Last day (optional)" />
          </FieldRow>
          {campuses.length > 1 && (
            <SelectField
              name="campusId"
              label="Campus"
              placeholder="The whole school"
              options={campusOptions(campuses)}
            />
          )}
          <Text size="sm" c="dimmed">
            Coming weekly sessions on those days are canceled, and their classes are told. Past ones stay.
          </Text>
          <SubmitButton>Add</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
  return (
    <>
      <TrainingHeader title="Holidays and thresholds" lead="The days off, and what each program asks of its students.">
        {adding}
      </TrainingHeader>
      <Stack maw="46rem">
        <Panel title="Holidays">
          {holidays.length === 0 && <Text c="dimmed">None yet. Timetables skip them.</Text>}
          <Lines label="Holidays">
            {holidays.map(({ id, name, from, to, campus }) => (
              <Line
                key={id}
                title={name}
                detail={[[...new Set([from, to])].map((day) => formatDate(day)).join(" – "), campus]
                  .filter(Boolean)
                  .join(" · ")}
              >
                <DeleteButton id={id} what={name}>
                  Sessions that it has kept out do not come back.{" "}
                </DeleteButton>
              </Line>
            ))}
          </Lines>
        </Panel>
        <Panel title="Thresholds">
          <Lines label="Programs">
            {programmes.map(({ code, name, standards }) => (
              <Line key={code} title={name} detail={inWords(standards)}>
                <EditDialog what={`the thresholds of ${name}`}>
                  {(close) => <StandardsForm course={code} standards={standards} onDone={close} />}
                </EditDialog>
              </Line>
            ))}
          </Lines>
        </Panel>
      </Stack>
    </>
  );
}
