import type { ReactNode } from "react";
import { DECLINED, questionOf, TOPICS } from "~/features/candidates/demographics";
import type { Programme } from "~/features/school/schemas";
import { listForm } from "~/features/school/setting-schemas";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import type { DemographicList, ListName, Lists } from "~/platform/choices";
import { DEMOGRAPHIC_LISTS, offered, wantedChoices } from "~/platform/choices";
import { say } from "~/platform/words";
import { EditDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoicesEditor } from "~/ui/forms/choices-editor";
import { CheckboxField, TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Tags } from "~/ui/tag";
import type { Route } from "./+types/lists";
import { SchoolHeader } from "./school-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<{ lists: Lists; programmes: Programme[] }> {
  return {
    lists: await api.school.getLists(),
    programmes: (await api.training.listProgrammes({ withArchived: true })).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(listForm, args.context.api.school.saveList));
}

const NOT_ASKED = "Not asked.";

/** Each list's title, and what it means that it is empty. */
const describeLists = (): Record<ListName, [title: string, empty: string]> => ({
  sources: ["Where people heard of you", NOT_ASKED],
  degreeLevels: ["Degree levels", ""],
  hiringRoles: ["Roles that employers hire for", "Employers choose among your programs' names."],
  skillFilters: ["Employers' skill filters", "The ten commonest skills among the people whom they can see."],
  ethnicity: [TOPICS.ethnicity, NOT_ASKED],
  gender: [TOPICS.gender, NOT_ASKED],
  veteran: [TOPICS.veteran, NOT_ASKED],
  disabilities: [TOPICS.disabilities, NOT_ASKED],
  bootcamps: ["Bootcamps", "With one listed, its graduates can have a form and an assessment of their own."],
  internships: ["Internships at the school", "With one listed, a page of your site can take applications for it."],
});

const isDemographic = (name: ListName): name is DemographicList => DEMOGRAPHIC_LISTS.some((one) => one === name);

function ListForm({
  name,
  lists,
  programmes,
  onDone,
}: Route.ComponentProps["loaderData"] & { name: ListName; onDone(): void }): ReactNode {
  const [list, choices] = [lists[name], wantedChoices(lists[name])];
  const groups = {
    hiringRoles: { label: "Program", options: [{ value: "", label: "Any program" }, ...programmeOptions(programmes)] },
    skillFilters: { label: "Heading" },
  };
  const asking = isDemographic(name) && { question: list?.question, multiple: list?.multiple ?? false };
  return (
    <ActionForm values={{ name }} editing={{ choices, ...asking }} onDone={onDone}>
      {isDemographic(name) && (
        <>
          <TextField
            name="question"
            label="Question"
            description={`“${say(DECLINED)}” is always offered too.`}
            defaultValue={questionOf(lists, name)}
          />
          <CheckboxField name="multiple" label="People can choose several" defaultChecked={list?.multiple ?? false} />
        </>
      )}
      <ChoicesEditor
        name="choices"
        initial={choices}
        group={name === "hiringRoles" || name === "skillFilters" ? groups[name] : undefined}
      />
      <SubmitButton size="md">Save</SubmitButton>
    </ActionForm>
  );
}

export default function SchoolLists({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <SchoolHeader title="Lists" lead="What forms and filters offer, and the demographic questions.">
        <TranslateLinks place="Lists of choices" />
      </SchoolHeader>
      <DataTable
        caption="Lists"
        rows={(Object.keys(describeLists()) as ListName[]).map((id) => ({
          id,
          title: describeLists()[id][0],
          labels: offered(loaderData.lists[id]).map(({ label }) => label),
        }))}
        wide="Choices"
        columns={{
          List: ({ title }) => <strong>{title}</strong>,
          Choices: ({ id, labels }) =>
            labels.length > 0 ? (
              <Tags items={labels} />
            ) : (
              <Text size="sm" c="dimmed">
                {describeLists()[id][1]}
              </Text>
            ),
          Actions: ({ id, title }) => (
            <EditDialog what={title.toLowerCase()}>
              {(close) => <ListForm {...loaderData} name={id} onDone={close} />}
            </EditDialog>
          ),
        }}
      />
    </>
  );
}
