import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const signingKey = () => ({
  ...generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" }),
  kid: "one",
});

/** A real OpenID Connect provider. Whoever is in `present` signs in at once, and nobody there means that they cancel. */
export async function startProvider() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://localhost:${server.address().port}`;
  const state = {
    present: undefined as Record<string, unknown> | undefined,
    /** It then publishes a key that did not sign its tokens. */
    forges: false,
    settings: {
      OIDC_ISSUER: issuer,
      OIDC_CLIENT_ID: "foothold",
      OIDC_CLIENT_SECRET: "client-secret",
      OIDC_DOMAIN: "school.example",
      OIDC_NAME: "Workspace",
    },
    stop: () => server.close().closeAllConnections(),
    allow(schoolUrl: string) {
      const provider = new Provider(issuer, {
        clients: [
          {
            client_id: "foothold",
            client_secret: "client-secret",
            redirect_uris: [`${schoolUrl}/login/return`],
            token_endpoint_auth_method: "client_secret_post",
          },
        ],
        jwks: { keys: [signingKey()] },
        cookies: { keys: ["cookie key"] },
        pkce: { required: () => true },
        claims: { email: ["email", "email_verified", "hd"] },
        conformIdTokenClaims: false,
        features: { devInteractions: { enabled: false } },
        ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
        findAccount: (_, accountId) => ({
          accountId,
          claims: () => ({ hd: "school.example", email_verified: true, ...state.present }),
        }),
      });
      async function signIn(request, reply) {
        if (!state.present) return provider.interactionFinished(request, reply, { error: "access_denied" });
        const grant = new provider.Grant({ accountId: state.present.sub, clientId: "foothold" });
        grant.addOIDCScope("openid email");
        return provider.interactionFinished(request, reply, {
          login: { accountId: state.present.sub },
          consent: { grantId: await grant.save() },
        });
      }
      const serve = provider.callback();
      server.on("request", (request, reply) => {
        if (request.url.startsWith("/interaction/")) return signIn(request, reply);
        if (request.url !== "/jwks" || !state.forges) return serve(request, reply);
        const { kty, n, e, kid } = signingKey();
        reply.setHeader("content-type", "application/json").end(JSON.stringify({ keys: [{ kty, n, e, kid }] }));
      });
    },
  };
  return state;
}
