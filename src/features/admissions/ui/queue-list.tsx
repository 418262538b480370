import { Checkbox } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { PROMISED_DAYS } from "~/features/admissions/case-rules";
import type { CaseSummary } from "~/features/admissions/queue-schemas";
import { fullName } from "~/platform/names";
import { Tag } from "~/ui/surfaces";
import classes from "./queue.module.css";

export function WaitTag({ item: { businessDaysWaiting: days } }: { item: CaseSummary }): ReactNode {
  if (days === null || days < PROMISED_DAYS.from) return null;
  const overdue = days > PROMISED_DAYS.to;
  return (
    <Tag tone={overdue ? "bad" : "warm"}>
      {overdue ? "Overdue" : "Due"}: {days} business days
    </Tag>
  );
}

interface QueueListProps {
  items: CaseSummary[];
  openId: string | undefined;
  addressOf(id: string): string;
  onOpen(id: string): void;
  ticked: string[];
  onTick(ids: string[]): void;
}

export function QueueList({ items, openId, addressOf, onOpen, ticked, onTick }: QueueListProps): ReactNode {
  const all = ticked.length === items.length;
  return (
    <div className={classes.list}>
      <Checkbox
        label="Everyone on this page"
        checked={all}
        indeterminate={ticked.length > 0 && !all}
        onChange={() => onTick(all ? [] : items.map(({ id }) => id))}
      />
      <ul aria-label="Queue">
        {items.map((item) => (
          <li key={item.id} data-open={item.id === openId || undefined}>
            <Checkbox
              aria-label={`Select ${fullName(item)}`}
              checked={ticked.includes(item.id)}
              onChange={({ target }) =>
                onTick(target.checked ? [...ticked, item.id] : ticked.filter((id) => id !== item.id))
              }
            />
            <Link
              to={addressOf(item.id)}
              replace
              preventScrollReset
              onClick={({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey || onOpen(item.id)}
              aria-current={item.id === openId || undefined}
            >
              <strong>{fullName(item)}</strong>
              <span>
                {[item.cohort ?? item.courseName, item.score !== null && `${item.score}/${item.outOf}`]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <div>
                <WaitTag item={item} />
                {item.needsAccommodation && <Tag>Accommodation</Tag>}
              </div>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
