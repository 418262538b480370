import { eq, inArray, isNotNull, isNull, sql } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import { assessments } from "~/features/assessments/server/tables";
import { hasPrivateAssessment } from "~/features/assessments/server/versions";
import { candidates } from "~/features/candidates/server/tables";
import { firstSteps } from "~/features/reports/first-steps";
import { cohorts, programmes } from "~/features/school/server/tables";
import { legalTexts } from "~/features/site/server/tables";
import { DONE, done } from "~/platform/fields";
import { DEFAULT_BRAND_COLOR } from "~/platform/palette";
import { uses } from "~/platform/parts";
import { STAFF } from "~/platform/roles";
import { someRow } from "~/platform/server/database/any-rows";
import { onlyRow } from "~/platform/server/database/connection";
import { deliversMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { installation, settings } from "~/platform/server/tables";

export const getFirstSteps = procedure({
  access: ["school.manage", "privacy.manage"],
  route: "GET /first-steps",
  summary: "Which steps of setting up the school are done",
})
  .output(firstSteps)
  .handler(async ({ context: { db, services } }) => {
    const stored = await db
      .select({
        pages: someRow(settings, inArray(settings.name, ["hiddenPages", "pagePublished"])),
        assessed: someRow(assessments),
        privacy: someRow(legalTexts, eq(legalTexts.kind, "privacy")),
        terms: someRow(legalTexts, eq(legalTexts.kind, "terms")),
        cohort: someRow(cohorts),
        open: someRow(programmes, eq(programmes.applicationsOpen, true)),
        staff: sql<boolean>`${db.$count(users, inArray(users.role, STAFF))} > 1`,
        people: someRow(candidates, isNull(candidates.erasedAt)),
        partner: someRow(organizations, isNotNull(organizations.approvedAt)),
      })
      .from(installation);
    const chosen = await readSettings(db);
    const { logoImageId, brandColor, programmeSaved, partsChosen, firstStepsDismissed } = chosen;
    const { assessed, ...taken } = onlyRow(stored);
    const steps = {
      ...taken,
      brand: logoImageId !== "" || brandColor !== DEFAULT_BRAND_COLOR,
      programme: programmeSaved,
      parts: partsChosen,
      paying: !uses(chosen, "payments") || Boolean(services.config.stripe || chosen.paymentInstructions),
      assessment: !assessed || (await hasPrivateAssessment(db)),
      mail: deliversMail(services),
    };
    return { shown: !services.demo && !firstStepsDismissed && Object.values(steps).includes(false), done: steps };
  });

export const dismissFirstSteps = procedure({
  access: ["school.manage"],
  route: "POST /first-steps/dismissal",
  summary: "Take the set-up checklist off every admin's dashboard",
  audit: "settings.changed",
})
  .output(done)
  .handler(({ context }) => saveSettings(context.db, { firstStepsDismissed: true }).then(() => DONE));
