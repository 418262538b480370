import { Image } from "@tiptap/extension-image";
import { type Editor, EditorContent, useEditor } from "@tiptap/react";
import { StarterKit } from "@tiptap/starter-kit";
import type { ReactNode } from "react";
import { PUBLIC_IMAGES } from "~/platform/public-images";
import type { RichText } from "~/platform/rich-text";
import classes from "./rich-text.module.css";
import { Toolbar } from "./toolbar";

const EXTENSIONS = [
  StarterKit.configure({ heading: { levels: [2, 3] }, link: { openOnClick: false, defaultProtocol: "https" } }),
  // An image pasted from another site could be neither shown nor saved.
  Image.extend({ parseHTML: () => [{ tag: `img[src^="${PUBLIC_IMAGES}/"]` }], addInputRules: () => [] }),
];

export interface EditorProps {
  label: string;
  initial: RichText;
  onChange(json: string): void;
  /** For short texts. */
  compact?: boolean;
  /** More buttons for the toolbar. */
  tools?: ((editor: Editor) => ReactNode) | undefined;
}

export default function RichTextEditor({ label, initial, onChange, tools, compact }: EditorProps): ReactNode {
  const editor = useEditor({
    extensions: EXTENSIONS,
    content: initial.content.length > 0 ? JSON.parse(JSON.stringify(initial)) : "",
    shouldRerenderOnTransaction: true,
    editorProps: {
      attributes: { class: classes.editing ?? "", role: "textbox", "aria-multiline": "true", "aria-label": label },
    },
    onUpdate: ({ editor: changed }) => onChange(JSON.stringify(changed.getJSON())),
  });
  return (
    <div className={classes.frame} data-compact={compact}>
      <Toolbar editor={editor}>{tools?.(editor)}</Toolbar>
      <EditorContent editor={editor} />
    </div>
  );
}
