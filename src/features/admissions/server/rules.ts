import { eq } from "drizzle-orm";
import { admissionRules, admissionRulesEdit, openingInput } from "~/features/admissions/queue-schemas";
import { findProgramme, setApplicationsOpen } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { DONE, done } from "~/platform/fields";
import { editSettings } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { usualMails } from "./decision-mail";
import { admissionPlans } from "./tables";

export const getAdmissionRules = procedure({
  access: ["admissions.read"],
  route: "GET /settings/admissions",
  summary: "Read the rules for seats and second tries, and the usual mail for each decision",
})
  .output(admissionRules)
  .handler(async ({ context }) => {
    const planned = await context.db
      .select()
      .from(admissionPlans)
      .innerJoin(programmes, eq(programmes.id, admissionPlans.programmeId));
    const days = planned.flatMap(({ programmes: { code }, admission_plans: { plan } }) =>
      plan.offerDays ? [[code, plan.offerDays]] : [],
    );
    return {
      ...(await readSettings(context.db)),
      mails: await usualMails(context),
      offerDays: Object.fromEntries(days),
    };
  });

export const setAdmissionRules = procedure({
  access: ["admissions.setup"],
  route: "PUT /settings/admissions",
  summary: "Set what applicants are promised, whether seats are given automatically, and the wait before a second try",
  audit: "admission_rules.set",
})
  .input(admissionRulesEdit)
  .output(done)
  .handler(({ input, context }) =>
    editSettings(context, Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined))),
  );

export const setOpening = procedure({
  access: ["admissions.setup"],
  route: "PUT /programmes/{course}/applications",
  summary: "Open or close a program's applications",
  audit: "applications.opening_set",
})
  .input(openingInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id, archived } = await findProgramme(context, input.course);
    context.about({ targetId: id });
    if (input.open && archived) throw conflict("This program is archived. Bring it back under Programs first.");
    await setApplicationsOpen(context, id, input.open);
    return DONE;
  });
