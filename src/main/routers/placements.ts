import {
  downloadDocument,
  exportDocuments,
  listDocuments,
  recallDocument,
  returnDocument,
  sendDocument,
} from "~/features/placements/server/documents";
import { listHandovers } from "~/features/placements/server/handovers";
import {
  acceptOffer,
  declineOffer,
  endPlacement,
  reinstatePlacement,
  withdrawOffer,
} from "~/features/placements/server/hires";
import { exportOffers, getOfferOptions, listOffers, makeOffer } from "~/features/placements/server/offers";
import { getPipelines } from "~/features/placements/server/pipeline";

export const placementsRouter = {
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
};
