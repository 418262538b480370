import { IconHeartHandshake } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type Mentor, mentorInput } from "~/features/training/mentor-schemas";
import { MentorForm } from "~/features/training/ui/mentor-forms";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { DeleteButton } from "~/ui/confirm-dialog";
import { AddDialog, EditDialog } from "~/ui/form-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Person } from "~/ui/person";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/mentors";
import { TrainingHeader } from "./training-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<Mentor>> {
  return loadListing(request, listQuery, api.mentors.listMentors);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { mentors } = args.context.api;
  return submitForm(args, {
    save: withForm(mentorInput, mentors.saveMentor),
    delete: withForm(byId, mentors.deleteMentor),
  });
}

export default function Mentors({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <TrainingHeader
        title="Mentors"
        lead="Give a student a mentor on their candidate record. Employers see who it is."
      >
        <ExportButton from="/api/v1/mentors/export" />
        <AddDialog label="Add mentor">{(close) => <MentorForm onDone={close} />}</AddDialog>
      </TrainingHeader>
      <ListView
        list={list}
        searchLabel="Search mentors"
        empty={
          <EmptyState icon={IconHeartHandshake} title="No mentors yet">
            A mentor is somebody from the industry who guides a student and can vouch for them. They need no account.
          </EmptyState>
        }
      >
        <DataTable
          caption="Mentors"
          rows={list.items}
          columns={{
            Mentor: ({ name, title, photoUrl }) => <Person name={name} photoUrl={photoUrl} detail={title} />,
            Students: ({ mentees }) => mentees,
            Actions: (mentor) => (
              <Group gap="xs">
                <EditDialog what={mentor.name}>{(close) => <MentorForm mentor={mentor} onDone={close} />}</EditDialog>
                <DeleteButton id={mentor.id} what={mentor.name}>
                  {mentor.mentees > 0 && <p>Their students lose their mentor, and the words on their profiles.</p>}
                </DeleteButton>
              </Group>
            ),
          }}
        />
      </ListView>
    </>
  );
}
