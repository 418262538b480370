import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Refusal, Site } from "./site";

const TOKEN = "0f1e2d3c4b5a69788796a5b4c3d2e1f0";

const SITE_INFO = "core_webservice_get_site_info";

const FUNCTIONS = [SITE_INFO, ...Object.getOwnPropertyNames(Site.prototype).filter((name) => name.includes("_"))];

/** Bracket keys, as PHP reads them. */
function readForm(body: string) {
  const form: Record<string, string> = {};
  for (const [name, value] of new URLSearchParams(body)) {
    const keys = name.match(/\w+/g);
    let place = form;
    for (const [depth, key] of keys.slice(0, -1).entries()) {
      place[key] ??= /^\d+$/.test(keys[depth + 1]) ? [] : {};
      place = place[key];
    }
    place[keys.at(-1)] = value;
  }
  return form;
}

/** A stand-in for Moodle's REST server, on loopback and under a path. */
export async function startMoodle() {
  const moodle = {
    site: new Site(),
    token: TOKEN as string | undefined,
    tokenExpired: false,
    policyAccepted: true,
    /** Functions that the token's service lacks. */
    missing: new Set<string>(),
    /** While set, every request gets this instead: a status and body, or a dropped connection. */
    outage: undefined as { status: number; body?: string; headers?: object } | "drop" | undefined,
    /** The next call of this function takes effect, and is never answered. */
    swallow: undefined as string | undefined,
    requests: [] as { url: string; form: Record<string, string> }[],
  };

  function answer({ wstoken, wsfunction, ...parameters }: Record<string, string>) {
    const functions = FUNCTIONS.filter((name) => !moodle.missing.has(name));
    try {
      if (wstoken !== moodle.token) throw new Refusal("invalidtoken");
      // Moodle deletes an expired token as it turns it down.
      if (moodle.tokenExpired) moodle.token = undefined;
      if (moodle.tokenExpired || !functions.includes(wsfunction)) throw new Refusal("accessexception");
      if (!moodle.policyAccepted && wsfunction !== SITE_INFO) throw new Refusal("sitepolicynotagreed");
      if (wsfunction !== SITE_INFO) return moodle.site[wsfunction](parameters);
      return { sitename: "Test Campus", username: "foothold", functions: functions.map((name) => ({ name })) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const debuginfo = JSON.stringify({ wstoken, ...parameters });
      return { exception: "core\\exception\\moodle_exception", errorcode: error.message, message: "Fehler", debuginfo };
    }
  }

  const server = createServer(async (request, response) => {
    const body = await text(request);
    const form = request.headers["content-type"]?.startsWith("application/x-www-form-urlencoded") ? readForm(body) : {};
    moodle.requests.push({ url: request.url, form });
    const { outage } = moodle;
    if (outage === "drop") return request.socket.destroy();
    if (outage) return response.writeHead(outage.status, outage.headers).end(outage.body);
    if (request.url !== "/campus/webservice/rest/server.php") return response.writeHead(404).end("Not found");
    if (form.moodlewsrestformat !== "json") return response.end("<RESPONSE/>");
    const reply = JSON.stringify(answer(form));
    if (form.wsfunction === moodle.swallow) moodle.swallow = undefined;
    else response.writeHead(200, { "content-type": "application/json" }).end(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/campus`;
  return Object.assign(moodle, {
    url,
    settings: { MOODLE_URL: url, MOODLE_TOKEN: TOKEN },
    stop: () => server.close().closeAllConnections(),
  });
}
