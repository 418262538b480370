import { uuidv4 } from "lib0/random";
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from "react";
import { MAX_CHAT_LENGTH } from "~/features/room/labels";
import { Trans, t } from "~/platform/macros";
import { callApi } from "~/ui/call-api";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import type { Meeting } from "./meeting";
import classes from "./room.module.css";

export function Chat({ meeting: { chat, roomPath } }: { meeting: Meeting }): ReactNode {
  const log = useRef<HTMLDivElement>(null);
  const [draft, setDraft] = useState({ lineId: "", text: "" });
  const [error, setError] = useState<string>();
  useEffect(() => {
    if (chat.length > 0) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [chat]);

  async function send(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!draft.text.trim()) return;
    setDraft({ lineId: "", text: "" });
    const { problem } = await callApi("POST", `${roomPath}/room/chat`, draft);
    setError(problem && t`Not sent. ${problem.fields?.text ?? problem.message}`);
    if (problem) setDraft((typed) => (typed.text ? { ...typed, text: `${draft.text} ${typed.text}` } : draft));
  }

  return (
    <Panel title={t`Chat`}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <div ref={log} className={classes.chat} role="log" aria-label={t`Messages`} tabIndex={0}>
        {chat.length === 0 && (
          <Text size="sm" c="dimmed">
            <Trans>Everyone in the room reads what you write here.</Trans>
          </Text>
        )}
        {chat.map(({ id, author, text }) => (
          <p key={id}>
            <strong>{author}</strong>
            {text}
          </p>
        ))}
      </div>
      <form onSubmit={send}>
        <Group gap="xs" align="flex-start" wrap="nowrap">
          <TextInput
            flex={1}
            aria-label={t`Message`}
            placeholder={t`Message`}
            autoComplete="off"
            maxLength={MAX_CHAT_LENGTH}
            error={error}
            value={draft.text}
            onChange={({ target }) => setDraft({ lineId: uuidv4(), text: target.value })}
          />
          <Button type="submit" variant="default" size="md">
            <Trans>Send</Trans>
          </Button>
        </Group>
      </form>
    </Panel>
  );
}
