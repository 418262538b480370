import type { Permission } from "~/platform/permissions";

export const WEBHOOKS_PAGE = "/admin/webhooks";

/** Each with what it tells, and what somebody must be able to see to have it sent. */
export const WEBHOOK_EVENTS = {
  "application.submitted": ["An application is sent", "admissions.read"],
  "candidate.stage_changed": ["A person's stage changes", "people.read"],
  "enrollment.created": ["A seat is taken", "cohorts.read"],
  "enrollment.updated": ["A seat ends or is given back", "cohorts.read"],
  "attendance.recorded": ["Attendance is marked or corrected", "cohorts.read"],
  "payment.received": ["Money comes in", "payments.read"],
  "payment.returned": ["Money goes back", "payments.read"],
  "placement.created": ["A job is recorded", "hiring.read"],
  "placement.updated": ["A job changes or ends", "hiring.read"],
  "placement.deleted": ["A job is deleted", "hiring.read"],
} as const satisfies Record<string, [label: string, needs: Permission]>;

export type WebhookEvent = keyof typeof WEBHOOK_EVENTS;

export const DELIVERY_STATES = { waiting: "Waiting", delivered: "Delivered", failed: "Failed" } as const;

export const STOPS = {
  staff: "Turned off",
  gone: "Turned off, since it answered 410 Gone",
  left: "Paused, since whoever set it up has left",
  restored: "Paused, since the school was restored from a backup",
} as const;

export const LOG_DAYS = 30;
