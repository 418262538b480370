import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

/** What a link says that was ended before it was used. */
export const LINK_ENDINGS = worded({
  password_set: msg`This link was canceled when the account's password was set or changed.`,
  address_asked: msg`This link was canceled when a new address was asked for. Please use the latest mail.`,
  address_changed: msg`This link was canceled when the address was changed. Please use the mail at the new one.`,
  change_canceled: msg`This change of address was canceled from the account.`,
  deactivated: msg`This link was canceled when its account was deactivated.`,
  withdrawn: msg`This invitation was taken back.`,
  renewed: msg`This invitation was replaced when its roles changed. Please use the latest mail.`,
  merged: msg`This link was canceled when two records were joined. Please use the school's latest mail.`,
});
