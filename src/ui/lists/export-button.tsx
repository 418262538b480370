import { IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { Trans, t } from "~/platform/macros";
import { Button } from "~/ui/kit/button";
import classes from "./lists.module.css";

/** `href` has a query, even if that is empty. */
export function ExportButtons({ href }: { href: string }): ReactNode {
  return (
    <div className={classes.exports}>
      <Button component="a" href={href} download variant="default" leftSection={<IconDownload size={17} aria-hidden />}>
        <Trans>Export CSV</Trans>
      </Button>
      <Button component="a" href={`${href}&format=xlsx`} download variant="default" px="sm" aria-label={t`Export XLSX`}>
        {/* @english */ "XLSX"}
      </Button>
    </div>
  );
}

/** Exports all that the list's search and filters match, whichever page is open. */
export function ExportButton({ from, defaults }: { from: string; defaults?: Record<string, string> }): ReactNode {
  const [params] = useSearchParams();
  const given = [...params].filter(([name, value]) => value && !name.startsWith("page"));
  return <ExportButtons href={`${from}?${new URLSearchParams({ ...defaults, ...Object.fromEntries(given) })}`} />;
}
