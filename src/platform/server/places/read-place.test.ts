import { expect, test } from "vitest";
import { distanceBetween, nameOfPlace } from "~/platform/places";
import { STATE_SUGGESTIONS, US_STATES } from "~/platform/us-states";
import { readPlace } from "./read-place";
import { countryOfZone } from "./zone-country";

const inUs = (name: string) => `${name}, United States`;

test.each([
  ["Columbus OH 43004, USA", inUs("Columbus, Ohio")],
  ["Columbus", inUs("Columbus, Ohio")],
  ["Columbus, OH (hybrid)", inUs("Columbus, Ohio")],
  ["12 Elm St, Columbus, Georgia", inUs("Columbus, Georgia")],
  ["Hybrid remote in Austin, TX", inUs("Austin, Texas")],
  ["Denver, CO (no remote)", inUs("Denver, Colorado")],
  ["Greater Boston Area", inUs("Boston, Massachusetts")],
  ["New York, NY", inUs("New York City, New York")],
  ["NYC", inUs("New York City, New York")],
  ["LA", inUs("Los Angeles, California")],
  ["Saint Louis", inUs("St. Louis, Missouri")],
  ["Bronx, NY", inUs("The Bronx, New York")],
  ["Kansas City, Missouri", inUs("Kansas City, Missouri")],
  ["Charleston, West Virginia", inUs("Charleston, West Virginia")],
  ["Washington, D.C.", inUs("Washington, D.C., District of Columbia")],
  ["Washington DC", inUs("Washington, D.C., District of Columbia")],
  ["San Juan, PR", inUs("San Juan, Puerto Rico")],
  ["Nowhereville, OH", inUs("Ohio")],
  ["Nowhereville OH", inUs("Ohio")],
  ["New York, USA", inUs("New York City, New York")],
  ["Remote (US)", "United States"],
  ["Toronto", "Toronto, Ontario, Canada"],
  ["London, ON", "London, Ontario, Canada"],
  ["London, UK", "London, England, United Kingdom"],
  ["Paris", "Paris, Île-de-France, France"],
  ["Paris, TX", inUs("Paris, Texas")],
  ["Bogota, Colombia", expect.stringMatching(/^Bogotá, .*Colombia$/)],
  ["Mexico", "Mexico"],
  ["New York", inUs("New York City, New York")],
  ["Washington State", inUs("Washington")],
  ["Home, WA", inUs("Home, Washington")],
  ["Home", null],
  ["None", null],
  ["Austin, TX or Denver, CO", null],
  ["Portland, OR", inUs("Portland, Oregon")],
  ["Springfield", null],
  ["Head office", null],
  ["Near me", null],
  ["Remote", null],
  ["constructor", null],
])("%s is %s", (text, name) => {
  expect(nameOfPlace(readPlace(text, "US"))).toEqual(name);
});

test("every suggested state and territory is itself", () => {
  expect(STATE_SUGGESTIONS.map((name) => nameOfPlace(readPlace(name, "US")))).toEqual(
    US_STATES.map(({ name }) => inUs(name)),
  );
});

test("the school's own country settles a name that several have", () => {
  const homes = ["America/New_York", "Europe/London", "UTC"].map(countryOfZone);
  expect(homes.map((home) => readPlace("Birmingham", home).country)).toEqual(["US", "GB", "US"]);
  expect(["Asia/Calcutta", "Asia/Kolkata", "Europe/Kiev", "America/Jamaica"].map(countryOfZone)).toEqual([
    "IN",
    "IN",
    "UA",
    "JM",
  ]);
});

test.each([
  ["Brooklyn", "NYC", "here"],
  ["Newark, NJ", "New York, NY", "here"],
  ["Dayton, Ohio", "Ohio", "here"],
  ["Dayton, Ohio", "Columbus", "state"],
  ["Ohio", "Columbus", "unknown"],
  ["Kansas City, Missouri", "Kansas", "region"],
  ["Washington, D.C.", "Washington", "country"],
  ["Windsor, Ontario", "Detroit", "abroad"],
  ["Head office", "Head office", "unknown"],
  ["Buffalo, NY", "Long Island, NY", "unknown"],
  ["Seattle", "Austn, USA", "unknown"],
  ["Seattle", "Austn, TX", "country"],
])("from %s to %s is: %s", (home, job, distance) => {
  expect(distanceBetween(readPlace(home, "US"), readPlace(job, "US"))).toBe(distance);
});
