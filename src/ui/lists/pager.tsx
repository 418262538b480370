import type { ReactNode } from "react";
import { Link, useNavigation, useSearchParams } from "react-router";
import { PAGE_SIZES } from "~/platform/limits";
import { t } from "~/platform/macros";
import { formatCount } from "~/platform/ratio";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import type { Listing } from "./listing";
import classes from "./lists.module.css";

/** Fades while the next page loads. */
export function Results({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={classes.results} aria-busy={useNavigation().state === "loading"}>
      {children}
    </div>
  );
}

export function Pager({
  list: { page, pageSize, total, more, items },
  forget,
  children,
}: {
  list: Listing<unknown>;
  /** A parameter that belongs to this page alone. */
  forget?: string;
  /** Beside the count. */
  children?: ReactNode;
}): ReactNode {
  const [params] = useSearchParams();
  const first = (page - 1) * pageSize + 1;
  const [range, count] = [`${first}–${first + items.length - 1}`, formatCount(total)];
  // A step that cannot be taken can still hold the focus, which is on it when the last page arrives.
  const step = (label: string, target: number, possible: boolean): ReactNode =>
    possible ? (
      <Button
        component={Link}
        to={`?${new URLSearchParams({ ...Object.fromEntries([...params].filter(([name]) => name !== forget)), page: String(target) })}`}
        variant="default"
      >
        {label}
      </Button>
    ) : (
      <Button variant="default" data-disabled aria-disabled>
        {label}
      </Button>
    );
  return (
    <nav className={classes.pager} aria-label={t`Pages`}>
      <Text size="sm" c="dimmed" role="status">
        {more ? t`${range} of more than ${count}` : t`${range} of ${count}`}
      </Text>
      {total > PAGE_SIZES[0] && children}
      {total > pageSize && (
        <>
          {step(t`Previous`, page - 1, page > 1)}
          {step(t`Next`, page + 1, Boolean(more) || page * pageSize < total)}
        </>
      )}
    </nav>
  );
}
