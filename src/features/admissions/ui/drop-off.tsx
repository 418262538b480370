import type { ReactNode } from "react";
import type { DropOff } from "~/features/admissions/form-schemas";
import { formatCount, ratioOf } from "~/platform/ratio";
import { Disclosure } from "~/ui/disclosure";
import { RateBars } from "~/ui/figures";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";

export function DropOffPanel({ versions }: { versions: DropOff[] }): ReactNode {
  return (
    <Panel title="Where people give up">
      {versions.length === 0 && <Text c="dimmed">Nobody has begun this form yet.</Text>}
      {versions.map(({ version, since, pages, sent }, index) => (
        <Disclosure
          key={version}
          open={index === 0}
          label={`Version ${version}: ${formatCount(sent)} sent, of ${formatCount(pages[0]?.reached ?? 0)} begun`}
        >
          <RateBars
            caption={`Who gave up on each page of version ${version}`}
            bars={pages.map(({ title, reached, gaveUp }, page) => ({
              key: String(page),
              label: `${page + 1}. ${title}`,
              of: ratioOf(gaveUp, reached),
            }))}
          />
          <Text size="xs" c="dimmed" mt="xs">
            Of those who reached each page since <Instant value={since} as="date" />. Somebody who is still at it counts
            until they go on.
          </Text>
        </Disclosure>
      ))}
    </Panel>
  );
}
