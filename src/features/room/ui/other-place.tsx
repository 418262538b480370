import { type ReactNode, type SubmitEvent, useState } from "react";
import { Trans, t } from "~/platform/macros";
import { callApi } from "~/ui/call-api";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import type { Meeting } from "./meeting";

export interface Fallback {
  meetingUrl: string | null;
  mayGiveLink: boolean;
}

function LinkForm({ roomPath }: { roomPath: string }): ReactNode {
  const [meetingUrl, setUrl] = useState("");
  const [error, setError] = useState<string>();
  async function send(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { problem } = await callApi("PUT", `${roomPath}/room/link`, { meetingUrl });
    setError(problem?.fields?.meetingUrl ?? problem?.message);
  }
  return (
    <Stack component="form" gap="xs" mt="xs" maw="32rem" onSubmit={send}>
      <TextInput
        label={t`Meeting link`}
        description={t`Your own Zoom, Teams or Meet link.`}
        inputMode="url"
        placeholder="https://"
        value={meetingUrl}
        onChange={({ target }) => setUrl(target.value)}
        error={error}
      />
      <Button type="submit" w="fit-content">
        <Trans>Give everybody this link</Trans>
      </Button>
    </Stack>
  );
}

/** The way out of a call that cannot connect. */
export function OtherPlace({ meeting, meetingUrl, mayGiveLink }: Fallback & { meeting: Meeting }): ReactNode {
  const failed = meeting.others.some(({ peer }) => peer.state === "failed");
  const link = meeting.link ?? (failed ? meetingUrl : null);
  if (link) {
    return (
      <Notice tone="warm" title={t`This interview goes on at ${new URL(link).host}`}>
        <Trans>Keep this page open for the chat and the code pad.</Trans>
        <Group mt="xs">
          <Button component="a" href={link} target="_blank" rel="noreferrer">
            <Trans>Open the meeting link</Trans>
          </Button>
        </Group>
      </Notice>
    );
  }
  if (!failed) return null;
  return (
    <Notice tone="warm" title={t`The call cannot connect`}>
      <Trans>A network between you blocks it.</Trans>{" "}
      {mayGiveLink ? (
        <LinkForm roomPath={meeting.roomPath} />
      ) : (
        t`Please stay: your interviewer can give you another link, which will show here.`
      )}
    </Notice>
  );
}
