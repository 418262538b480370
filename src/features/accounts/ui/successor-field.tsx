import type { ReactNode } from "react";
import { useEffect, useState } from "react";
import type { UnfinishedWork } from "~/features/accounts/views";
import { listed } from "~/platform/speech";
import { SelectField } from "~/ui/forms/fields";
import { Loader } from "~/ui/kit/progress";
import { Notice } from "~/ui/notice";

/** Asks who takes over, if there is anything to take. It reads that when its dialog opens. */
export function SuccessorField({ userId, atCompany }: { userId: string; atCompany: boolean }): ReactNode {
  const [left, setLeft] = useState<UnfinishedWork | "unknown">();
  useEffect(() => {
    fetch(`/api/v1/users/${userId}/work`)
      .then((response) => (response.ok ? response.json() : "unknown"))
      .then(setLeft, () => setLeft("unknown"));
  }, [userId]);
  if (!left) return <Loader aria-label="Looking for unfinished work" />;
  if (left === "unknown")
    return (
      <Notice tone="warm">We could not list their unfinished work. Any that they have goes to a colleague.</Notice>
    );
  if (left.work.length === 0) return null;
  const work = `They still have ${listed(left.work)}.`;
  if (left.successors.length === 0) {
    return (
      <Notice tone="warm">
        {work} The company has no other manager, so their inquiries and coming interviews are canceled. To hand them on,
        invite one first.
      </Notice>
    );
  }
  return (
    <SelectField
      name="successorId"
      label="Who takes over?"
      description={`${work} ${atCompany ? "If a booked time does not suit whoever takes over, the candidate is asked to pick another." : "Tasks about people whom they cannot open come to you."}`}
      placeholder={null}
      options={left.successors.map(({ id, name }) => ({ value: id, label: name }))}
    />
  );
}
