import { createPrivateKey, createPublicKey, generateKeyPair, type KeyObject } from "node:crypto";
import { promisify } from "node:util";
import { type PublicKey, publicKey } from "~/features/certificates/schemas";
import { byId } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { seal, unseal } from "~/platform/server/sealing";
import { signingKey } from "./tables";

export interface SigningKey {
  id: string;
  secret: KeyObject;
  jwk: PublicKey;
}

/** It is made when it is first needed. Of two processes that each make one, the first wins. */
export async function readSigningKey(scope: Scope): Promise<SigningKey> {
  const { db, services } = scope;
  const [stored] = await db.select().from(signingKey);
  if (!stored) {
    const { privateKey } = await promisify(generateKeyPair)("rsa", { modulusLength: 2048 });
    const sealed = seal(services.secret, String(privateKey.export({ type: "pkcs8", format: "pem" })));
    await db.insert(signingKey).values({ sealed }).onConflictDoNothing();
    return readSigningKey(scope);
  }
  const secret = createPrivateKey(unseal(services.secret, stored.sealed));
  const kid = `${services.config.publicUrl}/api/v1/certificate-keys/${stored.id}`;
  return {
    id: stored.id,
    secret,
    jwk: publicKey.parse({ ...createPublicKey(secret).export({ format: "jwk" }), kid, alg: "RS256", use: "sig" }),
  };
}

export const getPublicKey = procedure({
  access: "anyone",
  route: "GET /certificate-keys/{id}",
  summary: "The public key that an Open Badge names in its header",
})
  .input(byId)
  .output(publicKey)
  .handler(async ({ input, context }) => {
    const { id, jwk } = await readSigningKey(context);
    if (id !== input.id) throw notFound();
    return jwk;
  });
