import type { data } from "react-router";
import type { Problem } from "~/platform/problem";

/** What `context.api` throws when a procedure refuses. */
export function isRefusal(thrown: unknown): thrown is ReturnType<typeof data<Problem>> {
  return typeof thrown === "object" && thrown !== null && "type" in thrown && thrown.type === "DataWithResponseInit";
}

/** Null when there is no such thing, or the address could not name one. */
export function unlessMissing<Found>(call: Promise<Found>): Promise<Found | null> {
  return call.catch((thrown) => {
    if (isRefusal(thrown) && ["NOT_FOUND", "BAD_REQUEST"].includes(thrown.data.code)) return null;
    throw thrown;
  });
}
