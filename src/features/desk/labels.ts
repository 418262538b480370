export const NOTE_AUDIENCES = { staff: "All staff", coaches: "Coaches", me: "Only me" } as const;

export type NoteAudience = keyof typeof NOTE_AUDIENCES;

export const TASK_STATES = { open: "Open", done: "Done" } as const;

export const TASKS_PAGE = "/admin/tasks";

export const MAX_NOTE_LENGTH = 10_000;
