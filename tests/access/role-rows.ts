import { randomUUID } from "node:crypto";
import { admin, adminOnly, fresh, type Row } from "./cast";

const role = () => ({ name: randomUUID(), permissions: ["people.read"] });

export const ROLE_ROWS: Record<string, Row> = {
  "staff.listRoles": adminOnly(),
  "staff.saveRole": adminOnly(role),
  "staff.deleteRole": adminOnly(() => admin.ok("POST", "roles", role())),
  "staff.setRoles": adminOnly(async () => ({
    id: (await admin.ok("POST", "team", { first: "A", last: "B", email: fresh(), role: "viewer" })).userId,
    roles: ["coach"],
  })),
  "staff.listColleagues": { allowed: ["admin", "instructor", "otherInstructor"] },
};
