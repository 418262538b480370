import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";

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
    const response = await fetch(`${this.baseUrl}${path.startsWith("/") ? "" : "/api/v1/"}${path}`, {
      method,
      redirect: "manual",
      headers: {
        cookie: [...this.cookies].map(([name, value]) => `${name}=${value}`).join("; "),
        ...(body !== undefined && !isForm && { "content-type": "application/json" }),
        ...headers,
      },
      body: isForm || body === undefined ? body : JSON.stringify(body),
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(cookie);
      this.cookies.set(name, value);
    }
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const isJson = text && response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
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
