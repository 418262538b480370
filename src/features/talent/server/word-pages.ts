import { Unzip, UnzipInflate, zipSync } from "fflate";
import type { RichNode, RichText } from "~/platform/rich-text";

const MAX_XML_BYTES = 2 * 1024 * 1024;

/** Deflate expands at most 1,032 times, so one step can overshoot the limit by 4 MB and no more. */
const STEP_BYTES = 4096;

const TEXT_PARTS =
  /^(\[Content_Types\]\.xml|_rels\/\.rels|word\/(_rels\/)?(document\d*|styles|numbering|(header|footer)\d)\.xml(\.rels)?)$/;

/** Word works out its page ends while drawing, so a page here ends at a page break or after this many lines. */
const PAGE_LINES = 46;

const LINE_LENGTH = 95;

/** The part of mammoth's document tree that is read here. */
interface WordElement {
  type: string;
  children?: WordElement[];
  value?: string;
  breakType?: string;
  styleName?: string | null;
  numbering?: object | null;
  isBold?: boolean;
  isItalic?: boolean;
}

type Parts = Record<string, Buffer>;

/** The parts that hold text. Bytes are counted as they come, because declared sizes can lie. @english */
function textParts(archive: Uint8Array): Parts {
  const parts = new Map<string, Uint8Array[]>();
  let size = 0;
  const unzip = new Unzip((file) => {
    if (!TEXT_PARTS.test(file.name) || parts.has(file.name)) return;
    const chunks: Uint8Array[] = [];
    parts.set(file.name, chunks);
    file.ondata = (error, chunk) => {
      if (error) throw error;
      size += chunk.length;
      if (size > MAX_XML_BYTES) throw new RangeError("The document unpacks to more than the limit.");
      chunks.push(chunk);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < archive.length; at += STEP_BYTES) {
    unzip.push(archive.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= archive.length);
  }
  return Object.fromEntries([...parts].map(([name, chunks]) => [name, Buffer.concat(chunks)]));
}

async function readBody(parts: Parts): Promise<WordElement[]> {
  const { default: mammoth } = await import("mammoth");
  let body: WordElement[] = [];
  // Only the tree is wanted. Emptying it keeps mammoth from writing HTML and from opening pictures.
  const transformDocument = (document: WordElement): WordElement => {
    body = document.children ?? [];
    return { ...document, children: [] };
  };
  await mammoth.convertToHtml({ buffer: Buffer.from(zipSync(parts, { level: 0 })) }, { transformDocument });
  return body;
}

function paragraphsOf(element: WordElement): WordElement[] {
  return element.type === "paragraph" ? [element] : (element.children ?? []).flatMap(paragraphsOf);
}

const textOf = ({ value = "", children = [] }: WordElement): string => value + children.map(textOf).join("");

/** mammoth reads only a body, so each header or footer is given to it as one. Several often say the same. */
async function readMargins(parts: Parts, kind: "header" | "footer"): Promise<WordElement[]> {
  const paragraphs = new Map<string, WordElement>();
  for (const [name, xml] of Object.entries(parts).filter(([path]) => path.startsWith(`word/${kind}`))) {
    const document = xml
      .toString()
      .replace(/<(\w+:)(?:hdr|ftr)\b([^<>]*[^/<>])>/, "<$1document$2><$1body>")
      .replace(/<\/(\w+:)(?:hdr|ftr)>/, "</$1body></$1document>");
    const links = parts[`${name.replace("word/", "word/_rels/")}.rels`];
    const body = await readBody({
      "word/document.xml": Buffer.from(document),
      ...(links && { "word/_rels/document.xml.rels": links }),
    }).catch(() => []);
    for (const paragraph of body.flatMap(paragraphsOf)) paragraphs.set(textOf(paragraph), paragraph);
  }
  return [...paragraphs.values()];
}

function inline(element: WordElement, inherited: RichNode["marks"] = []): RichNode[] {
  const { type, value, breakType, isBold, isItalic, children = [] } = element;
  if (type === "text" || type === "tab") return [{ type: "text", text: value ?? " ", marks: inherited }];
  if (breakType === "line") return [{ type: "hardBreak" }];
  const marks: RichNode["marks"] = [];
  if (isBold) marks.push({ type: "bold" });
  if (isItalic) marks.push({ type: "italic" });
  return children.flatMap((child) => inline(child, type === "run" ? marks : inherited));
}

function breaksPage({ breakType, children = [] }: WordElement): boolean {
  return breakType === "page" || children.some(breaksPage);
}

function append(page: RichNode[], { styleName, numbering }: WordElement, content: RichNode[]): void {
  if (/^(title|heading)/i.test(styleName ?? "")) page.push({ type: "heading", attrs: { level: 3 }, content });
  else if (!numbering) page.push({ type: "paragraph", content });
  else {
    if (page.at(-1)?.type !== "bulletList") page.push({ type: "bulletList", content: [] });
    page.at(-1)?.content?.push({ type: "listItem", content: [{ type: "paragraph", content }] });
  }
}

/** The text of a DOCX file, between its headers and footers and without links or pictures. Rejects one that is damaged or unpacks past the limit. */
export async function wordPages(archive: Uint8Array): Promise<RichText[]> {
  const pages: RichText[] = [];
  let [page, lines]: [RichNode[], number] = [[], PAGE_LINES];
  const parts = textParts(archive);
  const whole = [await readMargins(parts, "header"), await readBody(parts), await readMargins(parts, "footer")];
  for (const paragraph of whole.flat().flatMap(paragraphsOf)) {
    const content = inline(paragraph);
    const { length } = content
      .map(({ text = "" }) => text)
      .join("")
      .trim();
    if (length > 0) {
      if (lines >= PAGE_LINES) {
        [page, lines] = [[], 0];
        pages.push({ type: "doc", content: page });
      }
      append(page, paragraph, content);
      lines += Math.ceil(length / LINE_LENGTH);
    }
    if (breaksPage(paragraph)) lines = PAGE_LINES;
  }
  return pages;
}
