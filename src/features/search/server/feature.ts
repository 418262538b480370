import type { Feature } from "~/platform/server/feature";
import { searchSchool } from "./search";

export const searchFeature = {
  procedures: { search: { searchSchool } },
} satisfies Feature;
