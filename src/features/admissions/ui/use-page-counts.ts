import { useState } from "react";
import { callApi } from "~/ui/call-api";

interface PageCounts {
  /** Goes with the draft, so that a form that is taken up again is not counted twice. */
  mark: string;
  reach(page: number): void;
}

/** Tells the server how far somebody has got, and nothing about them. */
export function usePageCounts(formId: string | null, kept: string | undefined): PageCounts {
  const [own, setOwn] = useState<string>();
  const mark = own ?? kept ?? "";
  return {
    mark,
    reach(to) {
      const [counted, furthest] = mark.split(" ");
      const from = counted === formId ? Number(furthest) + 1 : 0;
      if (!formId || from > to) return;
      setOwn(`${formId} ${to}`);
      void callApi("POST", `application-forms/${formId}/pages`, { from, to }, { outlivesPage: true });
    },
  };
}
