import {
  IconBlockquote,
  IconBold,
  IconCode,
  IconH2,
  IconH3,
  IconItalic,
  IconLink,
  IconList,
  IconListNumbers,
  IconUnlink,
  type TablerIcon,
} from "@tabler/icons-react";
import type { ChainedCommands, Editor } from "@tiptap/react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Stack } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import classes from "./rich-text.module.css";

type Format = [
  label: string,
  icon: TablerIcon,
  toggle: (chain: ChainedCommands) => ChainedCommands,
  name: string,
  attributes?: object,
];

/** @english */
const FORMATS: Format[] = [
  ["Heading 2", IconH2, (chain) => chain.toggleHeading({ level: 2 }), "heading", { level: 2 }],
  ["Heading 3", IconH3, (chain) => chain.toggleHeading({ level: 3 }), "heading", { level: 3 }],
  ["Bold", IconBold, (chain) => chain.toggleBold(), "bold"],
  ["Italic", IconItalic, (chain) => chain.toggleItalic(), "italic"],
  ["Bullet list", IconList, (chain) => chain.toggleBulletList(), "bulletList"],
  ["Ordered list", IconListNumbers, (chain) => chain.toggleOrderedList(), "orderedList"],
  ["Blockquote", IconBlockquote, (chain) => chain.toggleBlockquote(), "blockquote"],
  ["Code block", IconCode, (chain) => chain.toggleCodeBlock(), "codeBlock"],
];

function Tool({
  label,
  icon: Icon,
  pressed,
  onClick,
}: {
  label: string;
  icon: TablerIcon;
  pressed?: boolean;
  onClick(): void;
}): ReactNode {
  return (
    // Taking the focus would end the selection that it is meant for.
    <IconButton
      variant="subtle"
      size={28}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      <Icon size={18} stroke={1.6} aria-hidden />
    </IconButton>
  );
}

/** People leave out "https://" and "mailto:". */
function completed(address: string): string {
  if (/^([a-z]+:(?!\d+(\/|$))|tel:|[/#])/i.test(address)) return address;
  return /^[^/]+@/.test(address) ? `mailto:${address}` : `https://${address}`;
}

/** @english */
function LinkTools({ editor }: { editor: Editor }): ReactNode {
  const [href, setHref] = useState<string>();
  const wholeLink = (): ChainedCommands => editor.chain().focus().extendMarkRange("link");
  const [refused, setRefused] = useState(false);
  function save(): void {
    const typed = href?.trim() ?? "";
    const taken = (typed ? wholeLink().setLink({ href: completed(typed) }) : wholeLink().unsetLink()).run();
    setRefused(!taken);
    if (taken) setHref(undefined);
  }
  return (
    <>
      <Tool
        label="Link"
        icon={IconLink}
        pressed={editor.isActive("link")}
        onClick={() => setHref(editor.getAttributes("link").href ?? "")}
      />
      <Tool label="Remove link" icon={IconUnlink} onClick={() => wholeLink().unsetLink().run()} />
      <Modal opened={href !== undefined} onClose={() => setHref(undefined)} title="Link">
        <Stack>
          <TextInput
            label="Address"
            inputMode="url"
            error={refused && "Please give a web address or an email address."}
            data-autofocus
            value={href ?? ""}
            onChange={({ target }) => setHref(target.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault();
              save();
            }}
          />
          <Button onClick={save}>Save</Button>
        </Stack>
      </Modal>
    </>
  );
}

export function Toolbar({ editor, children }: { editor: Editor; children: ReactNode }): ReactNode {
  return (
    <div className={classes.toolbar}>
      {FORMATS.map(([label, icon, toggle, name, attributes]) => (
        <Tool
          key={label}
          label={label}
          icon={icon}
          pressed={editor.isActive(name, attributes)}
          onClick={() => toggle(editor.chain().focus()).run()}
        />
      ))}
      <LinkTools editor={editor} />
      {children}
    </div>
  );
}
