import { IconArrowsJoin } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type SkillAliases, skillAliasesForm } from "~/features/school/skill-names";
import { pickParts } from "~/platform/edits";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { DeleteButton } from "~/ui/confirm-dialog";
import { AddDialog, EditDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import { Tags } from "~/ui/tag";
import type { Route } from "./+types/skill-aliases";
import { TrainingHeader } from "./training-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<SkillAliases>> {
  return loadListing(request, listQuery, api.school.listSkillAliases, { pageSize: "50" });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { school } = args.context.api;
  return submitForm(args, {
    save: withForm(skillAliasesForm, school.saveSkillAliases),
    delete: withForm(byId, school.deleteSkillAliases),
  });
}

function AliasesForm({ skill, onDone }: { skill?: SkillAliases; onDone(): void }): ReactNode {
  return (
    <ActionForm
      intent="save"
      values={skill ? { id: skill.id } : {}}
      editing={skill && pickParts(skill, "name", "aliases")}
      onDone={onDone}
    >
      <TextField name="name" label="Skill" defaultValue={skill?.name} autoComplete="off" data-autofocus />
      <TextField
        name="aliases"
        label="Also written as"
        description="Separate them with commas. Case, accents and an ending such as .js never matter."
        defaultValue={skill?.aliases.join(", ")}
        autoComplete="off"
      />
      <SubmitButton size="md">{skill ? "Save" : "Add skill"}</SubmitButton>
    </ActionForm>
  );
}

export default function SkillSpellings({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <TrainingHeader title="Skill spellings" lead="These count as one skill in searches, matches and reports.">
        <AddDialog label="Add skill">{(close) => <AliasesForm onDone={close} />}</AddDialog>
      </TrainingHeader>
      <ListView
        list={list}
        searchLabel="Search skills"
        empty={
          <EmptyState icon={IconArrowsJoin} title="No spellings yet">
            Add one where people write a skill in several ways, such as Postgres for PostgreSQL.
          </EmptyState>
        }
      >
        <DataTable
          caption="Skill spellings"
          rows={list.items}
          columns={{
            Skill: ({ name }) => <strong>{name}</strong>,
            "Also written as": ({ aliases }) => <Tags items={aliases} />,
            Actions: (skill) => (
              <Group gap="xs">
                <EditDialog what={skill.name}>{(close) => <AliasesForm skill={skill} onDone={close} />}</EditDialog>
                <DeleteButton id={skill.id} what={`the spellings of ${skill.name}`}>
                  <p>Nobody loses a skill. These spellings will count apart.</p>
                </DeleteButton>
              </Group>
            ),
          }}
        />
      </ListView>
    </>
  );
}
