import { eq } from "drizzle-orm";
import type { Feature } from "~/platform/server/feature";
import { ABOUT_THE_SCHOOL, NO_TRACE, rulesFor } from "~/platform/server/table-rules";
import { deliverWebhooksJob, queueNews, stopEndpoints, tendDeliveries } from "./delivering";
import {
  addEndpoint,
  deleteEndpoint,
  listDeliveries,
  listEndpoints,
  resendDelivery,
  setEndpointEvents,
  switchEndpoint,
  testEndpoint,
} from "./endpoints";
import * as tables from "./tables";

const { webhookEndpoints, webhookDeliveries } = tables;

export const webhooksFeature = {
  procedures: {
    webhooks: {
      listEndpoints,
      addEndpoint,
      setEndpointEvents,
      switchEndpoint,
      deleteEndpoint,
      testEndpoint,
      listDeliveries,
      resendDelivery,
    },
  },
  jobs: [deliverWebhooksJob],
  chores: [tendDeliveries],
  on: {
    news: queueNews,
    // The address may be their own.
    accountDeactivated: (scope, { userId }) => stopEndpoints(scope, eq(webhookEndpoints.ownerId, userId), "left"),
  },
  tables: rulesFor(tables, {
    webhookEndpoints: ABOUT_THE_SCHOOL,
    webhookDeliveries: {
      erase: "delete",
      download: { leftOutBecause: "a short-lived log of ids, about rows that are in the download" },
      merge: { by: webhookDeliveries.candidateId },
      ...NO_TRACE,
    },
  }),
} satisfies Feature;
