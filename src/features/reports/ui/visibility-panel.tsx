import type { ReactNode } from "react";
import type { Standing } from "~/features/reports/schemas";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Text } from "~/ui/kit/text";
import { useMay } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

function obstacles({ sharedWithEmployers, emailConfirmed }: Standing): string[] {
  return [
    ...(sharedWithEmployers ? [] : ["consented to being shown"]),
    ...(emailConfirmed ? [] : ["confirmed their address"]),
  ];
}

/** Whether employers see a person and, if not, why. The page's action handles the intent "availability". */
export function VisibilityPanel({ standing }: { standing: Standing }): ReactNode {
  const { available, cohort, stage, listingRefusal } = standing;
  const lists = useMay()("hiring.manage");
  const missing = obstacles(standing);
  const shown = available && missing.length === 0;
  return (
    <Panel
      title="Employers"
      aside={<Tag tone={shown ? "good" : "neutral"}>{shown ? "Shown to employers" : "Not shown"}</Tag>}
    >
      <Text size="sm" c="dimmed">
        {listingRefusal ??
          (missing.length > 0
            ? `Employers will not see this person before they have ${missing.join(" and ")}.`
            : "This person has consented to being shown and has confirmed their address.")}
      </Text>
      {!listingRefusal && lists && (
        <ActionForm intent="availability" values={available ? {} : { available: "on" }}>
          <SubmitButton w="fit-content" variant={available || !cohort || stage === "hired" ? "default" : "filled"}>
            {available ? "Take off the employers' list" : "Make available to employers"}
          </SubmitButton>
        </ActionForm>
      )}
    </Panel>
  );
}
