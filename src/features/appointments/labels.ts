export const APPOINTMENTS_PAGE = "/admin/admissions/interviews";

/** @english */
export const APPOINTMENT_STATES = {
  booked: "Booked",
  attended: "Came",
  no_show: "Did not come",
  canceled: "Canceled",
} as const;

/** By the numbers that a date gives them. @english */
export const DAYS_OF_THE_WEEK = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

/** A place is an address, or a link to a call. */
export const linkIn = (place: string | null): string | null =>
  place && /^https:\/\/\S+$/.test(place) && URL.canParse(place) ? place : null;
