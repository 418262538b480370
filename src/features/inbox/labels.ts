import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const MESSAGE_KINDS = { contact: "Contact", partner: "Partner", help: "Help" } as const;

const VISITORS = {
  Student: msg`Student`,
  Corporate: msg`Corporation`,
  University: msg`University`,
  Other: msg`Other`,
};

export const VISITOR_TYPES = worded({ ...VISITORS });

/** A help message comes from an account, which may have one of these roles as well. */
export const SENDER_TYPES = worded({ ...VISITORS, HR: "HR", Staff: "Staff" });

export const HANDLING_STATES = { open: "Not handled", handled: "Handled" } as const;
