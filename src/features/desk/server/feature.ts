import { eq } from "drizzle-orm";
import { inTransaction } from "~/platform/server/context";
import type { Feature } from "~/platform/server/feature";
import { getDeskSettings, saveDeskSettings, sendDailyMails } from "./daily-mail";
import { handOnStaffWork, relieveStranded, workOfStaff } from "./handover";
import {
  addNote,
  addOrganizationNote,
  deleteNote,
  downloadNoteFile,
  editNote,
  listMentions,
  listNotes,
  listOrganizationNotes,
  removeNotes,
} from "./notes";
import { setOwner } from "./owners";
import { DESK_RULES } from "./table-rules";
import { notes, tasks } from "./tables";
import { addTask, deleteTask, editTask, exportTasks, listTasks, setTaskDone } from "./tasks";
import { getTimeline } from "./timeline";

export const deskFeature = {
  procedures: {
    notes: {
      addNote,
      listNotes,
      addOrganizationNote,
      listOrganizationNotes,
      editNote,
      deleteNote,
      downloadNoteFile,
      listMentions,
    },
    tasks: { listTasks, exportTasks, addTask, editTask, setTaskDone, deleteTask },
    desk: { getTimeline, setOwner, getDeskSettings, saveDeskSettings },
  },
  chores: [(outer) => inTransaction(outer, relieveStranded), sendDailyMails],
  on: {
    accountLeaving: handOnStaffWork,
    rightsChanged: (scope, { by }) => relieveStranded(scope, by),
    async organizationDeleting(scope, { organizationId }) {
      await removeNotes(scope, eq(notes.organizationId, organizationId));
      await scope.db.delete(tasks).where(eq(tasks.organizationId, organizationId));
    },
  },
  answers: { unfinishedWork: workOfStaff },
  tables: DESK_RULES,
} satisfies Feature;
