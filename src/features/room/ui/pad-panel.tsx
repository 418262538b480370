import { keymap } from "@codemirror/view";
import { IconPlayerPlay } from "@tabler/icons-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { yCollab, yUndoManagerKeymap } from "y-codemirror.next";
import { languageOf } from "~/features/room/pad-language";
import type { Run } from "~/features/room/protocol";
import { LANGUAGES, VERDICTS } from "~/platform/code";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { callApi } from "~/ui/call-api";
import { CodeBlock } from "~/ui/code/code-editor";
import { createEditor, showLanguage } from "~/ui/code/editor-setup";
import { optionsOf } from "~/ui/forms/fields";
import { Button } from "~/ui/kit/button";
import { Select } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Meeting } from "./meeting";
import classes from "./room.module.css";
import type { SharedPad } from "./shared-pad";

function SharedEditor({ pad, onTooLong }: { pad: SharedPad; onTooLong(): void }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<ReturnType<typeof createEditor>>(undefined);
  const tooLong = useEffectEvent(onTooLong);
  useEffect(() => {
    if (!parent.current) return;
    // Undo takes back one's own typing only.
    const editing = [keymap.of(yUndoManagerKeymap), yCollab(pad.text, pad.awareness)];
    const editor = createEditor(parent.current, {
      label: t`Shared code`,
      code: pad.text.toString(),
      editing,
      onTooLong: () => tooLong(),
    });
    view.current = editor;
    return () => editor.destroy();
  }, [pad]);
  const { language } = pad;
  useEffect(() => showLanguage(view.current, language), [language]);
  return <div ref={parent} />;
}

function Output({ run: { outcome, stdout, stderr, by } }: { run: Run }): ReactNode {
  return (
    <>
      <Group gap="xs">
        <Tag tone={outcome === "ok" ? "good" : "bad"}>{outcome === "ok" ? t`Finished` : VERDICTS[outcome]}</Tag>
        <Text size="sm" c="dimmed">
          {outcome === "not_run" ? t`This server cannot run that language.` : t`Run by ${by}`}
        </Text>
      </Group>
      {outcome !== "not_run" && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
        <section className={classes.output} aria-label={t`Output`} tabIndex={0}>
          <CodeBlock>{stdout + stderr || t`Nothing was printed.`}</CodeBlock>
        </section>
      )}
    </>
  );
}

export function PadPanel({ meeting: { pad, run, roomPath } }: { meeting: Meeting }): ReactNode {
  const [running, setRunning] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  async function runCode(): Promise<void> {
    setRunning(true);
    const { problem } = await callApi("POST", `${roomPath}/room/run`, {
      language: pad.language,
      code: pad.text.toString(),
    });
    setTrouble(problem && (problem.fields?.code ?? problem.message));
    setRunning(false);
  }
  const controls = (
    <Group gap="xs">
      <Select
        aria-label={t`Language`}
        size="sm"
        data={optionsOf(LANGUAGES)}
        value={pad.language}
        onChange={({ target }) => {
          pad.language = languageOf(target.value);
        }}
      />
      <Button leftSection={<IconPlayerPlay size={17} aria-hidden />} busy={running} onClick={runCode}>
        <Trans>Run</Trans>
      </Button>
    </Group>
  );
  return (
    <Panel title={t`Code pad`} aside={controls}>
      <SharedEditor pad={pad} onTooLong={() => setTrouble(t`The pad takes ${LIMITS.codeBytes / 1024} KB of code.`)} />
      <Text size="xs" c="dimmed">
        <Trans>
          Everyone types here together, and it is kept with the interview. Escape, then Tab, leaves the editor.
        </Trans>
        {pad.language === "java" && ` ${t`Java starts at the main method of the class Main.`}`}
      </Text>
      {trouble && <Notice tone="bad">{trouble}</Notice>}
      <Stack gap="xs" aria-live="polite">
        {run && <Output run={run} />}
      </Stack>
    </Panel>
  );
}
