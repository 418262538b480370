import { IconCircleCheck, IconFileText, IconPhoto, type TablerIcon } from "@tabler/icons-react";
import { type ReactNode, useEffect, useId, useState } from "react";
import { DOCUMENT_FILES, PICTURE_FILES } from "~/platform/file-choices";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { Labelled } from "~/ui/kit/inputs";
import { useFormState } from "./action-form";
import classes from "./forms.module.css";

interface DropBoxProps {
  /** Without one, the file is not sent with the form. */
  name?: string;
  label: string;
  description?: string | undefined;
  formats: string;
  accept: string;
  maxBytes: number;
  icon: TablerIcon;
  error: string | undefined;
  /** What the box says once it holds something. */
  status: string | undefined;
  preview?: string | null | undefined;
  onChoose(file: File | undefined): void;
}

/** The native input covers the whole box, so that clicking, dropping and the keyboard all work as they always do. */
export function DropBox({
  name,
  label,
  description,
  formats,
  accept,
  maxBytes,
  icon,
  error,
  status,
  preview,
  onChoose,
}: DropBoxProps): ReactNode {
  const id = useId();
  const [broken, setBroken] = useState<string>();
  const Icon = status && !error ? IconCircleCheck : icon;
  return (
    <Labelled of={id} label={label} description={description} error={error}>
      <div className={classes.drop} data-invalid={error ? true : undefined} data-chosen={status ? true : undefined}>
        {preview && preview !== broken ? (
          <img src={preview} alt="" onError={() => setBroken(preview)} />
        ) : (
          <Icon size={28} stroke={1.6} aria-hidden />
        )}
        <strong>{status ?? t`Choose a file or drop it here`}</strong>
        <span id={`${id}-hint`}>
          <Trans>
            {formats}, up to {maxBytes / MEGABYTE} MB
          </Trans>
        </span>
        <input
          id={id}
          type="file"
          name={name}
          accept={accept}
          data-max-bytes={name && maxBytes}
          aria-invalid={Boolean(error)}
          aria-describedby={`${id}-hint${error ? ` ${id}-error` : ""}`}
          onChange={({ currentTarget }) => {
            onChoose(currentTarget.files?.[0]);
            // No form needs it to stay, and this way the same file can be chosen again once it is mended.
            if (!name) currentTarget.value = "";
          }}
        />
      </div>
    </Labelled>
  );
}

export function ResumeField(): ReactNode {
  const [file, setFile] = useState<File>();
  return (
    <DropBox
      name="resume"
      label={t`Resume`}
      {...DOCUMENT_FILES}
      maxBytes={LIMITS.documentBytes}
      icon={IconFileText}
      error={useFormState().field("resume").error}
      status={file?.name}
      onChoose={setFile}
    />
  );
}

export function PhotoField({ current }: { current?: string | null }): ReactNode {
  const [chosen, setChosen] = useState<{ name: string; url: string }>();
  useEffect(() => () => chosen && URL.revokeObjectURL(chosen.url), [chosen]);
  return (
    <DropBox
      name="photo"
      label={t`Profile Picture`}
      {...PICTURE_FILES}
      maxBytes={LIMITS.photoBytes}
      icon={IconPhoto}
      error={useFormState().field("photo").error}
      status={chosen?.name}
      preview={chosen?.url ?? current}
      onChoose={(file) => setChosen(file && { name: file.name, url: URL.createObjectURL(file) })}
    />
  );
}
