import { randomUUID } from "node:crypto";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { localServer } from "./local-server";

const CLIENT_ID = "nylas-client";
const API_KEY = "nylas-api-key";
const PAGE_SIZE = 2;

const refusal = (type: string) => ({ request_id: "r", error: { type, message: type } });

/** Stands in for Nylas v3. Its consent page agrees at once, for the mailbox in `state.mailbox`. */
export async function startNylas() {
  const grants = new Map();
  const codes = new Map();
  const state = {
    mailbox: "someone@example.com",
    errorInside200: false,
    loseNextCreate: false,
    readOnly: false,
    apiKey: API_KEY,
  };
  const grantOf = (email: string) => [...grants.values()].find((grant) => grant.email === email);
  const app = new Hono();

  app.get("/v3/connect/auth", (c) => {
    const { client_id, redirect_uri, state: given } = c.req.query();
    if (client_id !== CLIENT_ID) return c.json(refusal("invalid_request_error"), 400);
    const code = randomUUID();
    codes.set(code, { email: state.mailbox, redirect_uri });
    return c.redirect(`${redirect_uri}?${new URLSearchParams({ code, state: given })}`);
  });

  app.post("/v3/connect/token", async (c) => {
    const { code, client_secret, redirect_uri } = await c.req.json();
    const issued = codes.get(code);
    codes.delete(code);
    if (client_secret !== state.apiKey || issued?.redirect_uri !== redirect_uri) {
      return c.json({ error: "invalid_grant", error_code: 400, error_description: "Bad code", error_uri: "" }, 400);
    }
    const grant = grantOf(issued.email) ?? { id: randomUUID(), email: issued.email, events: [] };
    grants.set(grant.id, Object.assign(grant, { expired: false }));
    return c.json({ grant_id: grant.id, email: grant.email, access_token: "access", expires_in: 3600, scope: "" });
  });

  app.get("/v3/grants", (c) =>
    c.req.header("authorization") === `Bearer ${state.apiKey}`
      ? c.json({ request_id: "r", data: [...grants.values()].map(({ id, email }) => ({ id, email })) })
      : c.json(refusal("unauthorized"), 401),
  );

  app.use("/v3/grants/:grant/*", async (c, next) => {
    if (c.req.header("authorization") !== `Bearer ${state.apiKey}`) return c.json(refusal("unauthorized"), 401);
    c.set("grant", grants.get(c.req.param("grant")));
    return c.get("grant") ? next() : c.json(refusal("not_found_error"), 404);
  });

  app.delete("/v3/grants/:grant", (c) => {
    grants.delete(c.req.param("grant"));
    return c.json({ request_id: "r" });
  });

  app.use("/v3/grants/:grant/events/*", async (c, next) => {
    if (c.get("grant").expired) return c.json(refusal("unauthorized"), 401);
    if (c.req.query("calendar_id") !== "primary") return c.json(refusal("invalid_request_error"), 400);
    if (/POST|PUT/.test(c.req.method) && (await c.req.json()).location?.length > 255)
      return c.json(refusal("invalid_request_error"), 400);
    if (state.readOnly && c.req.method !== "GET") return c.json(refusal("forbidden"), 403);
    return state.errorInside200 ? c.json({ ...refusal("provider_error"), data: [] }) : next();
  });

  app.get("/v3/grants/:grant/events", (c) => {
    const { metadata_pair: pair, start, end, page_token: token = "0" } = c.req.query();
    const inRange = ({ when }) => !when.start_time || (when.end_time > Number(start) && when.start_time < Number(end));
    const types = c.req.queries("event_type") ?? ["default"];
    const found = c
      .get("grant")
      .events.filter(({ event_type = "default" }) => types.includes(event_type))
      .filter((event) => (pair ? `key1:${event.metadata?.key1}` === pair : inRange(event)));
    const next = Number(token) + PAGE_SIZE;
    const data = found.slice(Number(token), next);
    return c.json({ request_id: "r", data, ...(next < found.length && { next_cursor: String(next) }) });
  });

  app.post("/v3/grants/:grant/events", async (c) => {
    const event = { ...(await c.req.json()), id: `${randomUUID()}/=`, status: "confirmed" };
    c.get("grant").events.push(event);
    if (!state.loseNextCreate) return c.json({ request_id: "r", data: event });
    state.loseNextCreate = false;
    return new Promise(() => {});
  });

  app.on(["PUT", "DELETE"], "/v3/grants/:grant/events/:id", async (c) => {
    const { events } = c.get("grant");
    const index = events.findIndex(({ id }) => id === c.req.param("id"));
    if (index < 0) return c.json(refusal("not_found_error"), 404);
    if (c.req.method === "PUT")
      return c.json({ request_id: "r", data: Object.assign(events[index], await c.req.json()) });
    events.splice(index, 1);
    return c.json({ request_id: "r" });
  });

  const { url, stop } = await localServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return { state, grantOf, stop, settings: { NYLAS_CLIENT_ID: CLIENT_ID, NYLAS_API_KEY: API_KEY, NYLAS_API_URL: url } };
}
