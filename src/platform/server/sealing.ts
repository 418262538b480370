import { createHash } from "node:crypto";
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce } from "@noble/ciphers/utils.js";

const cipherOf = (secret: string) => managedNonce(xchacha20poly1305)(createHash("sha256").update(secret).digest());

/** Encrypts with the installation's secret. The result is stored, so its format has to stay. */
export function seal(secret: string, text: string): string {
  return Buffer.from(cipherOf(secret).encrypt(Buffer.from(text))).toString("hex");
}

/** Throws for anything that this secret has not sealed. */
export function unseal(secret: string, sealed: string): string {
  return Buffer.from(cipherOf(secret).decrypt(Buffer.from(sealed, "hex"))).toString();
}
