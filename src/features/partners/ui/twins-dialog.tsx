import { type ReactNode, useEffect, useState } from "react";
import type { Organization } from "~/features/accounts/views";
import type { PartnerDetails, TwinsPreview } from "~/features/partners/schemas";
import { idsOf } from "~/platform/grouping";
import { callApi } from "~/ui/call-api";
import { Facts } from "~/ui/facts";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { Loader } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";

interface TwinsProps {
  partner: PartnerDetails;
  /** Of the same kind. */
  others: Organization[];
}

function TwinsForm({ partner, others, onDone }: TwinsProps & { onDone(): void }): ReactNode {
  const [otherId, setOtherId] = useState(others.find(({ id }) => idsOf(partner.twins).includes(id))?.id ?? "");
  const [loaded, setLoaded] = useState<{
    otherId: string;
    preview: TwinsPreview | undefined;
    problem: string | undefined;
  }>();
  useEffect(() => {
    if (!otherId) return;
    void callApi<TwinsPreview>("GET", `organizations/${partner.id}/merges/${otherId}`).then(({ result, problem }) =>
      setLoaded({ otherId, preview: result, problem: problem?.message }),
    );
  }, [partner.id, otherId]);
  const { preview, problem } = loaded?.otherId === otherId ? loaded : {};
  const obstacle = problem ?? preview?.obstacles.join(" ");
  return (
    <ActionForm intent="merge" done="The two are one now." onDone={onDone}>
      <SelectField
        name="otherId"
        label="Its twin, which is gone afterwards"
        options={others.map(({ id, name, firstContact }) => ({
          value: id,
          label: firstContact ? `${name} (${firstContact})` : name,
        }))}
        defaultValue={otherId}
        onChange={({ target }) => setOtherId(target.value)}
      />
      {otherId && !preview && !problem && <Loader aria-label="Looking at what would move" />}
      {obstacle && <Notice tone="bad">{obstacle}</Notice>}
      {preview && !obstacle && (
        <>
          <Facts items={Object.fromEntries(preview.moves.map(({ label, count }) => [label, count]))} />
          {preview.losses.length > 0 && <Notice tone="warm">{preview.losses.join(" ")}</Notice>}
          <Text size="sm">
            Everything of {preview.other.name} moves here. Those who log in at either then see what both have:{" "}
            {partner.kind === "company"
              ? "requirements, interviews and offers"
              : "the students who are linked and have consented"}
            . This cannot be undone.
          </Text>
          <SubmitButton size="md" color="red">
            Merge
          </SubmitButton>
        </>
      )}
    </ActionForm>
  );
}

/** The page's action handles the intent "merge". */
export function TwinsDialog(props: TwinsProps): ReactNode {
  return (
    <FormDialog title={`Merge a twin into ${props.partner.name}`} trigger={openButton("Merge a twin", { size: "sm" })}>
      {(close) => <TwinsForm {...props} onDone={close} />}
    </FormDialog>
  );
}
