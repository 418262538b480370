import { IconFileText, IconPhoto, IconPresentation, IconVideo } from "@tabler/icons-react";
import { type ReactNode, useEffect, useReducer } from "react";
import { PROFILE_FILES, type ProfileFile } from "~/features/candidates/labels";
import type { CandidateProfile } from "~/features/candidates/views";
import { DOCUMENT_FILES, PICTURE_FILES } from "~/platform/file-choices";
import { LIMITS, MEGABYTE, tooLargeMessage } from "~/platform/limits";
import { msg, Trans, t } from "~/platform/macros";
import { BAD_VIDEO, VIDEO_HEAD_BYTES, videoTypeOf } from "~/platform/video";
import { say, worded } from "~/platform/words";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { DropBox } from "~/ui/forms/file-field";
import { UnsavedGuard } from "~/ui/forms/unsaved-guard";
import { useUpload } from "~/ui/forms/use-upload";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Progress } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import classes from "./candidates.module.css";

const BOXES = worded({
  resume: { files: DOCUMENT_FILES, maxBytes: LIMITS.documentBytes, icon: IconFileText },
  photo: { files: PICTURE_FILES, maxBytes: LIMITS.photoBytes, icon: IconPhoto },
  video: {
    files: { formats: msg`MP4 or WebM`, accept: ".mp4,.m4v,.webm" },
    maxBytes: LIMITS.videoBytes,
    icon: IconVideo,
  },
  presentation: { files: { formats: "PDF", accept: ".pdf" }, maxBytes: LIMITS.documentBytes, icon: IconPresentation },
});

interface Stored {
  name: string;
  url: string;
  size?: number;
}

const nameOf = (kind: ProfileFile): string => PROFILE_FILES[kind].toLowerCase();

function sizeLabel(bytes: number): string {
  return bytes < MEGABYTE ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / MEGABYTE).toFixed(1)} MB`;
}

async function looksWrong(video: File): Promise<boolean> {
  try {
    return !(await videoTypeOf(new Uint8Array(await video.slice(0, VIDEO_HEAD_BYTES).arrayBuffer())));
  } catch {
    // The check could not be loaded or run. The server makes its own.
    return false;
  }
}

function RemoveButton({ kind }: { kind: ProfileFile }): ReactNode {
  return (
    <ConfirmDialog
      intent="removeFile"
      values={{ kind }}
      question={t`Remove your ${{ file: nameOf(kind) }}?`}
      done={t`Your ${{ file: nameOf(kind) }} is removed.`}
      confirmLabel={t`Remove`}
      destructive
      trigger={(open) => (
        <Button variant="default" size="xs" onClick={open} aria-label={t`Remove ${{ file: nameOf(kind) }}`}>
          <Trans>Remove</Trans>
        </Button>
      )}
    >
      <Trans>Employers will no longer see it. You can upload another at any time.</Trans>
    </ConfirmDialog>
  );
}

interface FileBoxProps {
  kind: ProfileFile;
  stored: Stored | null;
  onBusy(change: 1 | -1): void;
}

function FileBox({ kind, stored, onBusy }: FileBoxProps): ReactNode {
  const { percent, error, saved, send, refuse, cancel } = useUpload();
  const { files, ...box } = BOXES[kind];
  const busy = percent !== undefined;
  useEffect(() => {
    if (!busy) return;
    onBusy(1);
    return () => onBusy(-1);
  }, [busy, onBusy]);

  async function choose(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > box.maxBytes) return refuse(tooLargeMessage(box.maxBytes));
    if (kind === "video") return (await looksWrong(file)) ? refuse(say(BAD_VIDEO)) : send("/api/v1/me/video", file);
    const form = new FormData();
    form.set("file", file);
    send(`/api/v1/me/files/${kind}`, form);
  }

  const preview = kind === "photo" ? stored?.url : undefined;
  const status = stored ? t`Choose a file to replace it` : undefined;
  return (
    <div className={classes.fileBox}>
      <DropBox
        {...files}
        {...box}
        label={PROFILE_FILES[kind]}
        error={error}
        status={status}
        preview={preview}
        onChoose={choose}
      />
      {busy && (
        <Group gap="xs" wrap="nowrap">
          <Progress value={percent} flex={1} aria-label={t`Uploading your ${{ file: nameOf(kind) }}`} />
          <Text size="sm">{percent}%</Text>
          <Button
            variant="default"
            size="xs"
            onClick={cancel}
            disabled={percent === 100}
            aria-label={t`Cancel the ${{ file: nameOf(kind) }} upload`}
          >
            <Trans>Cancel</Trans>
          </Button>
        </Group>
      )}
      {!busy && stored && (
        <Group gap="xs" wrap="nowrap" justify="space-between">
          <Text size="sm" c="dimmed" miw={0}>
            <a href={stored.url} download>
              {stored.name}
            </a>{" "}
            {stored.size && sizeLabel(stored.size)}
          </Text>
          <RemoveButton kind={kind} />
        </Group>
      )}
      <Text size="sm" c="dimmed" role="status">
        {saved && stored && t`Your ${{ file: nameOf(kind) }} is saved.`}
      </Text>
    </div>
  );
}

/** A file is saved as soon as it is chosen. The page's action handles the intent "removeFile". */
export function ProfileFiles({ profile }: { profile: CandidateProfile }): ReactNode {
  const [uploads, countUpload] = useReducer((count: number, change: 1 | -1) => count + change, 0);
  const stored = { ...profile, photo: profile.photoUrl ? { name: t`Your photo`, url: profile.photoUrl } : null };
  return (
    <div id="files">
      <Panel title={t`Files`}>
        <div className={classes.fileBoxes}>
          {(Object.keys(PROFILE_FILES) as ProfileFile[]).map((kind) => (
            <FileBox key={kind} kind={kind} stored={stored[kind]} onBusy={countUpload} />
          ))}
        </div>
        <UnsavedGuard unsaved={uploads > 0} />
      </Panel>
    </div>
  );
}
