import { IconChecks } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import { TASK_STATES } from "~/features/desk/labels";
import type { Task } from "~/features/desk/schemas";
import { dailyMailInput, taskQuery } from "~/features/desk/schemas";
import { colleagueOptions } from "~/features/desk/ui/colleagues";
import { TaskForm, TaskList } from "~/features/desk/ui/tasks";
import { AddDialog } from "~/ui/form-dialog";
import { optionsOf } from "~/ui/forms/fields";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { Controls } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { PageSize } from "~/ui/lists/page-size";
import { Pager } from "~/ui/lists/pager";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/tasks";
import { taskForms } from "./desk-forms";
import { HomeTabs } from "./home-tabs";

export { clientAction } from "~/ui/forms/client-action";

const DEFAULTS = { state: "open", assigneeId: "me" };

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Task>; colleagues: ListedColleague[]; dailyMail: boolean }> {
  return {
    list: await loadListing(request, taskQuery, api.tasks.listTasks, DEFAULTS),
    colleagues: (await api.staff.listColleagues()).items,
    dailyMail: (await api.desk.getDeskSettings()).dailyMail,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, {
    ...taskForms(args.context),
    dailyMail: withForm(dailyMailInput, args.context.api.desk.saveDeskSettings),
  });
}

export default function Tasks({ loaderData: { list, colleagues, dailyMail } }: Route.ComponentProps): ReactNode {
  const own = (useSearchParams()[0].get("assigneeId") ?? "me") === "me";
  const assignees = [...optionsOf({ me: "Mine", anyone: "Everybody's" }), ...colleagueOptions(colleagues, "tasks.use")];
  return (
    <>
      <PageHeader title="Tasks" lead="To tie one to a person or a partner, add it on their page.">
        <ExportButton from="/api/v1/tasks/export" defaults={DEFAULTS} />
        <AddDialog label="Add a task">{(close) => <TaskForm colleagues={colleagues} onDone={close} />}</AddDialog>
      </PageHeader>
      <HomeTabs />
      <Controls
        searchLabel="Search tasks"
        filters={[
          { name: "assigneeId", label: "Assignee", options: assignees },
          { name: "state", label: "State", options: optionsOf(TASK_STATES) },
        ]}
      />
      <Panel>
        {list.items.length > 0 ? (
          <TaskList tasks={list.items} colleagues={colleagues} omit={own ? "assignee" : undefined} />
        ) : (
          <EmptyState icon={IconChecks} title="No tasks here" />
        )}
      </Panel>
      {list.items.length > 0 && (
        <Pager list={list}>
          <PageSize pageSize={list.pageSize} />
        </Pager>
      )}
      <InstantSwitch intent="dailyMail" name="dailyMail" label="Mail me each morning what is due" checked={dailyMail} />
    </>
  );
}
