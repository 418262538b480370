import type { ContactField } from "~/features/partners/columns";
import { CONTACT_TARGETS, contactLabel, guessContactField } from "~/features/partners/columns";
import { PARTNER_KINDS } from "~/features/partners/labels";
import { checkedBy, choice, email, readCells, text } from "~/features/spreadsheets/server/cells";
import type { Layout } from "~/features/spreadsheets/server/layout";
import type { Sheet } from "~/features/spreadsheets/server/sheet";
import type { Line } from "~/features/spreadsheets/server/tabs";
import { splitName } from "~/features/spreadsheets/split-name";
import { phoneNumber, webAddress } from "~/platform/contact-fields";

const READERS = {
  organization: text,
  kind: choice(PARTNER_KINDS, {
    corporate: "company",
    employer: "company",
    college: "university",
    school: "university",
  }),
  website: checkedBy(webAddress),
  owner: text,
  partnerId: text,
  first: text,
  last: text,
  name: text,
  email,
  title: text,
  phone: checkedBy(phoneNumber()),
} satisfies Record<ContactField, (cell: string) => string>;

export const CONTACT_LAYOUT: Layout<ContactField | ""> = {
  guess: guessContactField,
  targets: CONTACT_TARGETS,
  labelOf: contactLabel,
  read: (target, cell) => target && READERS[target](cell),
  dates: [],
  names: ["organization"],
  example: "organization, contact name and email",
  addressIsOptional: true,
};

/** An empty cell says nothing, and so changes nothing. */
export type ContactRow = { [Name in ContactField]?: ReturnType<(typeof READERS)[Name]> } & { organization: string };

/** Every cause that is found in the row, or the row with a whole name split. */
export function readContactRow(sheet: Sheet<ContactField | "">, line: Line): ContactRow | string[] {
  const row: Partial<Record<ContactField, string>> = {};
  const causes = readCells<ContactField>(sheet, line, {
    labelOf: contactLabel,
    addressIsOptional: true,
    take(target, cell) {
      row[target] = READERS[target](cell);
    },
  });
  if (causes.length > 0) return causes;
  if (!row.organization) return ["It names no company or university."];
  const { name, ...rest } = row;
  const { first, last } = name ? splitName(name) : row;
  return { ...(first && { first }), ...(last && { last }), ...rest } as ContactRow;
}
