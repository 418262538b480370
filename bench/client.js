import { Client } from "undici";

export const PASSWORD = "Climb-Higher-27";

/** One browser: a connection of its own, cookies, and compression as browsers ask for it. */
export class Browser {
  #client;
  #cookies = new Map();

  constructor(url) {
    this.#client = new Client(url);
  }

  async #request(method, path, headers, body) {
    const cookie = [...this.#cookies.values()].join("; ");
    const reply = await this.#client.request({
      method,
      path,
      body,
      headers: { ...headers, ...(cookie && { cookie }) },
    });
    if (reply.statusCode !== 200) {
      const message = `${method} ${path}: ${reply.statusCode} ${(await reply.body.text()).slice(0, 300)}`;
      throw Object.assign(new Error(message), { status: reply.statusCode });
    }
    return reply;
  }

  /** For set-up, where the answer is needed and its cookies are kept. */
  async json(method, path, value) {
    const type = value && { "content-type": "application/json" };
    const { headers, body } = await this.#request(method, path, type, value && JSON.stringify(value));
    for (const line of [headers["set-cookie"] ?? []].flat()) this.#cookies.set(line.split("=")[0], line.split(";")[0]);
    return body.json();
  }

  /** For measuring: it reads the whole answer, and throws on any status but 200. */
  async send(method, path, body, type = "application/json") {
    const headers = { "accept-encoding": "gzip", ...(body && { "content-type": type }) };
    await (await this.#request(method, path, headers, body)).body.dump({ limit: Number.MAX_SAFE_INTEGER });
  }

  keepCookie(name, value) {
    this.#cookies.set(name, `${name}=${value}`);
    return this;
  }

  async signIn(role) {
    await this.json("POST", "/api/auth/sign-in/email", { email: `${role}@example.com`, password: PASSWORD });
    return this;
  }

  close() {
    return this.#client.close();
  }
}
