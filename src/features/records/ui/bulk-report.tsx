import { type ReactNode, useEffect, useRef } from "react";
import type { BulkAction } from "~/features/records/labels";
import type { BulkResults } from "~/features/records/schemas";
import { formatCount } from "~/platform/ratio";
import { Notice } from "~/ui/notice";
export const WORDING: Record<BulkAction, { button: string; effect: string; done: string }> = {
  owner: { button: "Set owner", effect: "It replaces any owner that they have.", done: "Changed the owner" },
  available: {
    button: "Make available",
    effect: "Employers then see those who have consented.",
    done: "Made available",
  },
  unavailable: {
    button: "Take off the list",
    effect: "Interviews that are already arranged stay.",
    done: "Took off the list",
  },
  seat: {
    button: "Admit and enroll",
    effect: "Each is mailed their admission, in this order, while seats last.",
    done: "Enrolled",
  },
  university: { button: "Link", effect: "The university then sees those who have consented.", done: "Linked" },
  invite: { button: "Send", effect: "Each is mailed a link to set a password.", done: "Invited" },
  erase: {
    button: "Delete",
    effect:
      "This erases their profiles, files, answers, grades, interviews and accounts, and cannot be undone. Anonymous counts stay.",
    done: "Deleted",
  },
};

export const peopleCount = (count: number): string => `${formatCount(count)} ${count === 1 ? "person" : "people"}`;

const MOST_NAMED = 20;

export function inShort(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(", ")}${more > 0 ? ` and ${formatCount(more)} more` : ""}`;
}

/** People with the same thing to be said of them share a line. */
function Remarks({ results, prefix }: { results: BulkResults["results"]; prefix: string }): ReactNode {
  return [...new Set(results.flatMap(({ note }) => note ?? []))].map((note) => (
    <li key={note}>
      {prefix}
      {inShort(results.flatMap((result) => (result.note === note ? result.name : [])))}. {note}
    </li>
  ));
}

export function BulkReport({ result }: { result: BulkResults | undefined }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (result) element.current?.scrollIntoView({ block: "center" });
  }, [result]);
  if (!result) return null;
  const done = result.results.filter((one) => one.done);
  const skipped = result.results.filter((one) => !one.done);
  const title = `${WORDING[result.action].done}: ${peopleCount(done.length)}.${skipped.length > 0 ? ` Skipped: ${skipped.length}.` : ""}`;
  return (
    <div ref={element}>
      <Notice tone={skipped.length > 0 ? "warm" : "good"} title={title}>
        <ul className="bullets">
          <Remarks results={skipped} prefix="Skipped " />
          <Remarks results={done} prefix="" />
        </ul>
      </Notice>
    </div>
  );
}
