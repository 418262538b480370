import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { Trans } from "~/platform/macros";
import { Notice } from "~/ui/notice";

/** For a page whose address, as from an old mail, names a program that is not among these. */
export function NotOffered({ codes }: { codes: string[] }): ReactNode {
  const named = useSearchParams()[0].get("course");
  if (!named || codes.includes(named)) return null;
  return (
    <Notice tone="warm">
      <Trans>The program in your link is not offered here any more. You can choose another.</Trans>
    </Notice>
  );
}
