import { useEffect, useEffectEvent, useMemo } from "react";
import { useRevalidator, useSearchParams } from "react-router";
import { useStore } from "~/ui/store";
import { GradebookStore } from "./gradebook-store";

const REFRESH_AFTER_MS = 800;

export function useGradebook(cohortId: string): GradebookStore {
  const store = useMemo(() => new GradebookStore(cohortId), [cohortId]);
  useStore(store);
  // Who is falling behind depends on the whole class, so the server says. Sorted by grade, rows would jump under the cursor.
  const { revalidate } = useRevalidator();
  const [params] = useSearchParams();
  const refresh = useEffectEvent(() => params.get("sort") !== "grade" && !params.get("behind") && revalidate());
  const settled = store.unsaved === 0 ? store.saves : 0;
  useEffect(() => {
    const timer = settled > 0 ? setTimeout(refresh, REFRESH_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [settled]);

  return store;
}
