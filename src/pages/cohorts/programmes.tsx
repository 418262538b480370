import type { ReactNode } from "react";
import { Link } from "react-router";
import { type ProgrammeSettings, programmeForm } from "~/features/school/programme-schemas";
import { ProgrammeForm } from "~/features/school/ui/programme-form";
import { formatCents } from "~/platform/money";
import { AddDialog, EditDialog } from "~/ui/form-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Facts, Notice, Panel, Tags } from "~/ui/surfaces";
import type { Route } from "./+types/programmes";
import { TrainingHeader } from "./training-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<ProgrammeSettings[]> {
  return (await api.training.listProgrammeSettings()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { training } = args.context.api;
  return submitForm(args, {
    add: withForm(programmeForm, training.createProgramme),
    edit: withForm(programmeForm, training.editProgramme),
  });
}

function ProgrammePanel({ programme }: { programme: ProgrammeSettings }): ReactNode {
  const extras = programme.extras.filter((label) => label !== null);
  return (
    <Panel
      title={programme.name}
      aside={
        <EditDialog what={programme.name}>
          {(close) => <ProgrammeForm programme={programme} onDone={close} />}
        </EditDialog>
      }
    >
      <p>{programme.summary}</p>
      <Facts
        items={{
          Code: programme.code,
          Length: `${programme.weeks} weeks, ${programme.hoursPerWeek} hours a week`,
          Price: formatCents(programme.priceCents),
          "Moodle course": programme.moodleCourseId,
          Applications: <Link to="/admin/admissions/settings">{programme.applicationsOpen ? "Open" : "Closed"}</Link>,
        }}
      />
      <Facts
        items={{
          Skills: <Tags items={programme.skills} />,
          "Further measures": extras.length > 0 && <Tags items={extras} />,
        }}
      />
      {!programme.hasAssessment && (
        <Notice tone="warm">
          This program has no entrance assessment. <Link to="/admin/admissions/assessments">Choose one</Link> before you
          open applications.
        </Notice>
      )}
    </Panel>
  );
}

export default function Programmes({ loaderData: programmes }: Route.ComponentProps): ReactNode {
  return (
    <>
      <TrainingHeader title="Programs" lead="What the school teaches, grades and charges.">
        <AddDialog label="Add program">{(close) => <ProgrammeForm onDone={close} />}</AddDialog>
      </TrainingHeader>
      {programmes.map((programme) => (
        <ProgrammePanel key={programme.code} programme={programme} />
      ))}
    </>
  );
}
