import { IconPhoto } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import { PICTURE_FILES } from "~/platform/file-choices";
import { LIMITS, tooLargeMessage } from "~/platform/limits";
import type { Problem } from "~/platform/problem";
import { PUBLIC_IMAGES, publicImageUrl } from "~/platform/public-images";
import { useFormState } from "~/ui/forms/action-form";
import { DropBox } from "~/ui/forms/file-field";
import { Button } from "~/ui/kit/button";

type Use = "logo" | "cover" | "figure";

async function upload(file: File, use: Use): Promise<{ id: string } | { error: string }> {
  if (file.size > LIMITS.photoBytes) return { error: tooLargeMessage(LIMITS.photoBytes) };
  const body = new FormData();
  body.set("file", file);
  body.set("use", use);
  try {
    const reply: { id: string } | Problem = await (await fetch(PUBLIC_IMAGES, { method: "POST", body })).json();
    return "id" in reply ? reply : { error: reply.fields?.file ?? reply.message };
  } catch {
    return { error: "The image did not get through. Check your connection and choose it again." };
  }
}

interface ImageFieldProps {
  name: string;
  label: string;
  use: Use;
  initial?: string | null | undefined;
  onChange?(id: string): void;
}

/** Uploads as soon as a file is chosen, and gives its form the image's id. */
export function ImageField({ name, label, use, initial, onChange }: ImageFieldProps): ReactNode {
  const form = useFormState();
  const [id, setId] = useState(initial ?? "");
  const [state, setState] = useState<{ uploading?: true; error?: string }>({});
  const latest = useRef<File>(undefined);
  function change(changed: string): void {
    setId(changed);
    setState({});
    form.markEdited(name);
    onChange?.(changed);
  }
  async function choose(file: File | undefined): Promise<void> {
    if (!file) return;
    latest.current = file;
    setState({ uploading: true });
    const outcome = await upload(file, use);
    if (latest.current === file) "id" in outcome ? change(outcome.id) : setState(outcome);
  }
  return (
    <div>
      <input type="hidden" name={name} value={state.uploading ? "uploading" : id} />
      <DropBox
        label={label}
        {...PICTURE_FILES}
        maxBytes={LIMITS.photoBytes}
        icon={IconPhoto}
        error={state.error ?? form.field(name).error}
        status={state.uploading ? "Uploading…" : id ? "Choose another" : undefined}
        preview={id && publicImageUrl(id)}
        onChoose={choose}
      />
      {id && (
        <Button variant="subtle" size="compact-sm" onClick={() => change("")}>
          Remove the {label.toLowerCase().replace(" (optional)", "")}
        </Button>
      )}
    </div>
  );
}
