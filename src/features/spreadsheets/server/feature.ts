import { isBuiltIn } from "~/features/spreadsheets/columns";
import type { Feature } from "~/platform/server/feature";
import { importAttendance, importAttendanceWithProgress } from "./attendance-import";
import { importCredentials, importCredentialsWithProgress } from "./credential-import";
import { exportCandidates } from "./export";
import { importCandidates, importPlacements, importPlacementsWithProgress, importWithProgress } from "./import";
import { inviteImportedJob } from "./invitations";

export const spreadsheetsFeature = {
  procedures: {
    credentials: { importCredentials, importCredentialsWithProgress },
    attendance: { importAttendance, importAttendanceWithProgress },
    spreadsheets: { importCandidates, importWithProgress, exportCandidates },
    employment: { importPlacements, importPlacementsWithProgress },
  },
  jobs: [inviteImportedJob],
  answers: { isBuiltInColumn: async (_, { heading }) => isBuiltIn(heading) },
} satisfies Feature;
