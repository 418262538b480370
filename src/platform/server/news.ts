// What other systems may be told of. It holds ids and stages, and nothing that says who somebody is.
import type { TransactionScope } from "./context";
import { publish } from "./events";

interface Seat {
  enrollmentId: string;
  cohortId: string;
  status: string;
}

interface Payment {
  entryId: number;
  orderId: string | null;
}

export interface News {
  "application.submitted": { applicationId: string; programId: string };
  "candidate.stage_changed": { stage: string; previousStage: string; programId: string };
  "enrollment.created": Seat;
  "enrollment.updated": Seat;
  "attendance.recorded": { sessionId: string; cohortId: string };
  "payment.received": Payment;
  "payment.returned": Payment;
  "placement.created": { placementId: string };
  "placement.updated": { placementId: string };
  "placement.deleted": { placementId: string };
}

declare module "~/platform/server/events" {
  interface Events {
    news: { type: keyof News; items: { candidateId: string | null }[] };
  }
}

export async function announce<Type extends keyof News>(
  scope: TransactionScope,
  type: Type,
  items: (News[Type] & { candidateId: string | null })[],
): Promise<void> {
  if (items.length > 0) await publish(scope, "news", { type, items });
}
