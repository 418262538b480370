import { randomUUID } from "node:crypto";
import { isNotNull } from "drizzle-orm";
import type { OrganizationRow } from "~/features/accounts/server/organization-writes";
import { addOrganizations, editOrganizations } from "~/features/accounts/server/organization-writes";
import type { Colleague } from "~/features/accounts/server/staff";
import { readStaff } from "~/features/accounts/server/staff";
import { organizations, users } from "~/features/accounts/server/tables";
import { erasedAmong } from "~/features/candidates/server/addresses";
import type { ContactField } from "~/features/partners/columns";
import { contactLabel } from "~/features/partners/columns";
import { nameKey } from "~/features/partners/names";
import type { Contact } from "~/features/partners/schemas";
import type { Difference } from "~/features/spreadsheets/schemas";
import { fail } from "~/features/spreadsheets/server/bad-cells";
import { fullName } from "~/platform/names";
import { may } from "~/platform/permissions";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, updateRows } from "~/platform/server/database/bulk";
import { fold } from "~/platform/sheet-values";
import { isSameContact } from "./contacts";
import type { ContactRow } from "./sheet-rows";
import { contacts } from "./tables";

type Partner = Pick<OrganizationRow, "id" | "kind" | "name" | "website" | "ownerId" | "externalId"> & {
  approved: boolean;
};

type Person = Contact & { organizationId: string };

/** What is on record, as the rows so far have left it. */
interface Book {
  byName: Map<string, Partner[]>;
  byOutsideId: Map<string | null, Partner>;
  contactsAt: Map<string, Person[]>;
  /** By the organization's id, and the address or the name. */
  logins: Set<string>;
  erased: Set<string>;
  staff: Colleague[];
  added: Set<Partner | Person>;
  changed: Set<Partner | Person>;
  /** The values that rows have given, so that two cannot contradict each other. */
  said: Map<string, string>;
}

export async function openBook(scope: Scope, addresses: string[]): Promise<Book> {
  const { db } = scope;
  const byName = new Map<string, Partner[]>();
  const byOutsideId = new Map<string | null, Partner>();
  for (const { id, kind, name, website, ownerId, externalId, otherNames, approvedAt } of await db
    .select()
    .from(organizations)) {
    const partner = { id, kind, name, website, ownerId, externalId, approved: approvedAt !== null };
    byOutsideId.set(externalId, partner);
    for (const key of new Set([name, ...otherNames].map(nameKey)))
      byName.set(key, [...(byName.get(key) ?? []), partner]);
  }
  const contactsAt = new Map<string, Person[]>();
  for (const { createdAt: _, ...person } of await db.select().from(contacts))
    contactsAt.set(person.organizationId, [...(contactsAt.get(person.organizationId) ?? []), person]);
  const logins = await db
    .select({ at: users.organizationId, email: users.email, name: users.name })
    .from(users)
    .where(isNotNull(users.organizationId));
  return {
    ...{ byName, byOutsideId, contactsAt, added: new Set(), changed: new Set(), said: new Map() },
    logins: new Set(logins.flatMap(({ at, email, name }) => [`${at} ${email}`, `${at} ${fold(name)}`])),
    erased: await erasedAmong(scope, addresses),
    staff: (await readStaff(scope)).filter((one) => may(one, "hiring.read")),
  };
}

/** Takes over the values that a row gives, and says which of them were news. */
function takeOver<Thing extends Partner | Person>(
  book: Book,
  thing: Thing,
  values: Partial<Record<keyof Thing & string, string>>,
  labels: Record<string, ContactField>,
): Difference[] {
  return Object.entries(values).flatMap(([part, value]) => {
    if (typeof value !== "string") return [];
    const [label, key] = [contactLabel(labels[part] ?? (part as ContactField)), `${thing.id} ${part}`];
    if ((book.said.get(key) ?? value) !== value) fail(`${label}: an earlier row gives another. Keep one.`);
    book.said.set(key, value);
    const stored: unknown = Reflect.get(thing, part);
    if (stored === value) return [];
    Reflect.set(thing, part, value);
    if (!book.added.has(thing)) book.changed.add(thing);
    const shown = (given: unknown): string => book.staff.find(({ id }) => id === given)?.name ?? String(given ?? "");
    return { label, from: shown(stored), to: shown(value) };
  });
}

function partnerOf(
  book: Book,
  { organization: name, kind, partnerId }: ContactRow,
): { partner: Partner; isNew: boolean } {
  const named = partnerId && book.byOutsideId.get(partnerId);
  if (named) return { partner: named, isNew: false };
  const namesakes = book.byName.get(nameKey(name)) ?? [];
  const alike = namesakes.filter((one) => one.kind === (kind ?? one.kind));
  // Anybody can register under any name.
  const [known, twin] = alike.some(({ approved }) => approved)
    ? alike.filter(({ approved }) => approved)
    : alike.slice(0, 1);
  if (twin) fail(`Several partners on record are called ${name}. Merge or rename them first.`);
  if (known) return { partner: known, isNew: false };
  const partner = {
    id: randomUUID(),
    kind: kind ?? "company",
    name,
    website: null,
    ownerId: null,
    externalId: null,
    approved: true,
  };
  book.byName.set(nameKey(name), [...namesakes, partner]);
  book.added.add(partner);
  return { partner, isNew: true };
}

function personOf(
  book: Book,
  organizationId: string,
  { first, last, email, title, phone }: ContactRow,
): { person: Person; isNew: boolean } {
  const people = book.contactsAt.get(organizationId) ?? [];
  const byAddress = people.find((one) => email && one.email === email);
  if (byAddress) return { person: byAddress, isNew: false };
  if (!first || !last) fail("Give the contact's first and last name.");
  const person = { id: randomUUID(), organizationId, first, last, email: email ?? null, title: null, phone: null };
  const [known, namesake] = people.filter((one) => isSameContact(one, person));
  if (namesake && (email ?? title ?? phone))
    fail(`Several contacts there are called ${fullName(person)}. Give the email address.`);
  if (known) return { person: known, isNew: false };
  people.push(person);
  book.contactsAt.set(organizationId, people);
  book.added.add(person);
  return { person, isNew: true };
}

export function planRow(
  book: Book,
  row: ContactRow,
  remark: (message: string) => void,
): { isNew: boolean; differences: Difference[] } {
  const { first, last, email, title, phone, website, owner } = row;
  const { partner, isNew } = partnerOf(book, row);
  const owners = book.staff.filter(
    (one) => owner && (one.email === owner.toLowerCase() || fold(one.name) === fold(owner)),
  );
  if (owner && owners.length !== 1)
    remark(`“${owner}” is not one member of staff who sees partners, so the owner is left as it is.`);
  const ownerId = owners.length === 1 ? owners[0]?.id : undefined;
  // Two ids under one name are namesakes, or twins that were merged. Neither takes the other's place.
  const externalId = partner.externalId ?? row.partnerId;
  if (row.partnerId && row.partnerId !== externalId)
    remark(`${partner.name} has the outside id ${externalId}, which stays. To change it, edit the partner.`);
  if (externalId) book.byOutsideId.set(externalId, partner);
  const differences = takeOver(
    book,
    partner,
    { website, ownerId, externalId },
    { ownerId: "owner", externalId: "partnerId" },
  );
  if (!(first ?? last ?? email)) {
    if (title ?? phone) remark("It names no contact, so its job title and phone are left out.");
    return { isNew, differences };
  }
  const namesakes = [partner, ...(book.byName.get(nameKey(row.organization)) ?? [])];
  if (namesakes.some(({ id }) => book.logins.has(`${id} ${email ?? fold(`${first} ${last}`)}`)))
    return { isNew, differences };
  if (email && book.erased.has(email)) {
    remark("This is the address of somebody who was erased, so the contact is left out.");
    return { isNew, differences };
  }
  const contact = personOf(book, partner.id, row);
  return {
    isNew: isNew || contact.isNew,
    differences: [...differences, ...takeOver(book, contact.person, { first, last, email, title, phone }, {})],
  };
}

export async function writeBook(scope: TransactionScope, { added, changed }: Book): Promise<void> {
  const partners = (things: Book["added"]) => [...things].filter((thing): thing is Partner => "kind" in thing);
  const people = (things: Book["added"]) => [...things].filter((thing): thing is Person => !("kind" in thing));
  await addOrganizations(
    scope,
    partners(added).map(({ approved: _, ...partner }) => partner),
  );
  await editOrganizations(
    scope,
    partners(changed).map(({ id, website, ownerId, externalId }) => ({ id, website, ownerId, externalId })),
  );
  await updateRows(scope.db, contacts, ["id"], people(changed));
  await insertRows(
    scope.db,
    contacts,
    people(added).map((person) => ({ ...person, createdAt: scope.now })),
  );
}
