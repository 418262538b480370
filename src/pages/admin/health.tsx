import { Button } from "@mantine/core";
import { IconRefresh } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useRevalidator } from "react-router";
import { countOf, type HealthReport, summaryOf } from "~/features/doctor/schemas";
import { Findings } from "~/features/doctor/ui/findings";
import { Instant } from "~/ui/instant";
import { Notice, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/health";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<HealthReport> {
  return api.doctor.checkHealth();
}

export default function Health({ loaderData: { checkedAt, findings } }: Route.ComponentProps): ReactNode {
  const { revalidate, state } = useRevalidator();
  const unbrokenTone = countOf(findings, "warning") > 0 ? "warm" : "good";
  return (
    <>
      <PageHeader title="System health" lead="Everything that the school depends on, tried just now from the server.">
        <Button leftSection={<IconRefresh size={17} aria-hidden />} onClick={() => state === "idle" && revalidate()}>
          {state === "idle" ? "Check again" : "Checking…"}
        </Button>
      </PageHeader>
      <Notice tone={countOf(findings, "broken") > 0 ? "bad" : unbrokenTone} title={summaryOf(findings)}>
        Checked <Instant value={checkedAt} />. Settings in capitals are changed on the server, and apply after a
        restart.
      </Notice>
      <Findings findings={findings} />
    </>
  );
}
