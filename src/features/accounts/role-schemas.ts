import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id, optionalText, requiredText } from "~/platform/fields";
import { PERMISSIONS } from "~/platform/permissions";

const permission = z.enum(PERMISSIONS);

const codes = z.array(requiredText("Please choose from the list.", 80)).max(100).default([]);

export const appointment = z.object({
  roles: codes.describe("The codes of staff roles."),
  campusIds: z.array(id).max(100).default([]).describe("None is every campus."),
  courses: codes.describe("The codes of programs. None is every program."),
});

export const appointmentInput = appointment.extend({ id, ...EDIT_FIELDS });

export const staffRoleInput = z.object({
  ...EDIT_FIELDS,
  id: id.optional().describe("Of the role to change."),
  name: requiredText("Please name the role.", 40),
  description: optionalText(160),
  permissions: z.array(permission).min(1, "Please choose at least one.").describe("With what they bring along."),
});

export const staffRole = z.object({
  code: z.string().describe("A built-in role's name, or the id of one of the school's own."),
  name: z.string(),
  description: z.string(),
  permissions: z.array(permission),
  builtIn: z.boolean(),
  holders: z.int(),
  grantable: z.boolean().describe("The caller holds all of its permissions."),
});

export type ListedRole = z.output<typeof staffRole>;

export const colleague = z.object({ id, name: z.string(), permissions: z.array(permission) });

export type ListedColleague = z.output<typeof colleague>;
