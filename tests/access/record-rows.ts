import { addRecord, openEdit } from "~tests/support/records";
import { admin, adminOnly, fresh, type Row, STUDENT, school } from "./cast";

const { id, resume_file_id: fileId } = await school.recordOf(STUDENT);
const someone = () => addRecord(admin, fresh());
const pair = async () => ({ id: await someone(), otherId: await someone() });

export const RECORD_ROWS: Record<string, Row> = {
  "records.addCandidate": adminOnly(() => ({ first: "A", last: "B", email: fresh(), course: "Cyber" })),
  "records.getEditableRecord": adminOnly(() => ({ id })),
  "records.editCandidate": adminOnly(() => openEdit(admin, id)),
  "records.downloadRecordFile": adminOnly(() => ({ id, fileId })),
  "records.actOnCandidates": adminOnly(() => ({ action: "available", ids: [id] })),
  "records.listUniversitySuggestions": adminOnly(),
  "records.listLikelyDuplicates": adminOnly(),
  "records.exportLikelyDuplicates": adminOnly(),
  "records.exportUniversitySuggestions": adminOnly(),
  "records.dismissDuplicate": adminOnly(pair),
  "records.previewMerge": adminOnly(pair),
  "records.mergeCandidates": adminOnly(async () => {
    const both = await pair();
    return { ...both, version: (await admin.ok("GET", `candidates/${both.id}/merges/${both.otherId}`)).version };
  }),
};
