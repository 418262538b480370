import { randomUUID } from "node:crypto";
import type { School } from "./school";
import { acceptInvitation } from "./steps";
import type { Visitor } from "./visitor";

export const idOf = async (visitor: Visitor): Promise<string> => (await visitor.ok("GET", "/api/auth/session")).user.id;

/** A new colleague who has signed in. `appointment` has their roles and limits. */
export async function hire(school: School, by: Visitor, appointment: object, name = { first: "Sam", last: "New" }) {
  const email = `${randomUUID()}@example.com`;
  const { userId } = await by.ok("POST", "team", { ...name, email, ...appointment });
  return Object.assign(await acceptInvitation(school, email), { id: userId as string, email });
}
