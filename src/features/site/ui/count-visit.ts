import type { VisitEvent } from "~/features/site/labels";

/** Sent without cookies, so the server cannot tell who it was. A count that is lost is nobody's problem. */
export function countVisit(event: VisitEvent): void {
  fetch("/api/v1/visits", {
    method: "POST",
    credentials: "omit",
    keepalive: true,
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ event }),
  }).catch(() => {});
}
