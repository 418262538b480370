import { eq, sql } from "drizzle-orm";
import { photoUrl } from "~/features/accounts/photo-url";
import { rightsOf } from "~/features/accounts/staff-roles";
import type { Viewer } from "~/features/accounts/views";
import { candidates, isTrainee } from "~/features/candidates/server/tables";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { ask } from "~/platform/server/events";
import { APPOINTMENT, customRoleNames, roleNames } from "./staff";
import { organizations, users } from "./tables";
import { owesTwoStep, type User } from "./users";

const readUser = prepared((db) =>
  db
    .select({
      user: users,
      organization: organizations,
      candidate: { id: candidates.id, photoFileId: candidates.photoFileId },
      owesTwoStep,
      isTrainee,
      custom: APPOINTMENT.custom,
      customRoleNames,
    })
    .from(users)
    .leftJoin(organizations, eq(organizations.id, users.organizationId))
    .leftJoin(candidates, eq(candidates.userId, users.id))
    .where(eq(users.id, sql.placeholder("userId"))),
);

export async function readViewer(scope: Scope, userId: string): Promise<User & Viewer> {
  const { user, organization, candidate, ...state } = onlyRow(await readUser(scope.db, { userId }));
  const { permissions, limits } = rightsOf(user, state.custom);
  const approval = organization && !organization.approvedAt ? "approval" : null;
  return {
    ...user,
    organization: organization?.name ?? null,
    candidateId: candidate?.id ?? null,
    photoUrl: candidate ? photoUrl(candidate) : photoUrl(user, "users"),
    permissions: [...permissions],
    limits,
    roleNames: roleNames(user.roleCodes, state.customRoleNames),
    hasPayments: candidate !== null && (await ask(scope, "dealsInMoney", { candidateId: candidate.id })).includes(true),
    isTrainee: candidate !== null && state.isTrainee,
    waitsFor: state.owesTwoStep ? "twoStep" : approval,
  };
}

declare module "~/platform/server/events" {
  interface Questions {
    dealsInMoney(of: { candidateId: string }): boolean;
  }
}
