import { ORPCError } from "@orpc/server";
import { t } from "~/platform/macros";

type Outage = ORPCError<string, undefined>;

/** PostgreSQL's: connection lost, out of disk or connections, shutting down or starting, read-only, deadlock, a time limit. */
const PASSING_STATES = /^(08(?!P01)...|53...|57P0[1-3]|25006|40001|40P01|55P03|57014|25P03)$/;

const NETWORK_CODES = /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;

/** The driver gives these no code. */
const DRIVER_MESSAGES = /^(Connection terminated|timeout exceeded when trying to connect|Client .* is not queryable)/;

function anyCause(error: unknown, matches: (code: string, message: string) => boolean): boolean {
  if (!(error instanceof Error)) return false;
  return matches("code" in error ? String(error.code) : "", error.message) || anyCause(error.cause, matches);
}

/** It gave up waiting for a lock. */
export function metLock(error: unknown): boolean {
  return anyCause(error, (code) => code === "55P03");
}

const outage = (code: string, message: string, cause: unknown): Outage =>
  new ORPCError(code, { status: 503, message, cause });

/** A fault that passes by itself or by the operator's hand, so that the caller should try again. */
export function asOutage(error: unknown): Outage | undefined {
  if (error instanceof ORPCError && error.status !== 500) return error.status === 503 ? error : undefined;
  const passing = anyCause(
    error,
    (code, message) => PASSING_STATES.test(code) || NETWORK_CODES.test(code) || DRIVER_MESSAGES.test(message),
  );
  const message = t`The service is unavailable for a moment. Please try again shortly.`;
  return passing ? outage("SERVICE_UNAVAILABLE", message, error) : undefined;
}

/** A refusal that the bytes raised on their way in stays what it is. */
export function failedToStore(error: unknown): Error {
  if (error instanceof ORPCError) return error;
  const full = anyCause(error, (code) => code === "ENOSPC" || code === "EDQUOT");
  return outage(
    "STORAGE_UNAVAILABLE",
    full
      ? t`The school's file storage is full, so nothing was saved. Please try again later.`
      : t`Files cannot be stored at the moment, so nothing was saved. Please try again later.`,
    error,
  );
}

export function failedToRead(error: unknown): never {
  throw outage("STORAGE_UNAVAILABLE", t`This file cannot be read at the moment. Please try again later.`, error);
}
