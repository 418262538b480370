import { decodeHTML } from "entities";
import { parse as parseGift } from "gift-pegjs";
import { decodeText, isOfficeFile, readTables } from "~/platform/server/files/read-table";
import type { Tab, Table } from "~/platform/server/files/table";
import { HEADER_WITHIN_ROWS, refuseFile } from "~/platform/server/files/table";
import { cleanCell, isCellError } from "~/platform/sheet-values";

// Multiple-choice questions from a spreadsheet, or from Moodle's Aiken and GIFT formats.

export interface ReadQuestion {
  /** Where it is in the file, such as "Row 4". */
  place: string;
  prompt: string;
  options: string[];
  /** Counted from 1. */
  key: number;
  /** Why it cannot be taken. */
  fault?: string | undefined;
}

const LETTERS = "ABCDEFGHIJ";

const isQuestionHeading = (cell: string): boolean => /^(question( text)?|prompt|text)$/i.test(cell.trim());

const isAnswerHeading = (cell: string): boolean =>
  /^((right|correct)( (answer|option|choice))?|answer( key)?|key)$/i.test(cell.trim());

/** Which option a column holds, counted from 0, or -1. */
function optionOf(heading: string): number {
  const [, named, bare] = /^(?:(?:option|choice|answer) ?([a-j]|\d\d?)|([a-j]))$/i.exec(heading.trim()) ?? [];
  const mark = (named ?? bare)?.toUpperCase();
  return mark ? (LETTERS.includes(mark) ? LETTERS.indexOf(mark) : Number(mark) - 1) : -1;
}

const headerOf = (rows: Table): number =>
  rows.findIndex((cells) => cells.some(isQuestionHeading) && cells.some(isAnswerHeading));

/** By its letter, its number or its words, so long as those do not point at different options. */
function keyIn(options: string[], answer: string): Pick<ReadQuestion, "key" | "fault"> {
  const mark = answer.replace(/[.)]$/, "").toUpperCase();
  const byLetter = mark.length === 1 ? LETTERS.indexOf(mark) : -1;
  const byWords = options.findIndex((option) => option !== "" && option.toLowerCase() === answer.toLowerCase());
  const [meant, other] = new Set(
    [byLetter, /^\d+$/.test(mark) ? Number(mark) - 1 : -1, byWords].filter((at) => options[at]),
  );
  if (meant === undefined) return { key: 0, fault: `Its answer, “${answer}”, is none of its options.` };
  if (other !== undefined)
    return {
      key: 0,
      fault: `Its answer, “${answer}”, could be option ${LETTERS[meant]} or ${LETTERS[other]}. Write its letter, its number or its words: whichever fits it alone.`,
    };
  return { key: options.slice(0, meant + 1).filter(Boolean).length };
}

function fromSheet({ rows, hiddenRows }: Tab): ReadQuestion[] {
  const header = headerOf(rows);
  const headings = rows[header] ?? [];
  const places = headings.map(optionOf);
  const repeated = headings.find((_, at) => (places[at] ?? -1) >= 0 && places.indexOf(places[at] ?? -1) < at);
  if (repeated) throw refuseFile(`Two columns are for the option “${repeated}”. Keep one.`);
  return rows.flatMap((row, index) => {
    const cells = headings.map((_, at) => cleanCell(row[at] ?? ""));
    if (index <= header || !cells.some(Boolean) || hiddenRows.includes(index)) return [];
    const options = Array.from({ length: Math.max(...places) + 1 }, (_, place) => cells[places.indexOf(place)] ?? "");
    const [prompt = "", answer = ""] = [isQuestionHeading, isAnswerHeading].map((is) => cells[headings.findIndex(is)]);
    const broken = [prompt, answer, ...options].find(isCellError);
    const overflows = row.slice(headings.length).some((cell) => cell.trim());
    const fault = broken
      ? `A cell shows ${broken} in place of a value.`
      : overflows && "It has more cells than the header. Words with a comma need quotation marks.";
    return {
      place: `Row ${index + 1}`,
      prompt,
      options: options.filter(Boolean),
      ...keyIn(options, answer),
      ...(fault && { fault }),
    };
  });
}

const AIKEN_ANSWER = /^ *ANSWER *: *(.*?) *$/im;

function fromAiken(text: string): ReadQuestion[] {
  const questions: ReadQuestion[] = [];
  let [stem, options, from]: [string[], string[], number] = [[], [], 1];
  for (const [index, line] of [...text.split("\n").map((one) => one.trim()), undefined].entries()) {
    const [, letter, option = ""] = /^([A-J])[.)] +(.*)/i.exec(line ?? "") ?? [];
    const answer = AIKEN_ANSWER.exec(line ?? "")?.[1];
    const isNext = stem.length > 0 && letter?.toUpperCase() === LETTERS[options.length];
    const endsUnanswered =
      line === undefined ? stem.length > 0 : line !== "" && options.length > 0 && !isNext && answer === undefined;
    if (answer !== undefined || endsUnanswered) {
      const key = answer?.length === 1 ? LETTERS.slice(0, options.length).indexOf(answer.toUpperCase()) + 1 : 0;
      questions.push({
        place: `Line ${from}`,
        prompt: stem.join("\n"),
        options,
        key,
        fault: key ? undefined : "It needs options A, B and so on, and then a line such as ANSWER: B.",
      });
      [stem, options] = [[], []];
    }
    if (isNext) options.push(option);
    else if (line && answer === undefined && stem.push(line) === 1) from = index + 1;
  }
  return questions;
}

/** Moodle exports what its editor wrote, which is HTML. */
function plain({ format, text }: { format: string; text: string }): string {
  if (format !== "html") return text;
  const bare = text
    .replace(
      /<su([bp])\b[^<>]*>([^<>]*)<\/su[bp]>/gi,
      (_, kind: string, inner: string) => `${/p/i.test(kind) ? "^" : "_"}${/^\w$/.test(inner) ? inner : `(${inner})`}`,
    )
    .replace(/<br ?\/?>|<\/(p|div|li)>/gi, "\n")
    .replace(/<\/?[a-z][^<>]*>/gi, "");
  return decodeHTML(bare).replaceAll("\u00a0", " ").trim();
}

const UNSHOWABLE = /<(table|math|svg|video|audio|s|del)\b|<su[bp]\b[^<>]*>[^<>]*<(?!\/su[bp])/i;

function giftQuestion(block: string): Omit<ReadQuestion, "place">[] {
  const faulty = (fault: string) => ({ prompt: block.trim(), options: [], key: 0, fault });
  try {
    return parseGift(block).flatMap((question) => {
      if (question.type === "Category" || question.type === "Description") return [];
      if ((question.stem.format === "html" && UNSHOWABLE.test(block)) || /<img\b/i.test(block))
        return faulty("It has a picture, a table or a formula, which an assessment cannot show.");
      const prompt = plain(question.stem);
      if (question.type === "TF") return { prompt, options: ["True", "False"], key: question.isTrue ? 1 : 2 };
      if (question.type !== "MC") return faulty("Only multiple choice and true or false can be marked.");
      const earns = question.choices.map(({ isCorrect, weight }) => weight ?? (isCorrect ? 100 : 0));
      if (earns.filter((share) => share > 0).length !== 1 || !earns.includes(100))
        return faulty("It has several right answers, or gives part of a point.");
      return { prompt, options: question.choices.map(({ text }) => plain(text)), key: earns.indexOf(100) + 1 };
    });
  } catch {
    return [faulty("It is not valid GIFT.")];
  }
}

/** Question by question, so that one which is broken does not hide the rest. */
function fromGift(text: string): ReadQuestion[] {
  let line = 1;
  return text.split(/(?<=\n[ \t]*\n)/).flatMap((block) => {
    const place = `Line ${line}`;
    line += block.split("\n").length - 1;
    const said = block.replace(/^[ \t]*\/\/.*\n?/gm, "");
    if (said.length > 20_000) return { place, prompt: said, options: [], key: 0, fault: "It is too long." };
    return said.trim() ? giftQuestion(said).map((question) => ({ place, ...question })) : [];
  });
}

/** Goes by content, not by the file's name. */
export async function readQuestions(bytes: Buffer): Promise<ReadQuestion[]> {
  const text = isOfficeFile(bytes) ? "" : (await decodeText(bytes)).text.replace(/\r\n?/g, "\n");
  const hasHeadings = text
    .split("\n", HEADER_WITHIN_ROWS)
    .some((line) => headerOf([line.replaceAll('"', "").split(/[,;\t|]/)]) >= 0);
  if (!hasHeadings && AIKEN_ANSWER.test(text)) return fromAiken(text);
  if (!hasHeadings && text.includes("{")) return fromGift(text);
  const tabs =
    hasHeadings || !text
      ? (await readTables(bytes, (rows) => Number(headerOf(rows) >= 0))).tabs.filter(({ rows }) => headerOf(rows) >= 0)
      : [];
  if (tabs.length === 0)
    throw refuseFile(
      "This is neither Aiken nor GIFT, and a sheet needs the headings Question, A, B, C and so on, and Answer.",
    );
  return tabs.flatMap((tab) =>
    fromSheet(tab).map((question) =>
      tabs.length > 1 ? { ...question, place: `${tab.name}, ${question.place}` } : question,
    ),
  );
}
