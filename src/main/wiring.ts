import { PREVIEW_FRAME } from "~/features/assessments/labels";
import { isRouted } from "~/pages/find-page";
import type { Feature } from "~/platform/server/feature";
import { startBlank } from "./example/blank";
import { installExample } from "./example/install";

/** What the server answers before it looks for a page. */
const SERVED = ["/api", "/assets", "/healthz", "/readyz", "/metrics", PREVIEW_FRAME];

/** What takes all features, or the routes, to know. */
export const wiringFeature = {
  procedures: {},
  prepare: installExample,
  on: { startingBlank: startBlank },
  answers: { isBuiltInPath: async (_, { path }) => isRouted(path) || SERVED.includes(path.toLowerCase()) },
} satisfies Feature;
