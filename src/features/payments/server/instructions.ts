import { instructionsEdit, paymentInstructions } from "~/features/payments/schemas";
import { DONE, done } from "~/platform/fields";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";

export const getPaymentInstructions = procedure({
  access: ["payments.read"],
  route: "GET /payment-instructions",
  summary: "Read how buyers are told to pay without a card",
})
  .output(paymentInstructions)
  .handler(async ({ context }) => ({ instructions: (await readSettings(context.db)).paymentInstructions }));

export const setPaymentInstructions = procedure({
  access: ["payments.setup"],
  route: "PUT /payment-instructions",
  summary: "Say how to pay without a card, such as by bank transfer; whoever has a purchase link reads it",
  audit: "payment_instructions.changed",
})
  .input(instructionsEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "settings");
    const { instructions } = mergeEdit(input, { instructions: (await readSettings(context.db)).paymentInstructions });
    await saveSettings(context.db, { paymentInstructions: instructions });
    return DONE;
  });
