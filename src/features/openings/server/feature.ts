import { eq, isNotNull } from "drizzle-orm";
import { anyRows } from "~/platform/server/database/any-rows";
import type { Feature } from "~/platform/server/feature";
import { applicantsAt, listApplicants, noteInvitation, turnDownApplicant } from "./applicants";
import { applyForJob, getBoardJob, listBoard, withdrawJobApplication } from "./board";
import { claimJob, confirmClaim, dismissClaim, listWaitingClaims, withdrawClaim } from "./claims";
import { closePostings, settlePostingJob, settlePostings } from "./closing";
import { followApplicants } from "./following";
import { addLead, deleteLead, getJobSearch, setLeadStep } from "./leads";
import { getJob, getJobPolicy, listJobs, setJobPolicy } from "./posting-lists";
import {
  approveJob,
  closeJob,
  editJob,
  editSchoolJob,
  followRequirement,
  holdOrphanedJobs,
  postJob,
  publishJob,
} from "./postings";
import { downloadShortlistResume, getShortlistPage } from "./shortlist-page";
import { endShortlist, listShortlistChoices, listShortlists, sendShortlist } from "./shortlists";
import { OPENING_RULES } from "./table-rules";
import { jobClaims, postings } from "./tables";

export const openingsFeature = {
  procedures: {
    openings: {
      ...{
        publishJob,
        postJob,
        editJob,
        editSchoolJob,
        approveJob,
        closeJob,
        listJobs,
        getJob,
        getJobPolicy,
        setJobPolicy,
      },
      ...{
        listBoard,
        getBoardJob,
        applyForJob,
        withdrawJobApplication,
        listApplicants,
        turnDownApplicant,
        noteInvitation,
      },
    },
    jobSearch: {
      getJobSearch,
      addLead,
      setLeadStep,
      deleteLead,
      listWaitingClaims,
      claimJob,
      confirmClaim,
      dismissClaim,
      withdrawClaim,
    },
    shortlists: {
      listShortlistChoices,
      sendShortlist,
      listShortlists,
      endShortlist,
      getShortlistPage,
      downloadShortlistResume,
    },
  },
  jobs: [settlePostingJob],
  chores: [settlePostings],
  on: {
    peopleChanged: followApplicants,
    accountLeaving: holdOrphanedJobs,
    requirementChanged: followRequirement,
    requirementDeleting: (scope, { requirementId }) => closePostings(scope, eq(postings.requirementId, requirementId)),
  },
  answers: {
    applicantsAt,
    holdsMoney: ({ db }) =>
      anyRows(db, [postings, isNotNull(postings.payFrom)], [jobClaims, isNotNull(jobClaims.yearlyPayCents)]),
  },
  parts: { jobs: ({ db }) => anyRows(db, postings) },
  tables: OPENING_RULES,
} satisfies Feature;
