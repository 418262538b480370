export const MESSAGE_KINDS = { contact: "Contact", partner: "Partner", help: "Help" } as const;

export const VISITOR_TYPES = {
  Student: "Student",
  Corporate: "Corporation",
  University: "University",
  Other: "Other",
} as const;

/** A help message comes from an account, which may have one of these roles as well. */
export const SENDER_TYPES = { ...VISITOR_TYPES, HR: "HR", Staff: "Staff" } as const;

export const HANDLING_STATES = { open: "Not handled", handled: "Handled" } as const;
