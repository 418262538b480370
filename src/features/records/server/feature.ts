import type { Feature } from "~/platform/server/feature";
import { actOnCandidates } from "./bulk";
import { dismissDuplicate, exportLikelyDuplicates, listLikelyDuplicates } from "./duplicates";
import { addCandidate, downloadRecordFile, editCandidate, getEditableRecord } from "./editing";
import { mergeCandidates, previewMerge } from "./merge/merge";
import { RECORD_RULES } from "./table-rules";
import { exportUniversitySuggestions, listUniversitySuggestions } from "./universities";

export const recordsFeature = {
  procedures: {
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
  },
  tables: RECORD_RULES,
} satisfies Feature;
