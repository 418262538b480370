import { US_STATES } from "./us-states";

/** A town has all of these, a state no coordinates, and a country no state either. */
export interface KnownPlace {
  known: true;
  /** Such as "Columbus, Ohio, United States". */
  name: string;
  country: string;
  state?: string;
  /** Latitude and longitude. */
  at?: [number, number];
  /** Somewhere in this state or country, under a name that was not recognized. */
  vague?: true;
}

/** What somebody's words for a place were taken to mean when they were entered. */
export type Place = KnownPlace | { known: false };

export const nameOfPlace = (place: Place | null): string | null => (place?.known ? place.name : null);

/** As far as people commute. */
export const LOCAL_MILES = 40;

const EARTH_RADIUS_MILES = 3959;

export function milesBetween(from: [number, number], to: [number, number]): number {
  const [fromLat = 0, fromLon = 0, toLat = 0, toLon = 0] = [...from, ...to].map((degrees) => (degrees * Math.PI) / 180);
  const chord =
    Math.sin((toLat - fromLat) / 2) ** 2 + Math.cos(fromLat) * Math.cos(toLat) * Math.sin((toLon - fromLon) / 2) ** 2;
  return 2 * EARTH_RADIUS_MILES * Math.asin(Math.sqrt(chord));
}

const regionOf = ({ country, state }: KnownPlace): string | undefined =>
  country === "US" ? US_STATES.find(({ code }) => code === state)?.region : undefined;

/** The smallest area that somebody would have to move within. */
export type Distance = "here" | "state" | "region" | "country" | "abroad" | "unknown";

export function distanceBetween(home: Place | null, job: Place | null): Distance {
  if (!home?.known || !job?.known) return "unknown";
  if (home.country !== job.country) return "abroad";
  if (!job.state) return job.vague ? "unknown" : "here";
  if (!home.state) return "unknown";
  if (home.at && job.at && milesBetween(home.at, job.at) <= LOCAL_MILES) return "here";
  if (home.state === job.state) return job.vague ? "unknown" : !job.at ? "here" : home.at ? "state" : "unknown";
  return regionOf(home) && regionOf(home) === regionOf(job) ? "region" : "country";
}
