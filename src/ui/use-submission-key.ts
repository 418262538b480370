import { useState } from "react";
import { useHydrated } from "./use-hydrated";

/** crypto.randomUUID is missing on plain http, where a school may try Foothold on its own network. */
export function randomUuid(): string {
  const hex = [...crypto.getRandomValues(new Uint8Array(15))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  return hex.replace(/(.{8})(.{4})(.{3})(.{3})(.{12})/, "$1-$2-4$3-8$4-$5");
}

/** One key per filling-in of a form, by which the server knows a repeat. Empty until the browser has taken over. */
export function useSubmissionKey(): string {
  const [key] = useState(randomUuid);
  return useHydrated() ? key : "";
}
