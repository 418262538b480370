import { holdPolicy } from "~/features/interviews/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { changeInterview } from "./changes";
import { windowFrom } from "./inquiries";
import { mailApproval, mailInquiry } from "./mail";
import { lockForOffer } from "./rescheduling";

export const approveInquiry = procedure({
  access: ["hiring.manage"],
  route: "POST /interviews/{id}/approval",
  summary:
    "Pass a held inquiry on to the candidate; its days on offer start from now, or from a next round's later day",
  audit: "inquiry.approved",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const details = await lockForOffer(context, input.id);
    context.about({ candidateId: details.candidateId, targetId: details.id });
    if (details.endedAt) throw conflict("This inquiry has been canceled.");
    if (!details.withheld) return DONE;
    // A next round keeps the day that was chosen for it, while that still leaves enough notice.
    const from = new Date(Math.max(+details.offeredAt, +context.now));
    const approved = await changeInterview(context, details.id, { withheld: false, ...windowFrom(from, details) });
    await mailInquiry(context, approved);
    await mailApproval(context, approved);
    return DONE;
  });

export const getHoldPolicy = procedure({
  access: ["hiring.read"],
  route: "GET /inquiry-policy",
  summary: "Whether inquiries wait for an admin's approval",
})
  .output(holdPolicy)
  .handler(async ({ context }) => ({ hold: (await readSettings(context.db)).holdInquiries }));

export const setHoldPolicy = procedure({
  access: ["school.manage"],
  route: "PUT /inquiry-policy",
  summary: "Hold new inquiries for an admin's approval, or stop doing so",
  audit: "settings.changed",
})
  .input(holdPolicy)
  .output(done)
  .handler(async ({ input, context }) => {
    await saveSettings(context.db, { holdInquiries: input.hold });
    return DONE;
  });
