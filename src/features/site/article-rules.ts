import { plainText, type RichText } from "~/platform/rich-text";

const WORDS_PER_MINUTE = 200;

const SNIPPET_LENGTH = 200;

/** Also finds the words of languages that put no spaces between them. */
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

export function readMinutes(body: RichText): number {
  const words = body.content.flatMap((block) =>
    [...segmenter.segment(plainText(block))].filter((part) => part.isWordLike),
  );
  return Math.max(1, Math.ceil(words.length / WORDS_PER_MINUTE));
}

/** For an article without a summary: its first paragraph, cut between words. */
export function openingOf(body: RichText): string {
  const paragraphs = body.content.filter(({ type }) => type === "paragraph").map((block) => plainText(block).trim());
  const characters = [...(paragraphs.find(Boolean) ?? "")];
  if (characters.length <= SNIPPET_LENGTH) return characters.join("");
  return `${characters
    .slice(0, SNIPPET_LENGTH)
    .join("")
    .replace(/\s+\S*$/, "")}…`;
}

export function slugOf(title: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.slice(0, 12).join("-") ?? "article";
}
