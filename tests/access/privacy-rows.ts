import { addRecord } from "~tests/support/records";
import { admin, adminOnly, anyone, fresh, type Row, school } from "./cast";

async function newLink() {
  const email = fresh();
  const id = await addRecord(admin, email);
  await school.visitor().ok("POST", "privacy-links", { email });
  return { id, email, token: await school.token(email, "your-data") };
}

async function newRequest() {
  const { email, token } = await newLink();
  await school.visitor().ok("PUT", `privacy-links/${token}/erasure-request`, {});
  return { ...(await admin.ok("GET", `erasure-requests?q=${email}`)).items[0], reason: "The law requires it" };
}

const { id, token } = await newLink();
const byLink = anyone(() => ({ token, audience: "employers" }));
const students: Row = { allowed: ["student", "otherStudent"] };
const hold = adminOnly(() => ({ id, reason: "A dispute" }));
const waiting = await newRequest();
// Only the admin's call uses a request up.
const request = adminOnly((caller) => (caller === "admin" ? newRequest() : waiting));

export const PRIVACY_ROWS: Record<string, Row> = {
  "ownData.requestPrivacyLink": anyone(() => ({ email: fresh() })),
  "ownData.getOwnPrivacy": students,
  "ownData.downloadOwnData": students,
  "ownData.requestOwnErasure": students,
  "ownData.withdrawOwnErasure": students,
  "ownData.getPrivacyByLink": byLink,
  "ownData.downloadDataByLink": byLink,
  "ownData.requestErasureByLink": byLink,
  "ownData.withdrawErasureByLink": byLink,
  "ownData.setConsentByLink": byLink,
  "ownData.downloadCandidateData": adminOnly(() => ({ id })),
  "privacy.listErasureRequests": adminOnly(),
  "privacy.carryOutErasure": request,
  "privacy.declineErasure": request,
  "privacy.listLegalHolds": adminOnly(),
  "privacy.placeLegalHold": hold,
  "privacy.liftLegalHold": hold,
  "privacy.exportAuditLog": adminOnly(),
  "privacy.listAuditActions": adminOnly(),
  "retention.getRetention": adminOnly(),
  "retention.previewRetention": adminOnly(() => ({ applicants: 12 })),
  "retention.listDuePeople": adminOnly(() => ({ kind: "students", months: 12 })),
  "retention.saveRetention": adminOnly(),
};
