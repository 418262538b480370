import type { KeyboardEvent, ReactNode } from "react";
import { useId, useState } from "react";
import type { SectionItem } from "~/features/site/page-schemas";
import { t } from "~/platform/macros";
import classes from "./section-parts.module.css";
import { Steps } from "./sections";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Steps of several groups, such as applicants and employers, get a tab each. */
export function StepTabs({ label, items }: { label: string; items: SectionItem[] }): ReactNode {
  const [id, [open, setOpen]] = [useId(), useState(0)];
  const groups = [...new Set(items.map(({ group }) => group))];
  if (groups.length < 2) return <Steps steps={items} />;

  function move({ key, currentTarget }: KeyboardEvent): void {
    const next = (open + (ARROWS[key] ?? 0) + groups.length) % groups.length;
    setOpen(next);
    if (next !== open) currentTarget.querySelectorAll("button")[next]?.focus();
  }
  return (
    <>
      <div role="tablist" aria-label={t`${label} for`} className={classes.tabs} onKeyDown={move}>
        {groups.map((group, index) => (
          <button
            key={group ?? ""}
            type="button"
            role="tab"
            id={`${id}${index}`}
            aria-controls={`${id}${index}-steps`}
            aria-selected={index === open}
            tabIndex={index === open ? 0 : -1}
            onClick={() => setOpen(index)}
          >
            {group ?? t`Everybody`}
          </button>
        ))}
      </div>
      {groups.map((group, index) => (
        <div
          key={group ?? ""}
          role="tabpanel"
          id={`${id}${index}-steps`}
          aria-labelledby={`${id}${index}`}
          hidden={index !== open}
        >
          <Steps steps={items.filter((item) => item.group === group)} />
        </div>
      ))}
    </>
  );
}
