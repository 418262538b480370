import { createElement, type ReactNode } from "react";
import type { RichNode, RichText } from "~/platform/rich-text";
import { ownPath } from "~/platform/speech";
import classes from "./rich-text.module.css";

const BLOCK_TAGS = { paragraph: "p", bulletList: "ul", listItem: "li", blockquote: "blockquote" } as const;

const MARK_TAGS = { bold: "strong", italic: "em", underline: "u", strike: "s", code: "code" } as const;

function drawText({ text, marks = [] }: RichNode): ReactNode {
  return marks.reduce<ReactNode>(
    (inner, mark) =>
      mark.type === "link" ? (
        <a href={/^\/(?!api\/)/.test(mark.attrs.href) ? ownPath(mark.attrs.href) : mark.attrs.href}>{inner}</a>
      ) : (
        createElement(MARK_TAGS[mark.type], null, inner)
      ),
    text,
  );
}

function draw(node: RichNode): ReactNode {
  const { type, attrs = {} } = node;
  // Passed as arguments, the children need no keys.
  const wrap = (tag: string, props?: object): ReactNode => createElement(tag, props, ...(node.content ?? []).map(draw));
  switch (type) {
    case "text":
      return drawText(node);
    case "heading":
      return wrap((attrs.level ?? 2) > 2 ? "h3" : "h2");
    case "orderedList":
      return wrap("ol", { start: attrs.start });
    case "codeBlock":
      return <pre>{wrap("code")}</pre>;
    case "image":
      return attrs.src && <img src={attrs.src} alt={attrs.alt ?? ""} loading="lazy" />;
    case "horizontalRule":
      return <hr />;
    case "hardBreak":
      return <br />;
    default:
      return wrap(BLOCK_TAGS[type]);
  }
}

export function RichTextView({ text }: { text: RichText }): ReactNode {
  return createElement("div", { className: classes.prose }, ...text.content.map(draw));
}
