import { listCandidates } from "~/features/candidates/server/list";
import { downloadPhoto, downloadResume, getProfile } from "~/features/candidates/server/profile";
import { setAvailability, setConsent } from "~/features/candidates/server/visibility";
import { exportCandidates } from "~/features/spreadsheets/server/export";
import { importCandidates, importWithProgress } from "~/features/spreadsheets/server/import";

export const candidatesRouter = {
  candidates: { listCandidates, getProfile, downloadResume, downloadPhoto, setAvailability, setConsent },
  spreadsheets: { importCandidates, importWithProgress, exportCandidates },
};
