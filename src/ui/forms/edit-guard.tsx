import { type ReactNode, useState } from "react";
import { isSamePart, type Parts } from "~/platform/edits";
import { Trans } from "~/platform/macros";
import { Button, TextButton } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import type { FormResult } from "./form-result";

interface EditGuardProps {
  /** As stored now. */
  parts: Parts;
  reply: FormResult | undefined;
  pending: boolean;
}

/** A field that the server drew follows its default value until something is set in it. */
function pinFields(guard: HTMLInputElement | null): void {
  for (const field of guard?.form?.elements ?? []) {
    if (field instanceof HTMLTextAreaElement) Object.assign(field, { value: field.value });
    else if (field instanceof HTMLInputElement && field.type !== "file")
      Object.assign(field, { value: field.value, checked: field.checked });
  }
}

/** The fields keep what they were filled with while the page is loaded again, so what is sent as `was` must too. */
export function EditGuard({ parts, reply, pending }: EditGuardProps): ReactNode {
  const [base, setBase] = useState({ was: parts, reply, behind: false });
  if (!pending && reply !== base.reply && reply?.changed) {
    const was = { ...base.was, ...Object.fromEntries(reply.changed.map((name) => [name, parts[name] ?? null])) };
    setBase({ was, reply, behind: !isSamePart(was, parts) });
  }
  return (
    <>
      <input ref={pinFields} type="hidden" name="was" value={JSON.stringify(base.was, (_, value) => value ?? null)} />
      {base.behind && (
        <Notice>
          <Trans>
            Your changes are saved, beside some by somebody else.{" "}
            <TextButton onClick={() => location.reload()}>Load the page again</TextButton> to see theirs.
          </Trans>
        </Notice>
      )}
    </>
  );
}

export function ConflictChoice(): ReactNode {
  return (
    <Group>
      {/* Enter presses a form's first button, which must not be the one that overwrites. */}
      <button type="submit" hidden />
      <Button type="submit" variant="default" name="overwrite" value="on">
        <Trans>Save mine over theirs</Trans>
      </Button>
      <Button variant="default" onClick={() => location.reload()}>
        <Trans>Start again from theirs</Trans>
      </Button>
    </Group>
  );
}
