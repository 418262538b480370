import { IconForms } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { embedForm } from "~/features/admissions/form-schemas";
import type { Track } from "~/features/assessments/schemas";
import { applyPath } from "~/features/school/labels";
import type { Programme } from "~/features/school/schemas";
import { offered } from "~/platform/choices";
import { CopyField } from "~/ui/copy-field";
import { ActionForm } from "~/ui/forms/action-form";
import { SaveButton } from "~/ui/forms/save-button";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Labelled } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { useSchool } from "~/ui/school";
import { Columns, EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/forms";
import { AdmissionsHeader } from "./admissions-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<{ programmes: Programme[]; embedOrigins: string[] }> {
  return { programmes: (await api.training.listProgrammes()).items, ...(await api.forms.getEmbedding()) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(embedForm, args.context.api.forms.setEmbedding));
}

function ProgrammeForms({
  programme: { code, name, applicationsOpen },
  embeds,
}: {
  programme: Programme;
  embeds: boolean;
}): ReactNode {
  const { url, lists } = useSchool();
  const edit = (track: Track, label: string): ReactNode => (
    <Button
      component={Link}
      to={`${code}/${track}`}
      size="xs"
      variant={track === "standard" ? "filled" : "default"}
      aria-label={`${label}: ${name}`}
    >
      {label}
    </Button>
  );
  return (
    <Panel
      title={name}
      aside={<Tag tone={applicationsOpen ? "good" : "neutral"}>{applicationsOpen ? "Open" : "Closed"}</Tag>}
    >
      <Group gap="xs">
        {edit("standard", "Edit the form")}
        {offered(lists.bootcamps).length > 0 && edit("bootcamp", "Edit the form for bootcamp graduates")}
      </Group>
      <Labelled label="Link to it">
        <CopyField label={`Link to the form of ${name}`} value={url + applyPath(code)} />
      </Labelled>
      {embeds && (
        <Labelled label="Embed it">
          <CopyField
            label={`HTML that embeds the form of ${name}`}
            value={`<iframe src="${url}/embed/${code}" title="Application" style="width:100%;height:900px;border:0"></iframe>`}
          />
        </Labelled>
      )}
    </Panel>
  );
}

export default function Forms({ loaderData: { programmes, embedOrigins } }: Route.ComponentProps): ReactNode {
  const embedding = (
    <Panel title="On your own website">
      <ActionForm editing={{ embedOrigins }}>
        <TextareaField
          name="embedOrigins"
          label="Sites that may embed a form"
          description="One a line. Browsers refuse to show it on any other."
          placeholder="https://www.example.org"
          rows={3}
          defaultValue={embedOrigins.join("\n")}
        />
        <SaveButton>Save sites</SaveButton>
      </ActionForm>
    </Panel>
  );
  return (
    <>
      <AdmissionsHeader title="Application forms" lead="What each program asks its applicants." />
      <Columns side={embedding}>
        {programmes.map((programme) => (
          <ProgrammeForms key={programme.code} programme={programme} embeds={embedOrigins.length > 0} />
        ))}
        {programmes.length === 0 && (
          <Panel>
            <EmptyState icon={IconForms} title="No programs yet">
              <Link to="/admin/programs">Add a program</Link>, and it gets a form that you can change here.
            </EmptyState>
          </Panel>
        )}
      </Columns>
    </>
  );
}
