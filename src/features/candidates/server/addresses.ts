import { eq } from "drizzle-orm";
import { fullName } from "~/platform/names";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { updateRow, upsertRow } from "~/platform/server/database/rows";
import type { Asked } from "~/platform/server/events";
import { personalTables } from "~/platform/server/feature";
import type { Twin } from "~/platform/server/merging";
import type { Person } from "~/platform/server/person-rows";
import { keyedHash } from "~/platform/server/tokens";
import type { LockedCandidate } from "./access";
import { noteChange } from "./life/changes";
import { candidates, erasedAddresses, formerAddresses } from "./tables";

declare module "~/platform/server/events" {
  interface Events {
    /** A stranger at their mistyped address may have had a way in. */
    strangerShutOut: { candidateId: string };
  }
}

export function personOf({ id, userId, email }: Pick<LockedCandidate, "id" | "userId" | "email">): Person {
  return { candidateId: id, userId, email };
}

/** Takes along whatever names the person by their address, and remembers it. */
export async function leaveAddress(
  scope: TransactionScope,
  record: Twin,
  to: string,
  onlyNamed?: string,
): Promise<void> {
  for (const rule of personalTables(scope))
    await rule.followAddress?.(scope, { person: personOf(record), to, onlyNamed });
  const { id: candidateId, email, first, last } = record;
  await upsertRow(scope.db, formerAddresses, [formerAddresses.email], { email, candidateId, first, last });
}

/** A correction moves only what is signed with their name. Either way the new address counts as confirmed. */
export async function changeAddress(
  scope: TransactionScope,
  candidate: LockedCandidate,
  email: string,
  how: "own" | "correction",
): Promise<void> {
  await leaveAddress(scope, candidate, email, how === "correction" ? fullName(candidate) : undefined);
  const emailConfirmedAt = (how === "own" && candidate.emailConfirmedAt) || scope.now;
  await updateRow(scope.db, candidates, candidate.id, { email, emailConfirmedAt, browserHash: null });
  await noteChange(scope, "identity", [candidate.id]);
}

export interface AddressOwner {
  id: string;
  userId: string | null;
  /** For an address that the record no longer has: every name that it is known by. */
  formerlyOf?: { first: string; last: string }[];
}

/** By address. The record that has one outranks the one that had it. */
export async function ownersOf({ db }: Scope, addresses: string[]): Promise<Map<string, AddressOwner>> {
  const { id, userId, email, first, last } = candidates;
  const former = await db
    .select({ id, userId, earlier: formerAddresses, present: { first, last } })
    .from(formerAddresses)
    .innerJoin(candidates, eq(id, formerAddresses.candidateId))
    .where(isAnyOf(formerAddresses.email, addresses));
  const current = await db.select({ id, userId, email }).from(candidates).where(isAnyOf(email, addresses));
  return new Map<string, AddressOwner>([
    ...former.map(
      ({ earlier, present, ...owner }) =>
        [earlier.email, { ...owner, formerlyOf: [earlier, present] }] as [string, AddressOwner],
    ),
    ...current.map(({ email: address, ...owner }) => [address ?? "", owner] as [string, AddressOwner]),
  ]);
}

const hashOf = ({ services }: Scope, address: string): string => keyedHash(services.secret, `erased ${address}`);

export async function rememberErased(scope: Scope, { candidateId, email }: Person): Promise<void> {
  const former = await scope.db.select().from(formerAddresses).where(eq(formerAddresses.candidateId, candidateId));
  const rows = [email, ...former.map((row) => row.email)].map((address) => ({ hash: hashOf(scope, address) }));
  await scope.db.insert(erasedAddresses).values(rows).onConflictDoNothing();
}

export async function erasedAmong(scope: Scope, addresses: string[]): Promise<Set<string>> {
  const byHash = new Map(addresses.map((address) => [hashOf(scope, address), address]));
  const rows = await scope.db
    .select()
    .from(erasedAddresses)
    .where(isAnyOf(erasedAddresses.hash, [...byHash.keys()]));
  return new Set(rows.flatMap(({ hash }) => byHash.get(hash) ?? []));
}

export async function isCandidatesAddress({ db }: Scope, { email }: Asked<"isCandidatesAddress">): Promise<boolean> {
  return (await db.$count(candidates, eq(candidates.email, email))) > 0;
}
