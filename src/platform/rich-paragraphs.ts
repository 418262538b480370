// Formatted text is translated a paragraph at a time. A link or a bold stretch stands between numbered tags,
// <1>like this</1>, so that a translation can move it.
import type { RichNode, RichText } from "./rich-text";

const isMarked = ({ type, marks = [] }: RichNode): boolean => type === "text" && marks.length > 0;

function sourceOf(inline: RichNode[]): string {
  const marked = inline.filter(isMarked);
  const pieces = inline.map((node) => {
    const number = marked.indexOf(node) + 1;
    return node.type === "hardBreak" ? "\n" : number ? `<${number}>${node.text}</${number}>` : (node.text ?? "");
  });
  return pieces.join("").trim();
}

function inlineOf(version: string, original: RichNode[]): RichNode[] {
  const marked = original.filter(isMarked);
  const parts = version.split(/<(\d+)>([\s\S]*?)<\/\1>/);
  return parts.flatMap((part, index) => {
    if (index % 3 === 1) return [];
    const marks = index % 3 === 2 ? marked[Number(parts[index - 1]) - 1]?.marks : undefined;
    const lines = part.split(/(\n)/).filter(Boolean);
    return lines.map((text): RichNode => (text === "\n" ? { type: "hardBreak" } : { type: "text", text, marks }));
  });
}

/** A copy in which `change` has been applied to each paragraph, heading and picture's description. */
export function withParagraphs(text: RichText, change: (source: string) => string): RichText {
  function visit(node: RichNode): RichNode {
    const { type, attrs, content = [] } = node;
    if (attrs?.alt) return { ...node, attrs: { ...attrs, alt: change(attrs.alt) } };
    if (type !== "paragraph" && type !== "heading")
      return node.content ? { ...node, content: content.map(visit) } : node;
    const source = sourceOf(content);
    const version = source && change(source);
    return version === source ? node : { ...node, content: inlineOf(version, content) };
  }
  return { ...text, content: text.content.map(visit) };
}

export function paragraphsOf(text: RichText): string[] {
  const sources: string[] = [];
  withParagraphs(text, (source) => {
    sources.push(source);
    return source;
  });
  return sources;
}
