import type { Feature } from "~/platform/server/feature";
import { checkHealth } from "./examination";

export const doctorFeature = {
  procedures: { doctor: { checkHealth } },
} satisfies Feature;
