/** What a link says that was ended before it was used. */
export const LINK_ENDINGS = {
  password_set: "This link was canceled when the account's password was set or changed.",
  address_asked: "This link was canceled when a new address was asked for. Please use the latest mail.",
  address_changed: "This link was canceled when the address was changed. Please use the mail at the new one.",
  change_canceled: "This change of address was canceled from the account.",
  deactivated: "This link was canceled when its account was deactivated.",
  withdrawn: "This invitation was taken back.",
  renewed: "This invitation was replaced when its roles changed. Please use the latest mail.",
  merged: "This link was canceled when two records were joined. Please use the school's latest mail.",
} as const;
