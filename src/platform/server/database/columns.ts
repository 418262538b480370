import type { HasDefault, IsPrimaryKey, NotNull } from "drizzle-orm";
import { type PgTimestampBuilderInitial, type PgUUIDBuilderInitial, timestamp, uuid } from "drizzle-orm/pg-core";

export function primaryId(): HasDefault<IsPrimaryKey<NotNull<PgUUIDBuilderInitial<"">>>> {
  return uuid().primaryKey().defaultRandom();
}

export function instant(): PgTimestampBuilderInitial<""> {
  return timestamp({ withTimezone: true });
}

export function createdAt(): HasDefault<NotNull<PgTimestampBuilderInitial<"">>> {
  return instant().notNull().defaultNow();
}
