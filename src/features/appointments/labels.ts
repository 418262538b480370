export const APPOINTMENTS_PAGE = "/admin/admissions/interviews";

/** @english */
export const APPOINTMENT_STATES = {
  booked: "Booked",
  attended: "Came",
  no_show: "Did not come",
  canceled: "Canceled",
} as const;

/** A place is an address, or a link to a call. */
export const linkIn = (place: string | null): string | null =>
  place && /^https:\/\/\S+$/.test(place) && URL.canParse(place) ? place : null;

export const PURPOSES = ["admission", "coaching"] as const;

export type Purpose = (typeof PURPOSES)[number];

/** What it takes to be booked for each. */
export const HOST_NEEDS = { admission: "admissions.review", coaching: "notes.coaching" } as const;

export const coachingPath = (id: string): string => `/coaching/${id}`;

/** @english */
export const MEETING_NAMES = { admission: "Admission interview", coaching: "Coaching" } as const;
