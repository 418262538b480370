import type { Permission } from "~/platform/permissions";
export const BULK_ACTIONS = {
  owner: "Choose their owner",
  available: "Make available to employers",
  unavailable: "Take off the employers' list",
  seat: "Give a seat in a cohort",
  university: "Link to a university",
  invite: "Send the student invitation",
  erase: "Delete",
} as const;

export type BulkAction = keyof typeof BULK_ACTIONS;

/** In the candidate list's address: the cohort that the admin came to fill. */
export const SEATING = "seatIn";

export const BULK_NEEDS: Record<BulkAction, Permission> = {
  owner: "people.edit",
  available: "hiring.manage",
  unavailable: "hiring.manage",
  seat: "admissions.decide",
  university: "people.edit",
  invite: "people.edit",
  erase: "privacy.manage",
};

/** In a record's address: the list's side panel is asking. */
export const PEEK = "beside";
