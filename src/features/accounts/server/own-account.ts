import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { isFreeMail } from "~/features/accounts/partner-identity";
import { accountInput } from "~/features/accounts/schemas";
import { account } from "~/features/accounts/views";
import { byId, DONE, done } from "~/platform/fields";
import { PAGE_SIZES } from "~/platform/limits";
import { t } from "~/platform/macros";
import { ACCOUNT_KINDS, isStaff } from "~/platform/roles";
import { writeAudit } from "~/platform/server/audit";
import { type Actor, inTransaction, organizationOf } from "~/platform/server/context";
import { mergeEdit } from "~/platform/server/edits";
import { found, invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { checkPhoto } from "~/platform/server/files/uploads";
import { isUnderHold } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { files } from "~/platform/server/tables";
import { visibleUsers } from "./access";
import { lockAccount } from "./account-writes";
import { requestAddressChange } from "./address-changes";
import { OWNER_CHECKS, proveOwner } from "./passwords";
import { credentials, organizations, twoSteps, users } from "./tables";
import { credentialOf, needsTwoStep } from "./users";
import { readViewer } from "./viewer";

declare module "~/platform/server/events" {
  interface Events {
    /** `phone` and `photoFileId` are undefined when they stay. */
    accountEdited: {
      userId: string;
      first: string;
      last: string;
      phone: string | null | undefined;
      photoFileId: string | null | undefined;
    };
  }
}

const mayRenameOrganization = ({ role }: Actor): boolean => role === "employer" || role === "university";

export const getAccount = procedure({
  access: ACCOUNT_KINDS,
  beforeTwoStep: true,
  route: "GET /account",
  summary: "Read one's own account",
})
  .output(account)
  .handler(async ({ context }) => {
    const { db, actor, services } = context;
    const { oidc } = services.config;
    const [twoStep] = await db.select().from(twoSteps).where(eq(twoSteps.userId, actor.id));
    return {
      ...(await readViewer(context, actor.id)),
      mayRenameOrganization: mayRenameOrganization(actor),
      hasPassword: (await db.$count(credentials, credentialOf(actor.id, "credential"))) > 0,
      provider:
        oidc && isStaff(actor.role)
          ? { name: oidc.name, connected: (await db.$count(credentials, credentialOf(actor.id, "oidc"))) > 0 }
          : null,
      twoStep: {
        enabled: Boolean(twoStep?.enabledAt),
        required: (await db.$count(users, and(eq(users.id, actor.id), needsTwoStep))) > 0,
        recoveryCodesLeft: twoStep?.recoveryHashes.length ?? 0,
      },
    };
  });

export const editAccount = procedure({
  access: ACCOUNT_KINDS,
  sessionOnly: true,
  route: "PUT /account",
  summary: "Replace one's details (multipart for a photo); a new address waits for confirmation",
  limit: OWNER_CHECKS,
})
  .input(accountInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { actor } = context;
    const photo = input.photo && (await stageFile(context, await checkPhoto(input.photo, "photo")));
    await inTransaction(context, async (scope) => {
      const { db, now } = scope;
      const own = eq(users.id, actor.id);
      const user = await lockAccount(scope, actor.id);
      const edit = mergeEdit(
        input,
        {
          ...user,
          industries: accountInput.shape.industries.parse(user.industries),
          organizationName: (await readViewer(context, user.id)).organization,
        },
        { first: "first name", last: "last name" },
      );
      const { first, last, email, title, phone = null, linkedin = null, organizationName } = edit;
      if (email !== user.email) {
        // An admin may have invited them at a free address, and then another is no worse.
        if (user.organizationId && isFreeMail(email) && !isFreeMail(user.email))
          throw invalid("email", t`Work email required`);
        await proveOwner(scope, user.id, input.currentPassword);
        await requestAddressChange(scope, user, email);
      }
      const removed = input.removePhoto ? null : undefined;
      const photoFileId = photo ? await keepFile(scope, photo, { userId: user.id }) : removed;
      const industries = [...new Set(edit.industries)];
      const details = { first, last, title: title || null, phone, linkedin, industries, photoFileId };
      await db
        .update(users)
        .set({ ...details, updatedAt: now })
        .where(own);
      // A student's record may hold a number that the account lacks, which an untouched field must not wipe.
      const newPhone = phone === user.phone ? undefined : phone;
      await publish(scope, "accountEdited", { userId: user.id, first, last, phone: newPhone, photoFileId });
      if (photoFileId !== undefined && user.photoFileId && !(await isUnderHold(scope, { userId: user.id })))
        await deleteFiles(scope, eq(files.id, user.photoFileId));
      if (organizationName && mayRenameOrganization(actor)) {
        await db
          .update(organizations)
          .set({ name: organizationName })
          .where(eq(organizations.id, organizationOf(actor)));
      }
      await writeAudit(scope, "account.edited", { userId: user.id });
    });
    return DONE;
  });

export const downloadUserPhoto = procedure({
  access: ACCOUNT_KINDS,
  beforeTwoStep: true,
  route: "GET /users/{id}/photo",
  summary: "Download one's own photo or a colleague's",
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const visible = and(eq(users.id, input.id), visibleUsers(context.actor));
    return downloadFile(context, found(await context.db.select().from(users).where(visible)).photoFileId);
  });

export const setRowsPerPage = procedure({
  access: ACCOUNT_KINDS,
  route: "PUT /account/rows-per-page",
  summary: "Say how many rows one's pages show of a list. The API's own lists stay at 20",
})
  .input(z.object({ rowsPerPage: z.literal(PAGE_SIZES) }))
  .output(done)
  .handler(async ({ input, context }) => {
    await context.db.update(users).set(input).where(eq(users.id, context.actor.id));
    return DONE;
  });
