import { eq } from "drizzle-orm";
import type { Feature } from "~/platform/server/feature";
import {
  downloadDocument,
  exportDocuments,
  listDocuments,
  recallDocument,
  returnDocument,
  sendDocument,
} from "./documents";
import { answerFollowUp, getFollowUp } from "./follow-up-replies";
import {
  followUpErrand,
  getFollowUpSetting,
  noteAnswer,
  saveFollowUpSetting,
  sendDueFollowUps,
  sendFollowUp,
} from "./follow-ups";
import { listHandovers } from "./handovers";
import { acceptOffer, declineOffer, endPlacement, reinstatePlacement, withdrawOffer } from "./hires";
import { addJob, correctJob, deleteJob, endJob, getEmployment, reinstateJob } from "./jobs";
import { sweepClosedOffers } from "./lapses";
import { hiresFor, offersTo } from "./offer-details";
import { exportOffers, getOfferOptions, listOffers, makeOffer } from "./offers";
import { holdsPay } from "./pay";
import { getPipelines } from "./pipeline";
import { PLACEMENT_RULES } from "./table-rules";
import { documents } from "./tables";

export const placementsFeature = {
  procedures: {
    employment: {
      getEmployment,
      addJob,
      correctJob,
      endJob,
      reinstateJob,
      deleteJob,
      getFollowUp,
      answerFollowUp,
      sendFollowUp,
      noteAnswer,
      getFollowUpSetting,
      saveFollowUpSetting,
    },
    placements: {
      listHandovers,
      getOfferOptions,
      makeOffer,
      listOffers,
      exportOffers,
      getPipelines,
      acceptOffer,
      declineOffer,
      withdrawOffer,
      endPlacement,
      reinstatePlacement,
      listDocuments,
      exportDocuments,
      downloadDocument,
      sendDocument,
      returnDocument,
      recallDocument,
    },
  },
  chores: [sendDueFollowUps, sweepClosedOffers],
  answers: {
    hasHiringDocuments: async ({ db }, { organizationId }) =>
      (await db.$count(documents, eq(documents.organizationId, organizationId))) > 0,
    offersTo,
    hiresFor,
    holdsMoney: holdsPay,
  },
  errands: { "/follow-up": followUpErrand },
  tables: PLACEMENT_RULES,
} satisfies Feature;
