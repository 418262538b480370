import type { ReactNode } from "react";
import { Link } from "react-router";
import type { CaseSummary } from "~/features/admissions/queue-schemas";
import { PUBLIC_KEY } from "~/features/assessments/labels";
import { fullName } from "~/platform/names";
import { PageBox, RowBox, type Selection } from "~/ui/lists/selection";
import { useSchool } from "~/ui/school";
import { Tag } from "~/ui/tag";
import classes from "./queue.module.css";
import { StepWait } from "./steps/step-lists";

export function WaitTag({ item: { businessDaysWaiting: days, step } }: { item: CaseSummary }): ReactNode {
  const { answerDays } = useSchool();
  if (step) return <StepWait step={step} />;
  if (days === null || days < answerDays.from) return null;
  const overdue = days > answerDays.to;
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
  selection: Selection<CaseSummary>;
}

export function QueueList({ items, openId, addressOf, onOpen, selection }: QueueListProps): ReactNode {
  return (
    <div className={classes.list}>
      <PageBox selection={selection} />
      <ul aria-label="Queue">
        {items.map((item) => (
          <li key={item.id} data-open={item.id === openId || undefined}>
            <RowBox selection={selection} row={item} />
            <Link
              to={addressOf(item.id)}
              replace
              preventScrollReset
              onClick={({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey || onOpen(item.id)}
              aria-current={item.id === openId || undefined}
            >
              <strong>
                {item.reservePlace && `${item.reservePlace}. `}
                {fullName(item)}
              </strong>
              <span>
                {[
                  item.cohort ?? item.courseName,
                  item.state === "in_step" && item.step?.title,
                  item.score !== null && `${item.score}/${item.outOf}`,
                  item.soFar && `${item.soFar.score}/${item.outOf} so far`,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <div>
                <WaitTag item={item} />
                {item.passedWithPublicKey && <Tag tone="warm">{PUBLIC_KEY}</Tag>}{" "}
                {item.flags.length > 0 && <Tag tone="warm">Check: {item.flags.join(", ")}</Tag>}
                {item.disputed && <Tag tone="warm">Disputed</Tag>}
                {item.needsAccommodation && <Tag>Accommodation</Tag>}
              </div>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
