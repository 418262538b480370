// The school's own words for automatic mails, a sentence at a time.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CompiledMessage } from "@lingui/message-utils/compileMessage";
import { generateMessageId } from "@lingui/message-utils/generateMessageId";
import { and, eq } from "drizzle-orm";
import { LIST_CLOSED_MAIL, MOVED_MAIL, RESERVE_MAIL } from "~/features/admissions/decision-mails";
import { automaticMail, inLanguage, rewordingInput } from "~/features/messages/schemas";
import { DONE, done } from "~/platform/fields";
import { groupedBy } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { lockForEdit } from "~/platform/server/edits";
import { conflict, invalid } from "~/platform/server/errors";
import { compile, valuesIn } from "~/platform/server/language/catalogues";
import { learnerSpeech, offeredLanguages } from "~/platform/server/language/speaking";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { mailWordings } from "~/platform/server/tables";
import { marksIn } from "~/platform/text-marks";

interface Sentence {
  source: string;
  role: "subject" | "text" | "button";
  /** For the placeholders that have only a number. */
  names: Record<string, string>;
  /** One of the school's texts, in which nothing but a placeholder is special. */
  plain?: true;
}

/** By the feature that sends them. */
const GROUPS: Record<string, string> = {
  admissions: "Applying",
  assessments: "Applying",
  appointments: "Meetings with the school",
  training: "In term",
  coaching: "In term",
  payments: "Payments",
  interviews: "Employers",
  placements: "Employers",
};

/** For those whose subject is somebody else's, or says too little. */
const TITLES: Record<string, string> = {
  "admissions.mailDecision": "What follows a decision: dates and links",
  "appointments.mailApplicant": "An interview or information session",
  "appointments.mailStudent": "Time with a coach",
  "messages.writeCopy": "The end of an announcement",
  "training.mailEnding": "The end of an enrollment",
  "training.tellClass": "A change to the timetable",
};

function readMails(): { key: string; sentences: Sentence[] }[] {
  const schools = Object.entries({ RESERVE_MAIL, LIST_CLOSED_MAIL, MOVED_MAIL }).map(
    ([name, { subject, message }]) => ({
      key: `admissions.${name.toLowerCase()}`,
      sentences: [
        { source: subject, role: "subject", names: {}, plain: true },
        { source: message, role: "text", names: {}, plain: true },
      ] satisfies Sentence[],
    }),
  );
  return [...JSON.parse(readFileSync(join(PACKAGE_ROOT, "locales", "mails.json"), "utf8")), ...schools];
}

const renamed = (text: string, names: Record<string, string>): string =>
  text.replace(/\{(\w+)(?=[},])/g, (whole, name: string) => (Object.hasOwn(names, name) ? `{${names[name]}` : whole));

async function usualWords(scope: Scope, language: string): Promise<(sentence: Sentence) => string> {
  const settings = await readSettings(scope.db);
  if (!offeredLanguages(scope.services, settings).includes(language))
    throw invalid("language", "That language is not turned on.");
  const [{ versions }, { messages }] = [
    await learnerSpeech(scope, settings, language),
    scope.services.catalogues.of(language),
  ];
  return ({ source, plain, names }) =>
    renamed((plain ? versions?.get(source) : messages[generateMessageId(source)]) ?? source, names);
}

async function ownWords({ db }: Scope, language: string): Promise<(sentence: Sentence) => string | null> {
  const own = new Map(
    (await db.select().from(mailWordings).where(eq(mailWordings.language, language))).map(({ source, text }) => [
      source,
      text,
    ]),
  );
  return ({ source, names }) => (own.has(source) ? renamed(own.get(source) ?? "", names) : null);
}

export const listAutomaticMails = procedure({
  access: ["school.manage"],
  route: "GET /automatic-mails/{language}",
  summary:
    "List the automatic mails to applicants and students, each with its sentences as they usually are and as the school has them",
})
  .input(inLanguage)
  .output(listOf(automaticMail))
  .handler(async ({ input: { language }, context }) => {
    const [mails, usual, own] = [readMails(), await usualWords(context, language), await ownWords(context, language)];
    const uses = groupedBy(
      mails.flatMap(({ sentences }) => sentences),
      ({ source }) => source,
    );
    const items = mails.map(({ key, sentences }) => ({
      key,
      title:
        TITLES[key] ??
        sentences
          .slice(0, 1)
          .map(({ source, names }) => renamed(source, names))
          .join(),
      group: GROUPS[key.split(".")[0] ?? ""] ?? "Accounts, privacy and the rest",
      sentences: sentences.map((one) => ({
        ...one,
        usual: usual(one),
        own: own(one),
        alsoIn: uses(one.source).length - 1,
      })),
    }));
    return { items, total: items.length };
  });

/** Without these a mail loses only some warmth. Without any other it could lose somebody a date or an amount. */
const MAY_GO = /^\{(first|school|schoolName)\}$/;

/** Each placeholder with its kind, and whether a plural has the form that it falls back on. */
function formsIn(text: string): string[] {
  const within = (tokens: CompiledMessage): string[] =>
    tokens.flatMap((token) => {
      if (typeof token === "string") return [];
      const [name, kind, forms] = token;
      const inner = typeof forms === "object" && forms ? forms : {};
      return [`${name} ${kind} ${"other" in inner}`, ...Object.values(inner).filter(Array.isArray).flatMap(within)];
    });
  return within(compile(text));
}

/** As it is stored, or else what is wrong with it. */
function checked(typed: string, { source, names, plain, role }: Sentence): { text: string } | string {
  // An apostrophe beside a brace would quote it.
  const text = typed.replaceAll("\r\n", "\n").replace(/'(?=[{}])|(?<=\})'/g, "’");
  if (role !== "text" && text.includes("\n")) return "It has to fit on one line.";
  const marksOf = (one: string): string[] => (plain ? marksIn(one) : valuesIn(compile(one)));
  try {
    const [given, wanted] = [marksOf(text), marksOf(renamed(source, names))];
    const [extra, lost] = [
      given.find((mark) => !wanted.includes(mark)),
      wanted.find((mark) => !given.includes(mark) && !MAY_GO.test(mark)),
    ];
    if (extra)
      return `${extra} cannot be filled in here. ${wanted.length > 0 ? `These can: ${[...new Set(wanted)].join(", ")}.` : "Nothing can."}`;
    if (lost) return `Please keep ${lost}.`;
    const usual = plain ? [] : formsIn(renamed(source, names));
    const odd = plain ? undefined : formsIn(text).find((form) => !usual.includes(form));
    if (odd) return `Please write {${odd.split(" ")[0]}} as the usual words have it.`;
    if (source.includes("STOP") && !text.includes("STOP")) return "Please keep the word STOP.";
  } catch {
    return "A brace in it has no partner.";
  }
  return { text: renamed(text, Object.fromEntries(Object.entries(names).map(([number, name]) => [name, number]))) };
}

export const rewordMails = procedure({
  access: ["school.manage"],
  route: "PUT /automatic-mails/{language}",
  summary:
    "Reword sentences of automatic mails, or bring the usual words back. A sentence changes in every mail that has it",
  audit: "mails.reworded",
})
  .input(rewordingInput)
  .output(done)
  .handler(async ({ input: { language, sentences }, context }) => {
    const { db } = context;
    await lockForEdit(context, "mail wordings");
    const [known, usual, own] = [
      readMails().flatMap((one) => one.sentences),
      await usualWords(context, language),
      await ownWords(context, language),
    ];
    const plainly = (text: string): string => text.replaceAll("\r\n", "\n");
    for (const [place, { source, text, was }] of sentences.entries()) {
      const field = `sentences[${place}].text`;

      const sentence = known.find((one) => one.source === plainly(source));
      if (!sentence) throw invalid(field, "No mail has this sentence.");
      const [standing, wanted] = [own(sentence) ?? usual(sentence), plainly(text ?? usual(sentence))];
      if (wanted === standing || (was !== undefined && wanted === plainly(was))) continue;
      if (was !== undefined && plainly(was) !== standing)
        throw conflict(
          `Somebody has changed this meanwhile, to “${standing}”. Load the page again to change it.`,
          field,
        );
      const result = wanted === usual(sentence) ? undefined : checked(wanted, sentence);
      if (typeof result === "string") throw invalid(field, result);
      const row = { language, source: sentence.source };
      await db
        .delete(mailWordings)
        .where(and(eq(mailWordings.language, language), eq(mailWordings.source, row.source)));
      if (result) await db.insert(mailWordings).values({ ...row, ...result });
    }
    await saveSettings(db, { textsEdition: randomUUID() });
    return DONE;
  });
