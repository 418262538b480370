import type { ReactNode } from "react";
import { useEffect, useState } from "react";
import type { Trial } from "~/features/admissions/steps/plan-schemas";
import { recordPath } from "~/features/candidates/paths";
import type { Problem } from "~/platform/problem";
import { formatCount } from "~/platform/ratio";
import { callApi } from "~/ui/call-api";
import { Disclosure } from "~/ui/disclosure";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { PageLink } from "~/ui/rights";

const REACHED = { hired: "was hired", graduated: "graduated", admitted: "was admitted", applied: "" };

function Figures({
  trial: { judged, unknown, turnedAway, admitted, graduated, hired, letIn, people },
}: {
  trial: Trial;
}): ReactNode {
  if (judged === 0) return <Notice>Nobody has been through this yet, so there is nothing to try it on.</Notice>;
  return (
    <Notice
      tone={graduated > 0 || hired > 0 ? "warm" : "neutral"}
      title={`It would have turned away ${formatCount(turnedAway)} of ${formatCount(judged)}`}
    >
      <p>
        {turnedAway > 0 &&
          `Of those, ${formatCount(admitted)} went on to be admitted, ${formatCount(graduated)} to graduate and ${formatCount(hired)} to be hired. `}
        {letIn > 0 &&
          `It would have let through ${formatCount(letIn)} who failed; nobody knows how they would have done. `}
        {unknown > 0 && `For ${formatCount(unknown)} more it cannot be worked out.`}
      </p>
      {people.length > 0 && (
        <Disclosure label={people.length < turnedAway ? `The first ${people.length}` : "Who"}>
          {people.map(({ id, name, reached }) => (
            <div key={id}>
              <PageLink to={recordPath(id)} target="_blank">
                {name}
              </PageLink>{" "}
              {REACHED[reached]}
            </div>
          ))}
        </Disclosure>
      )}
    </Notice>
  );
}

/** What a setting that is being typed would have done. With a body it is a POST. */
export function TrialView({ path, body }: { path: string; body?: object }): ReactNode {
  const [reply, setReply] = useState<{ asked: string; result?: Trial | undefined; problem?: Problem | undefined }>();
  const asked = JSON.stringify([path, body]);
  useEffect(() => {
    let isWanted = true;
    const [address, input] = JSON.parse(asked);
    const timer = setTimeout(async () => {
      const answer = await callApi<Trial>(input ? "POST" : "GET", address, input ?? {});
      if (isWanted) setReply({ asked, ...answer });
    }, 500);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked]);
  if (reply?.asked !== asked)
    return (
      <Text size="sm" c="dimmed">
        Trying it on past applicants…
      </Text>
    );
  if (reply.result) return <Figures trial={reply.result} />;
  return (
    <Text size="sm" c="dimmed">
      {Object.values(reply.problem?.fields ?? {})[0] ?? reply.problem?.message}
    </Text>
  );
}
