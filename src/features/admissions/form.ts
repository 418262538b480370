import { RELOCATE } from "~/features/candidates/background-labels";
import { askedQuestions, CHOOSE_OR_DECLINE } from "~/features/candidates/demographics";
import { choicesOf } from "~/features/school/field-choices";
import type { FieldQuestion } from "~/features/school/field-kinds";
import type { Choice, Lists } from "~/platform/choices";
import { DEMOGRAPHIC_LISTS, offered } from "~/platform/choices";
import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";
import type { ApplicationForm, FormBlock, FormPage } from "./form-schemas";

// An application form: pages of blocks. It always starts with the name, address and program, and ends with the terms.

interface BuiltIn {
  label: string;
  /** What the applicant is told when it is required and missing. Without one it cannot be required. */
  missing?: string;
  /** The names of its inputs, if they are not its key. */
  inputs?: readonly string[];
}

const BUILT_INS = worded({
  phone: { label: msg`Phone number`, missing: msg`Please enter your phone number` },
  location: { label: msg`Where they live`, missing: msg`Please tell us where you live.` },
  relocate: { label: msg`Willingness to relocate`, missing: msg`Please tell us whether you would relocate.` },
  resume: { label: msg`Resume`, missing: msg`Please upload your resume.` },
  photo: { label: msg`Photo`, missing: msg`Please upload a Profile Picture.` },
  education: { label: msg`Education`, missing: "" },
  experience: { label: msg`Work experience`, missing: "" },
  links: { label: msg`Links to their work`, missing: msg`Please give at least one link.` },
  demographics: { label: msg`Demographic questions`, missing: CHOOSE_OR_DECLINE, inputs: DEMOGRAPHIC_LISTS },
  seeksWork: {
    label: msg`Whether they will seek work`,
    missing: msg`Please tell us whether you will look for such a job.`,
  },
  hearAbout: { label: msg`Where they heard of you`, missing: msg`Please tell us where you heard about us.` },
  accommodation: { label: msg`Need for an accommodation`, inputs: ["needsAccommodation", "accommodation"] },
  showToEmployers: { label: msg`Consent for employers` },
  showToUniversity: { label: msg`Consent for their university` },
}) satisfies Record<string, BuiltIn>;

export type BuiltInKey = keyof typeof BUILT_INS;

export const BUILT_IN_BLOCKS: Record<BuiltInKey, BuiltIn> = BUILT_INS;

export const isBuiltInBlock = (key: string): key is BuiltInKey => Object.hasOwn(BUILT_INS, key);

/** A block's key is also the name of its input. */
export const fieldBlockKey = (key: string): string => `fields.${key}`;

export function fieldOfBlock(fields: FieldQuestion[], key: string): FieldQuestion | undefined {
  return fields.find((field) => fieldBlockKey(field.key) === key);
}

export const inputsOf = (key: string): readonly string[] =>
  (isBuiltInBlock(key) && BUILT_IN_BLOCKS[key].inputs) || [key];

export const blocksOf = (pages: FormPage[]): FormBlock[] => pages.flatMap(({ blocks }) => blocks);

export function labelOfBlock(fields: FieldQuestion[], key: string): string {
  return isBuiltInBlock(key) ? BUILT_IN_BLOCKS[key].label : (fieldOfBlock(fields, key)?.label ?? key);
}

const asChoices = (labels: Record<string, string>): Choice[] =>
  Object.entries(labels).map(([code, label]) => ({ code, label }));

/** What a later block can depend on. None for a block that is not answered by choosing. */
export function choicesOfBlock(fields: FieldQuestion[], lists: Lists, key: string): Choice[] {
  if (key === "relocate") return asChoices(RELOCATE);
  if (key === "seeksWork") return asChoices(JOB_INTENTIONS);
  if (key === "hearAbout") return offered(lists.sources);
  const field = fieldOfBlock(fields, key);
  return field ? offered({ choices: choicesOf(field) }) : [];
}

export function canBeMet(fields: FieldQuestion[], lists: Lists, when: NonNullable<FormBlock["when"]>): boolean {
  return choicesOfBlock(fields, lists, when.key).some(({ code }) => when.is.includes(code));
}

/** The one rule for what is asked, on the page and on the server. `chosen` gives the codes of a block's answer. */
export function askedBlocks(
  { pages }: Pick<ApplicationForm, "pages">,
  lists: Lists,
  chosen: (key: string) => string[],
): FormBlock[] {
  const asked: FormBlock[] = [];
  for (const block of blocksOf(pages)) {
    const { key, when } = block;
    const hasNoChoices =
      key === "hearAbout"
        ? offered(lists.sources).length === 0
        : key === "demographics" && askedQuestions(lists).length === 0;
    const applies =
      !when ||
      (asked.some((earlier) => earlier.key === when.key) && chosen(when.key).some((code) => when.is.includes(code)));
    if (applies && !hasNoChoices) asked.push(block);
  }
  return asked;
}

/** The page that holds an input, counted from 0. */
export function pageOf(pages: FormPage[], input: string): number {
  if (input === "acceptTerms") return pages.length - 1;
  const holds = ({ key }: FormBlock): boolean =>
    inputsOf(key).some((name) => input === name || input.startsWith(`${name}[`));
  return Math.max(
    0,
    pages.findIndex(({ blocks }) => blocks.some(holds)),
  );
}

export const MAX_LINKS = 3;

export const SELF_IDENTIFICATION_NOTICE = msg`We welcome every applicant equally. These answers play no part in any decision, and no employer or university ever sees yours. At the school, only staff who are given a special permission can read them, as for a funder's report, and each read is logged. Everybody else sees only totals of closed groups, with small numbers hidden.`;

/** Of a school's first program. */
export const FIRST_FORM: FormPage[] = [
  {
    title: "Let's start with you",
    blocks: [
      { key: "resume", required: false, help: "We fill in what we can read from it, for you to check." },
      { key: "phone", required: false },
      { key: "location", required: false },
    ],
  },
  {
    title: "Your background",
    lead: "Anything counts, finished or not, in tech or not.",
    blocks: ["education", "experience", "links"].map((key) => ({ key, required: false })),
  },
  { title: "Voluntary self-identification", blocks: [{ key: "demographics", required: false }] },
  {
    title: "Your plans",
    blocks: ["seeksWork", "hearAbout", "accommodation", "showToEmployers"].map((key) => ({ key, required: false })),
  },
];

/** The keys under which a form's pages hold words. */
export const FORM_TEXTS = ["title", "lead", "help"];

export const JOB_INTENTIONS = worded({ yes: msg`Yes`, no: msg`No, I am learning for other reasons` });
