import { fold } from "~/platform/sheet-values";

/** By its own name: its label, then other headings that mean the same. */
const FIELDS = {
  organization: [
    "Organization",
    "organisation",
    "company",
    "company name",
    "employer",
    "employer name",
    "account",
    "account name",
    "organization name",
    "partner",
    "university",
    "school",
  ],
  kind: ["Type", "kind", "partner type"],
  website: ["Website", "web site", "url", "web", "domain", "company website"],
  partnerId: ["Outside id", "external id", "account id", "company id"],
  owner: ["Owner", "account owner", "account manager", "relationship owner"],
  first: ["First name", "given name", "contact first name"],
  last: ["Last name", "surname", "family name", "contact last name"],
  name: ["Full name", "contact", "contact name", "contact person"],
  email: ["Email", "email address", "mail", "contact email", "work email"],
  title: ["Job title", "position", "role", "contact title"],
  phone: ["Phone", "phone number", "telephone", "mobile", "contact phone"],
} as const;

export type ContactField = keyof typeof FIELDS;

export const CONTACT_TARGETS: (ContactField | "")[] = ["", ...(Object.keys(FIELDS) as ContactField[])];

export function contactLabel(target: ContactField | ""): string {
  return target ? FIELDS[target][0] : "Leave out";
}

const BY_HEADING = new Map(
  Object.entries(FIELDS).flatMap(([field, names]) =>
    [field, ...names].map((name) => [fold(name), field as ContactField]),
  ),
);

/** A note in brackets is ignored. */
export function guessContactField(heading: string): ContactField | "" {
  return BY_HEADING.get(fold(heading.replace(/[([].*[)\]]/, ""))) ?? "";
}
