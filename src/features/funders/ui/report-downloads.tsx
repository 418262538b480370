import { IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Button } from "~/ui/kit/button";

export function ReportDownloads({ from, size = "xs" }: { from: string; size?: "xs" | "sm" }): ReactNode {
  return ["pdf", "xlsx"].map((format) => (
    <Button
      key={format}
      component="a"
      href={`${from}/${format}`}
      download
      variant="default"
      size={size}
      leftSection={<IconDownload size={16} aria-hidden />}
    >
      {format.toUpperCase()}
    </Button>
  ));
}
