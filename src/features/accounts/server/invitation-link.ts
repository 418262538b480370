import { signInLink } from "~/features/accounts/paths";
import type { SentInvitation } from "~/features/accounts/views";
import { DAY_MS } from "~/platform/durations";
import type { Scope } from "~/platform/server/context";
import type { LinkKind } from "~/platform/server/links";

export const INVITATION_DAYS = 14;

export const INVITATION_LINK: LinkKind = { path: "/invitation", validMs: INVITATION_DAYS * DAY_MS };

/** Whoever has the link can take the address, and a student's own answers with it. So only the mail has it. */
export function mailedOnly({ services }: Scope, { id, email }: Record<"id" | "email", string>): SentInvitation {
  return { userId: id, email, url: signInLink(services.config.publicUrl), mailedOnly: true };
}
