import { actOnCandidates } from "~/features/records/server/bulk";
import { dismissDuplicate, exportLikelyDuplicates, listLikelyDuplicates } from "~/features/records/server/duplicates";
import { addCandidate, downloadRecordFile, editCandidate, getEditableRecord } from "~/features/records/server/editing";
import { mergeCandidates, previewMerge } from "~/features/records/server/merge/merge";
import { exportUniversitySuggestions, listUniversitySuggestions } from "~/features/records/server/universities";

export const recordsRouter = {
  records: {
    addCandidate,
    getEditableRecord,
    editCandidate,
    downloadRecordFile,
    actOnCandidates,
    listUniversitySuggestions,
    listLikelyDuplicates,
    exportLikelyDuplicates,
    exportUniversitySuggestions,
    dismissDuplicate,
    previewMerge,
    mergeCandidates,
  },
};
