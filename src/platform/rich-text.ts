import * as z from "zod";
import { isStorable } from "./fields";
import { PUBLIC_IMAGES } from "./public-images";

// The editor's own document format, narrowed to what we draw. Formatted text is never stored or shown as HTML.

const NODES = [
  "paragraph",
  "heading",
  "bulletList",
  "orderedList",
  "listItem",
  "blockquote",
  "codeBlock",
  "horizontalRule",
  "hardBreak",
  "image",
  "text",
] as const;

const MAX_DEPTH = 14;

/** @english */
const UNSUPPORTED = "The text holds formatting that cannot be saved.";

/** @english */
const text = z.string().refine(isStorable, "Remove the hidden control characters.");

/** @english */
const mark = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.enum(["bold", "italic", "underline", "strike", "code"]) }),
    z.object({
      type: z.literal("link"),
      attrs: z.object({
        href: text.regex(
          /^(https?:\/\/|mailto:|tel:|\/(?![/\\])|#)\S*$/i,
          "A link must start with https://, mailto: or /.",
        ),
      }),
    }),
  ],
  UNSUPPORTED,
);

/** @english */
const leaf = z.object({
  type: z.enum(NODES, UNSUPPORTED),
  text: text.optional(),
  marks: z.array(mark).max(6).optional(),
  attrs: z
    .object({
      level: z.int().min(1).max(6).optional(),
      start: z.int().optional(),
      src: z
        .string()
        .regex(new RegExp(`^${PUBLIC_IMAGES}/[\\da-f-]{36}$`), "Add images with the image button.")
        .optional(),
      alt: text.nullish(),
    })
    .optional(),
});

export type RichNode = z.output<typeof leaf> & { content?: RichNode[] | undefined };

export interface RichText {
  type: "doc";
  content: RichNode[];
}

/** @english */
function nodeOfDepth(depth: number): z.ZodType<RichNode, RichNode> {
  const child = depth > 0 ? nodeOfDepth(depth - 1) : z.never("The lists are nested too deeply.");
  return leaf.extend({ content: z.array(child).optional() });
}

export const richText: z.ZodType<RichText, RichText> = z.object({
  type: z.literal("doc"),
  content: z.array(nodeOfDepth(MAX_DEPTH)),
});

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** A form sends the document as one string, and shows what is wrong with it beside the editor. */
export const richTextField: z.ZodType<RichText, string> = z.string(UNSUPPORTED).transform((json, context) => {
  const { data, error } = richText.safeParse(parseJson(json));
  if (error) context.addIssue(error.issues[0]?.message ?? UNSUPPORTED);
  return data ?? z.NEVER;
});

export function plainText(node: RichNode | RichText): string {
  if (node.type === "text") return node.text ?? "";
  return `${(node.content ?? []).map(plainText).join("")} `;
}

function block(type: RichNode["type"], words: string, attrs?: RichNode["attrs"]): RichNode {
  return { type, attrs, content: [{ type: "text", text: words }] };
}

/** For texts that we ship: "# " starts a heading, and an array is a list. */
export function outline(...parts: (string | string[])[]): RichText {
  const content = parts.map((part): RichNode => {
    if (typeof part !== "string") {
      return {
        type: "bulletList",
        content: part.map((item) => ({ type: "listItem", content: [block("paragraph", item)] })),
      };
    }
    return part.startsWith("# ") ? block("heading", part.slice(2), { level: 2 }) : block("paragraph", part);
  });
  return { type: "doc", content };
}
