import type { Feature } from "~/platform/server/feature";
import { exportAuditLog, listAuditActions, listAuditLog } from "./audit-log";
import { eraseCandidate } from "./erasure";
import { answerUnderHold, liftLegalHold, listLegalHolds, placeLegalHold } from "./legal-holds";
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
} from "./own-data";
import { requestPrivacyLink, sweepPrivacyVisits } from "./privacy-links";
import { carryOutErasure, declineErasure, listErasureRequests } from "./requests";
import { getRetention, listDuePeople, previewRetention, saveRetention } from "./retention";
import { expirePeopleJob, expirePersonJob, expireRowsJob, startRetention } from "./retention-jobs";
import { PRIVACY_RULES } from "./table-rules";

export const privacyFeature = {
  procedures: {
    school: { listAuditLog },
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
  },
  jobs: [expirePeopleJob, expirePersonJob, expireRowsJob],
  chores: [sweepPrivacyVisits, startRetention],
  answers: { isUnderHold: answerUnderHold },
  tables: PRIVACY_RULES,
} satisfies Feature;
