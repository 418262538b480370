import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { openingInput } from "~/features/admissions/queue-schemas";
import { programmePath, shapeOf } from "~/features/school/labels";
import { archivingInput, type ProgrammeSettings, programmeForm } from "~/features/school/programme-schemas";
import { ProgrammeForm } from "~/features/school/ui/programme-form";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import { uses } from "~/platform/parts";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { AddDialog, EditDialog, openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { withMoneyForm } from "~/ui/forms/money-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { PageLink, useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tags } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/programmes";
import { TrainingHeader } from "./training-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<ProgrammeSettings[]> {
  return (await api.training.listProgrammeSettings()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { training, admissions } = args.context.api;
  return submitForm(args, {
    add: withMoneyForm(args.context, programmeForm, training.createProgramme),
    edit: withMoneyForm(args.context, programmeForm, training.editProgramme),
    opening: withForm(openingInput, admissions.setOpening),
    archive: withForm(archivingInput, training.archiveProgramme),
    delete: withForm(archivingInput, training.deleteProgramme),
  });
}

function Archiving({ programme: { code, name, archived } }: { programme: ProgrammeSettings }): ReactNode {
  if (archived)
    return (
      <>
        <ActionButton intent="archive" values={{ code }}>
          Bring back
        </ActionButton>
        <ConfirmDialog
          intent="delete"
          values={{ code }}
          question={`Delete ${name}?`}
          done={`Deleted ${name}.`}
          confirmLabel="Delete"
          destructive
          trigger={openButton("Delete", { "aria-label": `Delete ${name}` })}
        >
          Only a program that has never had an applicant or a cohort can be deleted. Its forms go with it.
        </ConfirmDialog>
      </>
    );
  return (
    <ConfirmDialog
      intent="archive"
      values={{ code, archived: "on" }}
      question={`Archive ${name}?`}
      done={`Archived ${name}.`}
      confirmLabel="Archive"
      trigger={openButton("Archive", { "aria-label": `Archive ${name}` })}
    >
      It leaves every public page and form, with its published outcomes. Its people, cohorts and grades stay, and you
      can bring it back.
    </ConfirmDialog>
  );
}

function ProgrammePanel({ programme }: { programme: ProgrammeSettings }): ReactNode {
  const formatCents = useMoney();
  const school = useSchool();
  const may = useMay();
  const { code, name, skills, weights, priceCents, archived, hasAssessment, applicationsOpen } = programme;
  const extras = programme.extras.filter((label) => label !== null);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const weighed =
    new Set(weights).size > 1
      ? skills.map((skill, place) => `${skill} ${Math.round((100 * (weights[place] ?? 1)) / total)}%`)
      : skills;
  const actions = (
    <Group gap="xs" wrap="nowrap">
      <EditDialog what={name}>{(close) => <ProgrammeForm programme={programme} onDone={close} />}</EditDialog>
      <Archiving programme={programme} />
    </Group>
  );
  if (archived)
    return (
      <Panel title={name} aside={actions}>
        <Text c="dimmed">Archived.</Text>
      </Panel>
    );
  return (
    <Panel title={name} aside={actions}>
      <p>{programme.summary}</p>
      <Facts
        items={{
          Code: code,
          Length: shapeOf(programme).join(", "),
          Price: priceCents > 0 ? formatCents(priceCents) : "Free",
          "Moodle course": uses(school, "moodle") && programme.moodleCourseId,
          Applications: may("admissions.setup") ? (
            <InstantSwitch
              intent="opening"
              values={{ course: code }}
              name="open"
              label={`${name} takes applications`}
              checked={applicationsOpen}
            />
          ) : applicationsOpen ? (
            "Open"
          ) : (
            "Closed"
          ),
          Form: <PageLink to={`/admin/admissions/forms/${code}/standard`}>Edit its questions</PageLink>,
          Assessment: uses(school, "assessments") && (
            <Link to="/admin/admissions/assessments">{hasAssessment ? "Required" : "None"}</Link>
          ),
          "Public page": <Link to={programmePath(code)}>{programmePath(code)}</Link>,
        }}
      />
      <Facts
        items={{ Skills: <Tags items={weighed} />, "Further measures": extras.length > 0 && <Tags items={extras} /> }}
      />
    </Panel>
  );
}

export default function Programmes({ loaderData: programmes }: Route.ComponentProps): ReactNode {
  return (
    <>
      <TrainingHeader title="Programs" lead="What the school teaches, grades and charges.">
        <TranslateLinks place="Program:" />
        <AddDialog label="Add program">{(close) => <ProgrammeForm onDone={close} />}</AddDialog>
      </TrainingHeader>
      {programmes.length === 0 && (
        <Panel>
          <EmptyState icon={IconSchool} title="No programs yet">
            A program is what you teach. Add one, and it gets a public page and an application form.
          </EmptyState>
        </Panel>
      )}
      {programmes.map((programme) => (
        <ProgrammePanel key={programme.code} programme={programme} />
      ))}
    </>
  );
}
