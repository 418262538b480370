import { offered } from "~/platform/choices";
import { anyRows } from "~/platform/server/database/any-rows";
import type { Feature } from "~/platform/server/feature";
import { repoint } from "~/platform/server/merging";
import { readSettings } from "~/platform/server/settings";
import { answerMessage } from "./answers";
import {
  applyForInternship,
  deleteInternshipApplication,
  downloadInternshipResume,
  exportInternshipApplications,
  listInternshipApplications,
  setInternshipHandled,
} from "./internships";
import { askForHelp, deleteMessage, exportMessages, listMessages, sendMessage, setMessageHandled } from "./messages";
import { INBOX_RULES } from "./table-rules";
import { internshipApplications, messages } from "./tables";

export const inboxFeature = {
  procedures: {
    inbox: {
      applyForInternship,
      listInternshipApplications,
      exportInternshipApplications,
      downloadInternshipResume,
      setInternshipHandled,
      deleteInternshipApplication,
      sendMessage,
      askForHelp,
      listMessages,
      exportMessages,
      setMessageHandled,
      deleteMessage,
      answerMessage,
    },
  },
  on: { accountsMerging: (scope, { from, to }) => repoint(scope, messages.userId, from, to) },
  parts: {
    internships: async ({ db }) =>
      offered((await readSettings(db)).lists.internships).length > 0 || anyRows(db, internshipApplications),
  },
  tables: INBOX_RULES,
} satisfies Feature;
