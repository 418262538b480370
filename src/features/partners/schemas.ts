import * as z from "zod";
import { phoneNumber, webAddress } from "~/platform/contact-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { emailAddress, id, oneOf, optionalText, outsideId, requiredText } from "~/platform/fields";
import { syncedListQuery } from "~/platform/lists";
import { PARTNER_KINDS } from "./labels";

const named = z.object({ id, name: z.string() });

const details = {
  name: requiredText("Please enter its name."),
  website: webAddress.optional(),
  ownerId: id.optional(),
  externalId: outsideId,
};

export const organizationInput = z.object({
  ...details,
  kind: oneOf(PARTNER_KINDS, "Please choose a type.").default("company"),
  namesake: z.boolean().default(false).describe("Add it although another has this name."),
});

export const organizationEdit = z.object({ ...EDIT_FIELDS, id, ...details });

export const companyQuery = syncedListQuery.extend({
  kind: oneOf(PARTNER_KINDS).optional(),
  externalId: optionalText().describe("The one with this id in another system."),
  ownerId: z.union([id, z.literal(["me", "none"])]).optional(),
});

export const listedPartner = named.extend({
  kind: oneOf(PARTNER_KINDS),
  website: z.string().nullable(),
  externalId: z.string().nullable(),
  owner: named.nullable(),
  approved: z.boolean(),
  logins: z.int(),
  contacts: z.int().describe("Those without a login."),
  hires: z.int().describe("Of the people whom the caller may see."),
});

export type ListedPartner = z.output<typeof listedPartner>;

export const contactInput = z.object({
  ...EDIT_FIELDS,
  id,
  contactId: id.optional().describe("Of the contact to change."),
  first: requiredText("Please enter a first name."),
  last: requiredText("Please enter a last name."),
  email: emailAddress().optional(),
  title: optionalText(),
  phone: phoneNumber().optional(),
});

export const byContact = z.object({ contactId: id });

const contact = z.object({
  id,
  first: z.string(),
  last: z.string(),
  email: z.string().nullable(),
  title: z.string().nullable(),
  phone: z.string().nullable(),
});

export type Contact = z.output<typeof contact>;

export const partnerDetails = listedPartner.omit({ contacts: true, hires: true }).extend({
  otherNames: z.array(z.string()),
  contacts: z.array(contact).describe("Those without a login."),
  openRoles: z.array(z.object({ id, position: z.string(), location: z.string(), openings: z.int(), filled: z.int() })),
  hires: z.array(
    z.object({ id, candidate: named, role: z.string(), startsOn: z.string(), endedOn: z.string().nullable() }),
  ),
  students: z.int().describe("Linked to a university."),
  twins: z.array(named).describe("Others of nearly the same name."),
  deletable: z.boolean(),
});

export type PartnerDetails = z.output<typeof partnerDetails>;

/** `id` is the one that stays. */
export const twinsInput = z.object({ id, otherId: id });

export const twinsPreview = z.object({
  other: named,
  obstacles: z.array(z.string()),
  losses: z.array(z.string()),
  moves: z.array(z.object({ label: z.string(), count: z.int() })),
});

export type TwinsPreview = z.output<typeof twinsPreview>;
