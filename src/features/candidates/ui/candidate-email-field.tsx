import { useDebouncedValue } from "@mantine/hooks";
import { type ReactNode, useEffect, useId, useState } from "react";
import type { CandidateSummary } from "~/features/candidates/views";
import type { List } from "~/platform/lists";
import { fullName } from "~/platform/names";
import { callApi } from "~/ui/call-api";
import { EmailField, type Named } from "~/ui/forms/fields";
import type { TextInputProps } from "~/ui/kit/inputs";

/** For admins, who know people by name: typing one suggests their address. */
export function CandidateEmailField(props: Named<TextInputProps>): ReactNode {
  const listId = useId();
  const [typed, setTyped] = useState("");
  const [q] = useDebouncedValue(typed.trim(), 200);
  const [people, setPeople] = useState<CandidateSummary[]>([]);
  useEffect(() => {
    if (q.length < 2) return;
    let wanted = true;
    void callApi<List<CandidateSummary>>("GET", `candidates?${new URLSearchParams({ q, pageSize: "8" })}`).then(
      ({ result }) => wanted && setPeople(result?.items ?? []),
    );
    return () => {
      wanted = false;
    };
  }, [q]);
  return (
    <>
      <EmailField
        {...props}
        placeholder="Type a name to find it"
        autoComplete="off"
        list={listId}
        onChange={({ target }) => setTyped(target.value)}
      />
      <datalist id={listId}>
        {people.map((person) => (
          // Firefox matches the typed text against the label alone.
          <option key={person.id} value={person.email} label={`${fullName(person)}, ${person.email}`} />
        ))}
      </datalist>
    </>
  );
}
