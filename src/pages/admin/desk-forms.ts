import type { AppLoadContext } from "react-router";
import { byNote, byTask, noteEdit, noteInput, taskDoneInput, taskEdit, taskInput } from "~/features/desk/schemas";
import type { Submit } from "~/ui/forms/submit-form";
import { withForm } from "~/ui/forms/submit-form";

export function taskForms({ api: { tasks } }: AppLoadContext): Record<string, Submit> {
  return {
    addTask: withForm(taskInput, tasks.addTask),
    editTask: withForm(taskEdit, tasks.editTask),
    setTaskDone: withForm(taskDoneInput, tasks.setTaskDone),
    deleteTask: withForm(byTask, tasks.deleteTask),
  };
}

/** A new note is about whatever the page's address names. */
export function noteForms({ api: { notes } }: AppLoadContext, about: "person" | "partner"): Record<string, Submit> {
  return {
    addNote: withForm(noteInput, about === "person" ? notes.addNote : notes.addOrganizationNote),
    editNote: withForm(noteEdit, notes.editNote),
    deleteNote: withForm(byNote, notes.deleteNote),
  };
}
