import type { ReactNode } from "react";
import { useEffect, useRef } from "react";
import { useLocation, useNavigate } from "react-router";
import { Trans, t } from "~/platform/macros";
import { Progress } from "~/ui/kit/progress";
import { Text } from "~/ui/kit/text";
import { useHydrated } from "~/ui/use-hydrated";
import classes from "./wizard.module.css";
/** The confirmation is the step after the last page. */
export function StepBar({ page, pages }: Record<"page" | "pages", number>): ReactNode {
  return (
    <div className={classes.progress}>
      <Progress
        value={(100 * page) / pages}
        size="sm"
        color="var(--accent)"
        transitionDuration={400}
        aria-label={t`Application progress`}
      />
      <Text size="sm" c="dimmed">
        <Trans>
          Step {page + 1} of {pages + 1}
        </Trans>
      </Text>
    </div>
  );
}

/** The step is the address's fragment, so that Back and a reload work, and neither needs the server. */
export function useStep(pages: number): { page: number; turnTo(page: number): void } {
  const { hash, search, state } = useLocation();
  const navigate = useNavigate();
  const number = useHydrated() ? Number(/^#step-(\d+)$/.exec(hash)?.[1] ?? 1) : 1;
  const page = Math.max(0, Math.min(number - 1, pages - 1));
  const shown = useRef(page);
  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    (
      document.querySelector<HTMLElement>(":not([hidden]) > * [aria-invalid=true]:not([hidden] *)") ??
      document.querySelector("h1")
    )?.focus();
  }, [page]);
  return {
    page,
    turnTo: (target) => void (target !== page && navigate({ search, hash: `#step-${target + 1}` }, { state })),
  };
}
