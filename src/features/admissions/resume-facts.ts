import type { Choice } from "~/platform/choices";
// What a resume's text says for sure. Anything that could be read in two ways is left for the person to type.

export interface ResumeFacts {
  phone: string | undefined;
  links: string[];
  education: Record<"institution" | "degreeLevel" | "degree" | "start" | "end", string>[];
  experience: Record<"title" | "company" | "start" | "end", string>[];
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const DATE = String.raw`(?:\b(${MONTHS.join("|")})[a-z]*\.?,? |\b(\d\d?)/)?\b((?:19|20)\d\d)\b`;

const PERIOD = new RegExp(`${DATE} ?(?:[-–—]|to) ?(?:${DATE}|present|current|now)`, "i");

const HEADINGS = {
  education: /^(education|academic background)( (and|&) \w+)?:?$/i,
  experience: /^((work|professional|relevant) )?(experience|employment( history)?|work history):?$/i,
  other:
    /^((technical|key|other) )?(skills|projects|certifi\w+|licenses|summary|profile|objective|references|languages|interests|awards|activities|publications|volunteer\w*( \w+)?)( (and|&) \w+)?:?$/i,
};

const SCHOOL = /\b(university|college|institute|academy|polytechnic|school)\b/i;

const JOB_TITLE =
  /\b(engineer|developer|analyst|manager|assistant|associate|specialist|technician|intern|designer|cashier|clerk|server|driver|teacher|tutor|nurse|supervisor|coordinator|representative|consultant|administrator|barista|cook|baker|agent|officer|operator|director|receptionist|worker)\b/i;

/** Each with the words by which a school's own level is known as the same. */
const DEGREES: [written: RegExp, level: RegExp][] = [
  [/^(bachelor('?s)?( degree)?( of (arts|science))?|B\.?[AS]c?\.?)(?=[ ,]|$)/i, /^bachelor/i],
  [/^(master('?s)?( degree)?( of (arts|science))?|M\.?[AS]c?\.?)(?=[ ,]|$)/i, /^master/i],
  [/^(associate('?s)?( degree)?( of (applied )?(arts|science))?|A\.?A?\.?[AS]\.?)(?=[ ,]|$)/i, /^associate/i],
  [/^(ph\.? ?d\.?|doctor of philosophy)(?=[ ,]|$)/i, /^doctor/i],
];

/** A town with its state, and a kind of employment. Either could pass for a company or a degree. */
const ASIDES =
  /(?:^|, |(?<=[|·–—\t-] ?))[A-Z][a-z][\w.' ]*, [A-Z]{2}(?: \d{5})?(?= *(?:$|[|·–—\t(-]))|\b(?:(?:[Ff]ull|[Pp]art)[- ][Tt]ime|Contract|Temporary|Seasonal|Remote|Hybrid)\b(?= *(?:$|[,|·–—\t)-]))/g;

const BULLET = /^[•·▪◦*–-]/;

/** A year by itself names no day, so it gives none. */
function dayOf(name: string | undefined, number: string | undefined, year: string | undefined): string {
  const month = name ? MONTHS.indexOf(name.toLowerCase()) + 1 : Number(number);
  return year && month >= 1 && month <= 12 ? `${year}-${String(month).padStart(2, "0")}-01` : "";
}

interface Entry {
  parts: string[];
  /** A line beside it could be the company, which would make the words after a comma a department. */
  doubtful: boolean;
  start: string;
  end: string;
}

/** The short lines up to each period, or the one line that has it. */
function entriesIn(lines: string[]): Entry[] {
  const isHeadline = (line = ""): boolean =>
    line !== "" && line.length <= 90 && !BULLET.test(line) && !PERIOD.test(line) && !/[a-z]{4}\.$/.test(line);
  const partsOf = (line = ""): string[] =>
    line
      .replace(ASIDES, "")
      .split(/ at | [|·–—-] |, (?!(?:Inc|LLC|Ltd)\b)|\t/)
      .flatMap((part) => part.replace(/^[ ,|()·–—-]+|[ ,|()·–—-]+$/g, "") || []);
  return lines.flatMap((line, at) => {
    const [period, name, number, year, endName, endNumber, endYear] = PERIOD.exec(line) ?? [];
    if (!period || BULLET.test(line)) return [];
    const own = [line.replace(period, "")];
    let from = at;
    const isShort = (): boolean => own.flatMap(partsOf).length < 2;
    while (isShort() && from > at - 2 && isHeadline(lines[from - 1])) own.unshift(lines[--from] ?? "");
    const runsOn = own.flatMap(partsOf).length === 1 && isHeadline(lines[at + 1]);
    if (runsOn) own.push(lines[at + 1] ?? "");
    const parts = own.flatMap(partsOf);
    const hasPair = own.some((text) => text.includes(", ") && partsOf(text).length > 1);
    const doubtful = parts.length > 2 || (hasPair && (isHeadline(lines[from - 1]) || isHeadline(lines[at + 1])));
    const [start, end] = [dayOf(name, number, year), dayOf(endName, endNumber, endYear)];
    // With no end it would read as ongoing.
    return { parts, doubtful, start: endYear && !end ? "" : start, end };
  });
}

function sections(lines: string[]): Record<keyof typeof HEADINGS | "top", string[]> {
  const found = { top: [], education: [], experience: [], other: [] } as Record<
    keyof typeof HEADINGS | "top",
    string[]
  >;
  let current: keyof typeof found = "top";
  for (const line of lines) {
    const heading = (["education", "experience", "other"] as const).find((name) => HEADINGS[name].test(line));
    if (heading) current = heading;
    else found[current].push(line);
  }
  return found;
}

const only = (items: string[]): string | undefined => (new Set(items).size === 1 ? items[0] : undefined);

export function readResume(text: string, degreeLevels: Choice[]): ResumeFacts {
  const lines = text
    .slice(0, 50_000)
    .split("\n")
    .map((line) =>
      line
        .slice(0, 400)
        .replaceAll("’", "'")
        .replace(/[^\S\t]+/g, " ")
        .trim(),
    );
  const { top, education, experience } = sections(lines.filter(Boolean));
  // Further down, a number or an address may be a referee's or an employer's.
  const head = top.slice(0, 12).join("\n");
  const phones =
    head.match(/(?<![\w/])(?:\+\d{1,3}[ .-]?)?(?:\(\d{2,4}\)|\d{2,4})[ .-]?\d{3,4}[ .-]?\d{3,4}(?![\w/@])/g) ?? [];
  const links =
    head.match(/(?<![\w@.])(?:https?:\/\/|(?:www\.)?(?:linkedin|github|gitlab)\.com\/)[^\s|,;()]*[\w/]/gi) ?? [];
  return {
    phone: only(phones.filter((phone) => phone.replace(/\D/g, "").length >= 9)),
    links: [...new Set(links)],
    education: entriesIn(education).flatMap(({ parts, start, end }) => {
      const institution = only(parts.filter((part) => SCHOOL.test(part)));
      const [written, level] =
        DEGREES.find(([degree]) => parts.some((part) => degree.test(part) && part.length > 2)) ?? [];
      const degree =
        written && /^ ?in (.+)/.exec(parts.find((part) => written.test(part))?.replace(written, "") ?? "")?.[1];
      const degreeLevel = degreeLevels.find(({ label }) => level?.test(label))?.code ?? "";
      return institution ? { institution, degreeLevel, degree: degree ?? "", start, end } : [];
    }),
    experience: entriesIn(experience).flatMap(({ parts, doubtful, start, end }) => {
      const [first, second] = parts;
      const title = only(parts.filter((part) => JOB_TITLE.test(part)));

      const company = title === first ? second : title === second ? first : undefined;
      return title && company && !doubtful ? { title, company, start, end } : [];
    }),
  };
}
