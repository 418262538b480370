import { os } from "@orpc/server";
import { getIdleState, getSession, reportActivity, signIn, signOut } from "~/features/accounts/server/sessions";
import type { RequestScope } from "~/platform/server/context";
import { accountsRouter } from "./routers/accounts";
import { admissionsRouter } from "./routers/admissions";
import { apiKeysRouter } from "./routers/api-keys";
import { calendarsRouter } from "./routers/calendars";
import { candidatesRouter } from "./routers/candidates";
import { doctorRouter } from "./routers/doctor";
import { interviewsRouter } from "./routers/interviews";
import { moodleRouter } from "./routers/moodle";
import { outcomesRouter } from "./routers/outcomes";
import { paymentsRouter } from "./routers/payments";
import { placementsRouter } from "./routers/placements";
import { privacyRouter } from "./routers/privacy";
import { profileRouter } from "./routers/profile";
import { recordsRouter } from "./routers/records";
import { reportsRouter } from "./routers/reports";
import { roomRouter } from "./routers/room";
import { searchRouter } from "./routers/search";
import { siteRouter } from "./routers/site";
import { talentRouter } from "./routers/talent";
import { trainingRouter } from "./routers/training";

const base = os.$context<RequestScope>();

/** Every use case. Pages call it in process; over HTTP it is the OpenAPI API. */
export const apiRouter = {
  ...base.prefix("/api/auth").router({ auth: { signIn, signOut, getSession, getIdleState, reportActivity } }),
  ...base.prefix("/api/v1").router({
    ...accountsRouter,
    ...apiKeysRouter,
    ...siteRouter,
    ...candidatesRouter,
    ...recordsRouter,
    ...privacyRouter,
    ...profileRouter,
    ...trainingRouter,
    ...moodleRouter,
    ...doctorRouter,
    ...searchRouter,
    ...admissionsRouter,
    ...interviewsRouter,
    ...roomRouter,
    ...calendarsRouter,
    ...talentRouter,
    ...paymentsRouter,
    ...placementsRouter,
    ...outcomesRouter,
    ...reportsRouter,
  }),
};
