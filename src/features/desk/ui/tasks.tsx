// The page's action handles the intents of `taskForms`.
import { IconPencil } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { organizationPath } from "~/features/accounts/paths";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import { recordPath } from "~/features/candidates/paths";
import type { Task } from "~/features/desk/schemas";
import { addDays, dateIn, formatDate } from "~/platform/time";
import { DeleteButton } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { IconButton } from "~/ui/kit/button";
import { Checkbox } from "~/ui/kit/ticks";
import { Line, Lines } from "~/ui/lines";
import { PageLink, useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Tag } from "~/ui/tag";
import { useSubmissionKey } from "~/ui/use-submission-key";
import { colleagueOptions } from "./colleagues";

function useToday(): string {
  return dateIn(new Date(), useSchool().timeZone);
}

/** Colored only when it needs somebody today. */
export function DueDay({ day }: { day: string }): ReactNode {
  const today = useToday();
  if (day < today) return <Tag tone="bad">Was due {formatDate(day)}</Tag>;
  if (day === today) return <Tag tone="warm">Today</Tag>;
  return <span>{day === addDays(today, 1) ? "Tomorrow" : formatDate(day)}</span>;
}

interface TaskFormProps {
  colleagues: ListedColleague[];
  /** For a new one. */
  about?: { candidateId: string } | { organizationId: string } | undefined;
  task?: Task;
  onDone(): void;
}

export function TaskForm({ colleagues, about, task, onDone }: TaskFormProps): ReactNode {
  const [today, requestId] = [useToday(), useSubmissionKey()];
  const concernsSomebody = about ?? task?.candidate ?? task?.organization;
  const able = colleagueOptions(colleagues, "tasks.use", ...(concernsSomebody ? (["people.read"] as const) : []));
  return (
    <ActionForm
      intent={task ? "editTask" : "addTask"}
      values={task ? { taskId: task.id } : { requestId, ...about }}
      editing={task && { title: task.title, dueOn: task.dueOn, assigneeId: task.assignee.id }}
      done="The task is saved."
      onDone={onDone}
    >
      <TextField name="title" label="What is to be done" defaultValue={task?.title} autoComplete="off" data-autofocus />
      <FieldRow>
        <TextField name="dueOn" type="date" label="Due" defaultValue={task?.dueOn ?? today} />
        <SelectField
          name="assigneeId"
          label="Assignee"
          placeholder={task ? "Unchanged" : "Me"}
          options={able}
          defaultValue={task?.assignee.id}
        />
      </FieldRow>
      <SubmitButton size="md">{task ? "Save" : "Add task"}</SubmitButton>
    </ActionForm>
  );
}

export function AddTask(props: Omit<TaskFormProps, "onDone" | "task">): ReactNode {
  return (
    useMay()("tasks.use") && (
      <FormDialog title="Add a task" trigger={openButton("Add a task")}>
        {(close) => <TaskForm {...props} onDone={close} />}
      </FormDialog>
    )
  );
}

function DoneBox({ task: { id, title, doneAt } }: { task: Task }): ReactNode {
  const form = useActionForm("setTaskDone");
  return (
    <ActionForm form={form} values={{ taskId: id }} done={doneAt ? "The task is open again." : `Done: ${title}`}>
      <Checkbox
        name="done"
        aria-label={`Done: ${title}`}
        checked={form.pending ? Boolean(form.fetcher.formData?.has("done")) : doneAt !== null}
        onChange={() => form.element.current?.requestSubmit()}
      />
    </ActionForm>
  );
}

interface TaskListProps {
  tasks: Task[];
  colleagues: ListedColleague[];
  /** What the page around it says already. */
  omit?: "about" | "assignee" | undefined;
}

export function TaskList({ tasks, colleagues, omit }: TaskListProps): ReactNode {
  return (
    <Lines label="Tasks">
      {tasks.map((task) => {
        const { id, title, candidate, organization, assignee, doneAt, dueOn } = task;
        const about = omit !== "about" && (candidate ?? organization);
        const pencil = (open: () => void): ReactNode => (
          <IconButton size={30} onClick={open} aria-label={`Edit the task ${title}`} title="Edit">
            <IconPencil size={16} aria-hidden />
          </IconButton>
        );
        return (
          <Line
            key={id}
            before={<DoneBox task={task} />}
            title={doneAt ? <s>{title}</s> : title}
            detail={
              <>
                {about && (
                  <PageLink to={candidate ? recordPath(about.id) : organizationPath(about.id)}>{about.name}</PageLink>
                )}
                {about && omit !== "assignee" && " · "}
                {omit !== "assignee" && assignee.name}
              </>
            }
          >
            {doneAt ? <Instant value={doneAt} as="date" /> : <DueDay day={dueOn} />}
            <FormDialog title="Edit the task" trigger={pencil}>
              {(close) => <TaskForm colleagues={colleagues} task={task} onDone={close} />}
            </FormDialog>
            <DeleteButton intent="deleteTask" name="taskId" id={id} what={`the task “${title}”`} />
          </Line>
        );
      })}
    </Lines>
  );
}
