import { os } from "@orpc/server";
import type { RequestScope } from "~/platform/server/context";
import type { Feature } from "~/platform/server/feature";
import { FEATURES } from "./features";

type Merged<Union> = (Union extends unknown ? (part: Union) => void : never) extends (whole: infer All) => void
  ? All
  : never;

const groups: Feature["procedures"] = {};
for (const { procedures } of FEATURES) {
  for (const [name, group] of Object.entries(procedures)) groups[name] = { ...groups[name], ...group };
}

const { auth, ...versioned } = groups as Merged<(typeof FEATURES)[number]["procedures"]>;

const base = os.$context<RequestScope>();

/** Every use case. Pages call it in process; over HTTP it is the OpenAPI API. */
export const apiRouter = { ...base.prefix("/api/auth").router({ auth }), ...base.prefix("/api/v1").router(versioned) };
