import { fold } from "~/platform/sheet-values";

const LEGAL_FORM = /[\s,]+(inc|incorporated|llc|llp|ltd|limited|corp|corporation|co|company|plc|gmbh|s\.?a)\.?$/i;

/** Equal for names that differ only in case, accents and punctuation. C++ Ltd is not C Ltd. */
export function nameKey(name: string): string {
  return fold(name.replaceAll("&", "and").replaceAll("+", "plus")) || name;
}

/** Equal for likely twins, such as Acme and The Acme Co. */
export function twinKey(name: string): string {
  return nameKey(name.replace(LEGAL_FORM, "").replace(/^the\s+/i, ""));
}
