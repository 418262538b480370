import { and, desc, eq } from "drizzle-orm";
import * as z from "zod";
import { id } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import { fetchPage, matchesWords } from "./database/listing";
import { procedure } from "./procedure";
import { auditLog } from "./tables";

const entry = z.object({
  at: z.date(),
  action: z.string(),
  actorId: id.nullable(),
  organizationId: id.nullable(),
  candidateId: id.nullable(),
  userId: id.nullable(),
  targetId: id.nullable(),
});

export const listAuditLog = procedure({
  access: ["admin"],
  route: "GET /audit-log",
  summary: "Read the audit log, newest first",
})
  .input(listQuery.extend({ candidateId: id.optional() }))
  .output(listOf(entry))
  .handler(({ input, context: { db } }) => {
    const matching = and(
      input.candidateId ? eq(auditLog.candidateId, input.candidateId) : undefined,
      matchesWords([auditLog.action], input.q),
    );
    return fetchPage(db, () => db.select().from(auditLog).where(matching).$dynamic(), [desc(auditLog.id)], input);
  });
