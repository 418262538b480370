import type { ReactNode } from "react";
import { useState } from "react";
import { rowName } from "~/features/spreadsheets/row-places";
import type { ImportReport } from "~/features/spreadsheets/schemas";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text, VisuallyHidden } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import classes from "./change-list.module.css";

const SHOWN_AT_ONCE = 25;

type Change = ImportReport["changes"][number];

function People({ title, people }: { title: string; people: Change[] }): ReactNode {
  const [chosen, setChosen] = useState(1);
  if (people.length === 0) return null;
  const pages = Math.ceil(people.length / SHOWN_AT_ONCE);
  const page = Math.min(chosen, pages);
  return (
    <Panel title={`${title} (${formatCount(people.length)})`}>
      <ul className={classes.people}>
        {people
          .slice((page - 1) * SHOWN_AT_ONCE, page * SHOWN_AT_ONCE)
          .map(({ name, email, differences, ...place }) => (
            <li key={rowName(place)}>
              <div>
                <strong>{name}</strong>
                <Text size="sm" c="dimmed">
                  {email && `${email} · `}row {rowName(place)}
                </Text>
              </div>
              {differences.length > 0 && (
                <dl>
                  {differences.map(({ label, from, to }) => (
                    <div key={label}>
                      <dt>{label}</dt>
                      <dd>
                        {from ? <del>{from}</del> : <i>none</i>} <span aria-hidden>→</span>
                        <VisuallyHidden>becomes</VisuallyHidden> <ins>{to || "none"}</ins>
                      </dd>
                    </div>
                  ))}
                </dl>
              )}
            </li>
          ))}
      </ul>
      {pages > 1 && (
        <Group justify="flex-end" gap="xs">
          <Text size="sm" c="dimmed">
            Page {formatCount(page)} of {formatCount(pages)}
          </Text>
          <Button variant="default" size="xs" disabled={page === 1} onClick={() => setChosen(page - 1)}>
            Previous
          </Button>
          <Button variant="default" size="xs" disabled={page === pages} onClick={() => setChosen(page + 1)}>
            Next
          </Button>
        </Group>
      )}
    </Panel>
  );
}

/** All that the import would do. An old sheet shows here what it would turn back. */
export function ChangeList({ report: { changes, newCohorts } }: { report: ImportReport }): ReactNode {
  return (
    <>
      {newCohorts.length > 0 && (
        <Panel title={`New cohorts (${formatCount(newCohorts.length)})`}>
          <ul className={classes.people}>
            {newCohorts.map(({ name, courseName, startsOn, endsOn }) => (
              <li key={`${courseName} ${name}`}>
                <strong>{name}</strong>
                <span>
                  {courseName}, {formatDate(startsOn)} to {formatDate(endsOn)}
                </span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <People title="Changes to people on record" people={changes.filter(({ isNew }) => !isNew)} />
      <People title="New people" people={changes.filter(({ isNew }) => isNew)} />
    </>
  );
}

interface HeldBackProps {
  report: ImportReport;
  included: boolean | undefined;
  onChange(included: boolean): void;
}

export function HeldBack({ report: { heldBack }, included = false, onChange }: HeldBackProps): ReactNode {
  if (heldBack === 0 && !included) return null;
  const rows = heldBack === 1 ? "1 row is" : `${formatCount(heldBack)} rows are`;
  return (
    <Notice tone="warm" title={included ? "People who were erased will be added again" : `${rows} held back`}>
      <p>
        The sheet has the address of somebody who was erased. Add them again only if they have come back to the school.
      </p>
      <Checkbox
        mt="xs"
        label="Import them all the same"
        checked={included}
        onChange={({ target }) => onChange(target.checked)}
      />
    </Notice>
  );
}
