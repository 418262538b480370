import type { Feature } from "~/platform/server/feature";
import { repoint } from "~/platform/server/merging";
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
import { messages } from "./tables";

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
  tables: INBOX_RULES,
} satisfies Feature;
