import { anyRows } from "~/platform/server/database/any-rows";
import type { Feature } from "~/platform/server/feature";
import { importAnswers, importAnswersWithProgress } from "./answer-import";
import { answerWorkQuestion, getWorkQuestion, workErrand } from "./answering";
import {
  askAboutGaps,
  askAboutWorkJob,
  forgetQuarterWithoutWork,
  getWorkGaps,
  noteQuarterWithoutWork,
  repeatWorkQuestions,
  WORK_LINK,
} from "./asking";
import { importCharges, importChargesWithProgress } from "./charge-import";
import { chargeToGrant, listChargeables, takeOffGrant } from "./charges";
import { confirmJob, getJobToConfirm } from "./employers";
import { deleteFunder, deleteGrant, listFunders, saveFunder, saveGrant, setFunderLink } from "./grants";
import {
  excludeParticipant,
  exportParticipantFile,
  exportParticipants,
  includeParticipant,
  isLeftInPeace,
  listParticipants,
} from "./people";
import { acceptProof, declineProof, downloadStub, listProofs, tendProofs } from "./proofs";
import { exportFunderReport, getFunderReport } from "./report";
import {
  downloadSentReport,
  downloadSharedReport,
  getFunderPage,
  getSentReport,
  listSentReports,
  sendFunderReport,
  withdrawSentReport,
} from "./sending";
import { FUNDER_RULES } from "./table-rules";
import { funders, sentReports } from "./tables";

export const fundersFeature = {
  procedures: {
    funders: {
      ...{ listFunders, saveFunder, deleteFunder, setFunderLink, saveGrant, deleteGrant },
      ...{ listChargeables, chargeToGrant, takeOffGrant, importCharges, importChargesWithProgress },
    },
    funderReport: {
      ...{ getFunderReport, exportFunderReport, listParticipants, exportParticipants, exportParticipantFile },
      ...{ excludeParticipant, includeParticipant, importAnswers, importAnswersWithProgress },
      ...{ sendFunderReport, listSentReports, getSentReport, withdrawSentReport, downloadSentReport },
      ...{ getFunderPage, downloadSharedReport },
    },
    gaps: {
      ...{
        askAboutGaps,
        getWorkGaps,
        noteQuarterWithoutWork,
        forgetQuarterWithoutWork,
        getWorkQuestion,
        answerWorkQuestion,
      },
      ...{ getJobToConfirm, confirmJob, listProofs, acceptProof, declineProof, downloadStub },
    },
  },
  jobs: [askAboutWorkJob],
  chores: [repeatWorkQuestions, tendProofs],
  answers: { isLeftInPeace },
  errands: { [WORK_LINK.path]: workErrand },
  parts: { funders: ({ db }) => anyRows(db, funders, sentReports) },
  tables: FUNDER_RULES,
} satisfies Feature;
