import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { request } from "undici";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";

const DECODERS = { gzip: gunzipSync, br: brotliDecompressSync };

async function encodeForm(form: FormData | URLSearchParams | Blob) {
  const encoded = new Response(form);
  return { bytes: Buffer.from(await encoded.arrayBuffer()), type: encoded.headers.get("content-type") };
}

/** One browser's worth of cookies, over real HTTP. */
export class Visitor {
  readonly cookies = new Map<string, string>();
  readonly baseUrl: string;

  constructor(baseUrl: string) {
    this.baseUrl = baseUrl;
  }

  /** A path without a leading slash is under /api/v1. */
  async send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const isForm = body instanceof FormData || body instanceof URLSearchParams || body instanceof Blob;
    const sent = isForm ? await encodeForm(body) : { bytes: JSON.stringify(body), type: "application/json" };
    // `fetch` takes five times as long, which is most of what a refused request costs.
    const response = await request(`${this.baseUrl}${path.startsWith("/") ? "" : "/api/v1/"}${path}`, {
      method,
      headers: {
        accept: "*/*",
        "accept-encoding": "gzip",
        cookie: [...this.cookies].map(([name, value]) => `${name}=${value}`).join("; "),
        ...(sent.bytes && sent.type && { "content-type": sent.type }),
        ...headers,
      },
      body: sent.bytes,
    });
    const received = new Headers(
      Object.entries(response.headers).flatMap(([name, values]) => [values].flat().map((value) => [name, value])),
    );
    for (const cookie of received.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(cookie);
      this.cookies.set(name, value);
    }
    const raw = Buffer.from(await response.body.arrayBuffer());
    const bytes = (raw.length > 0 && DECODERS[received.get("content-encoding")]?.(raw)) || raw;
    const text = bytes.toString();
    const isJson = text && received.get("content-type")?.includes("json");
    return {
      status: response.statusCode,
      headers: received,
      bytes,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  /** The body of a request that has to succeed. */
  async ok(method: string, path: string, body?: unknown) {
    const reply = await this.send(method, path, body);
    if (reply.status !== 200) throw new Error(`${method} ${path} gave ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  /** For an admin: the latest link of that kind in the local mailbox, as a path. */
  async mailedPath(address: string, kind: string) {
    const { items } = await this.ok("GET", `mail?to=${address}`);
    return new RegExp(`/${kind}/[\\w-]+`).exec(items.map(({ text }) => text).join("\n"))[0];
  }

  async signIn(email: string, password = DEMO_PASSWORD) {
    await this.ok("POST", "/api/auth/sign-in/email", { email, password });
    return this;
  }
}
