import { exportAuditLog, listAuditActions } from "~/features/privacy/server/audit-log";
import { eraseCandidate } from "~/features/privacy/server/erasure";
import { liftLegalHold, listLegalHolds, placeLegalHold } from "~/features/privacy/server/legal-holds";
import {
  downloadCandidateData,
  downloadDataByLink,
  downloadOwnData,
  getOwnPrivacy,
  getPrivacyByLink,
  requestErasureByLink,
  requestOwnErasure,
  setConsentByLink,
  withdrawErasureByLink,
  withdrawOwnErasure,
} from "~/features/privacy/server/own-data";
import { requestPrivacyLink } from "~/features/privacy/server/privacy-links";
import { carryOutErasure, declineErasure, listErasureRequests } from "~/features/privacy/server/requests";
import { getRetention, listDuePeople, previewRetention, saveRetention } from "~/features/privacy/server/retention";

export const privacyRouter = {
  ownData: {
    requestPrivacyLink,
    getOwnPrivacy,
    getPrivacyByLink,
    downloadOwnData,
    downloadDataByLink,
    downloadCandidateData,
    requestOwnErasure,
    requestErasureByLink,
    withdrawOwnErasure,
    withdrawErasureByLink,
    setConsentByLink,
  },
  privacy: {
    eraseCandidate,
    listErasureRequests,
    carryOutErasure,
    declineErasure,
    listLegalHolds,
    placeLegalHold,
    liftLegalHold,
    exportAuditLog,
    listAuditActions,
  },
  retention: { getRetention, previewRetention, listDuePeople, saveRetention },
};
