import { Button } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { Trans } from "~/platform/macros";

export function CsvButton({ href }: { href: string }): ReactNode {
  return (
    <Button component="a" href={href} download variant="default" leftSection={<IconDownload size={17} aria-hidden />}>
      <Trans>Export CSV</Trans>
    </Button>
  );
}

/** Exports all that the list's search and filters match, whichever page is open. */
export function ExportButton({ from, defaults }: { from: string; defaults?: Record<string, string> }): ReactNode {
  const [params] = useSearchParams();
  const given = [...params].filter(([name, value]) => value && !name.startsWith("page"));
  return <CsvButton href={`${from}?${new URLSearchParams({ ...defaults, ...Object.fromEntries(given) })}`} />;
}
