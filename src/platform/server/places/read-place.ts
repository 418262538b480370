import type { KnownPlace, Place } from "~/platform/places";
import { gazetteer, placeKey, type State, type Town } from "./gazetteer";

/** What people write around a place, such as "Hybrid remote in" or "Greater … Area". It says nothing of where. */
const AROUND =
  /\b((no|not|non|fully|partly)[ -])?(remote|hybrid|on[ -]?site|in[ -](person|office))( only| work)?( (in|near|from|at|or)\b)?|^(based in|in|near(?! me)) |\b(greater|downtown|metro(politan)?|area)\b/gi;

/** A town in the school's own country counts as if it were so many times as large. */
const HOME_WEIGHT = 20;

/** Of several towns of one name, the largest is meant if it is so many times the next. */
const CLEAR_LEAD = 3;

const LONGEST_NAME_WORDS = 5;

function placeOf({ name, country, state, at }: Partial<Town> & { country: string }): KnownPlace {
  const where = { country, ...(state && { state }) };
  return {
    known: true,
    name: gazetteer().nameOf({ ...where, ...(at && name && { name }) }),
    ...where,
    ...(at && { at }),
  };
}

function likeliest(towns: Town[], home: string): Town | undefined {
  const weight = ({ population, country }: Town): number => (population + 1) * (country === home ? HOME_WEIGHT : 1);
  const [first, ...others] = towns.toSorted((a, b) => weight(b) - weight(a));
  const rival = others.find(({ country, state }) => country !== first?.country || state !== first.state);
  return first && (!rival || weight(first) >= CLEAR_LEAD * weight(rival)) ? first : undefined;
}

/** Every way to take a name off the end, the longest first, and then taking none. */
function endings(words: string[]): [rest: string[], key: string][] {
  const lengths = Array.from({ length: Math.min(words.length, LONGEST_NAME_WORDS) }, (_, index) => index + 1).reverse();
  return [
    ...lengths.map((length): [string[], string] => [words.slice(0, -length), words.slice(-length).join(" ")]),
    [words, ""],
  ];
}

interface Reading {
  town: string[];
  states: State[] | undefined;
  country: string | undefined;
}

/** The state and country come last, so Kansas City can be in Missouri. */
function readings(words: string[]): Reading[] {
  const { country: countryOf, states: statesOf } = gazetteer();
  return endings(words).flatMap(([inCountry, countryKey]) => {
    const country = countryOf(countryKey);
    if (countryKey && !country) return [];
    return endings(inCountry).flatMap(([town, stateKey]) => {
      const states = statesOf(stateKey).filter((state) => !country || state.country === country);
      return stateKey && states.length === 0 ? [] : { town, states: stateKey ? states : undefined, country };
    });
  });
}

function townsOf({ town, states, country }: Reading): Town[] {
  return gazetteer()
    .towns(town.join(" "))
    .filter((found) => !country || found.country === country)
    .filter(
      (found) => !states || states.some((state) => state.country === found.country && state.state === found.state),
    );
}

/** A state of the school's own country comes before a country, and that before a town: Georgia, Mexico, Washington. */
function areaOf(words: string[], home: string): KnownPlace | undefined {
  // By itself, New York is the city.
  if (words.join(" ") === "new york") return undefined;
  const asState = words.length > 1 && words.at(-1) === "state" ? words.slice(0, -1) : words;
  const whole = readings(asState).filter(({ town }) => town.length === 0);
  const named = whole.flatMap(({ states = [], country }) =>
    states.filter((state) => country || state.country === home),
  );
  const [isLongName, isCode] = [words.length > 1, words.join("").length <= 2];
  const towns = readings(words).flatMap((reading) => (reading.town.length > 0 ? townsOf(reading) : []));
  // "LA" and "Washington DC" are towns, and so is "Berlin, Germany".
  if (towns.some(({ population, country }) => population > 500_000 && (isCode || (isLongName && country !== "US"))))
    return undefined;
  const country = whole.find(({ states }) => !states)?.country;
  if (named[0]) return placeOf(named[0]);
  return country && (!isCode || ["US", "GB"].includes(country)) ? placeOf({ country }) : undefined;
}

function townIn(words: string[], home: string): KnownPlace | undefined {
  const town = likeliest(readings(words).flatMap(townsOf), home);
  return town && placeOf(town);
}

/** Many words, such as None and Home, are also some village's name. One counts only with its state or country. */
function isOnlyAVillage(words: string[], home: string): boolean {
  const named = readings(words).flatMap((reading) =>
    townsOf(reading).map((town) => ({ ...town, bare: !reading.states && !reading.country })),
  );
  return named.every(({ bare, population, country }) => bare && population < (country === home ? 10_000 : 50_000));
}

/** A village that the gazetteer lacks is still somewhere in its state. */
function stateAtEnd(words: string[], home: string): KnownPlace | undefined {
  const states = readings(words).flatMap(({ states = [] }) => states);
  const state = states.find(({ country }) => country === home) ?? (states.length === 1 ? states[0] : undefined);
  return state && placeOf(state);
}

const wordsOf = (text: string): string[] => placeKey(text).split(" ").filter(Boolean);

/** `home` is the school's country. Of a street address, or a quarter and its town, the end is read. */
export function readPlace(text: string, home: string): Place {
  const bracketed = [...text.matchAll(/\((.*?)\)/g)].map(([, inside = ""]) => inside);
  const said = [text.replace(/\(.*?\)/g, " "), ...bracketed].map((part) =>
    part.replace(AROUND, " ").replace(/\S*\d\S*/g, " "),
  );
  const parts = (said.find((part) => placeKey(part)) ?? "")
    .split(/[,|·]| [-–] /)
    .filter(placeKey)
    .slice(-5);
  const tails = parts.map((_, index) => wordsOf(parts.slice(index).join(" ")));
  const [whole = []] = tails;
  if (whole.length === 0) return { known: false };
  const isQualified = parts.length > 1;
  const exact = isQualified
    ? (townIn(whole, home) ?? areaOf(whole, home))
    : (areaOf(whole, home) ?? townIn(whole, home));
  const byTail = (): KnownPlace | undefined =>
    tails
      .slice(1)
      .reduce<KnownPlace | undefined>((found, tail) => found ?? areaOf(tail, home) ?? townIn(tail, home), undefined);
  const foreignState = (): KnownPlace | undefined =>
    readings(whole).some(({ town }) => town.length === 0) || /[ ,][A-Z]{2}\W*$/.test(parts.join())
      ? stateAtEnd(whole, home)
      : undefined;
  const isVillage = exact?.at && !isQualified && isOnlyAVillage(whole, home);
  if (isVillage || parts.some((part) => /\S or \S/.test(part))) return { known: false };
  if (exact) return exact;
  const around = byTail() ?? foreignState();
  if (!around) return { known: false };
  return around.at || readings(whole).some(({ town }) => town.length === 0) ? around : { ...around, vague: true };
}
