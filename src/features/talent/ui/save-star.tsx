import { IconStar, IconStarFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { CandidateSummary } from "~/features/candidates/views";
import { fullName } from "~/platform/names";
import { ActionForm, useActionForm } from "~/ui/forms/action-form";
import { IconButton } from "~/ui/kit/button";

/** The page's action handles the intent "save". */
export function SaveStar({ candidate }: { candidate: CandidateSummary }): ReactNode {
  const form = useActionForm("save");
  const saved = form.pending ? form.fetcher.formData?.has("saved") : candidate.saved;
  return (
    <ActionForm form={form} values={{ id: candidate.id, ...(!saved && { saved: "on" }) }}>
      <IconButton
        type="submit"
        variant="subtle"
        aria-pressed={Boolean(saved)}
        aria-label={`Save ${fullName(candidate)}`}
      >
        {saved ? (
          <IconStarFilled size={22} color="#c98a00" />
        ) : (
          <IconStar size={22} stroke={1.7} color="var(--muted)" />
        )}
      </IconButton>
    </ActionForm>
  );
}
