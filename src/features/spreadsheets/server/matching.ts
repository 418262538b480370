import type { AddressOwner } from "~/features/candidates/server/addresses";
import { ownersOf } from "~/features/candidates/server/addresses";
import { holdPeople } from "~/features/candidates/server/locks";
import { idsOf } from "~/platform/grouping";
import { fullName } from "~/platform/names";
import type { TransactionScope } from "~/platform/server/context";
import { fold } from "~/platform/sheet-values";
import { fail } from "./bad-cells";
import type { Row } from "./rows";

// Whose row is whose.

/** By address. Unless this is a dry run they are locked, all before the first cohort is. */
export async function findOwners(
  scope: TransactionScope,
  addresses: string[],
  lock: boolean,
): Promise<Map<string, AddressOwner>> {
  if (lock) await holdPeople(scope, idsOf([...(await ownersOf(scope, addresses)).values()]));
  // Read under the lock, since a merge or a correction may have got there first.
  const owners = await ownersOf(scope, addresses);
  if (lock) await holdPeople(scope, idsOf([...owners.values()]));
  return owners;
}

/** An address that was corrected may have been a stranger's all along, so under an earlier one the name must agree. */
export function ownerOfRow(row: Row, owner: AddressOwner | undefined): AddressOwner | undefined {
  const { email, first, last } = row;
  const names = owner?.formerlyOf;
  if (!names || (!first && !last)) return owner;
  const agreeing = names.map((name) => [
    first && fold(first) === fold(name.first),
    last && fold(last) === fold(name.last),
  ]);
  if (agreeing.some((parts) => !parts.includes(false)) || names.some((name) => isSameName(row, name))) return owner;
  if (!agreeing.flat().includes(true)) return undefined;
  const known = fullName(names.at(-1) ?? { first: "", last: "" });
  return fail(
    `${email} used to be the address of ${known}. If this row is theirs, give their present address. If not, add this person by hand first.`,
  );
}

/** A name in one cell, which may be split another way on record, is no reason to rename anybody. */
export function isSameName(
  { name, first = "", last = "", splitIsProposed }: Row,
  stored: { first: string; last: string },
): boolean {
  if (!name || !splitIsProposed) return false;
  return first === last ? [stored.first, stored.last].includes(first) : fullName({ first, last }) === fullName(stored);
}
