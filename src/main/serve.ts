import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { issueSetupLink } from "~/features/accounts/server/setup";
import { LIMITS } from "~/platform/limits";
import type { Config } from "~/platform/server/config";
import { longScope, type Services, scopeOf } from "~/platform/server/context";
import { startWorker } from "~/platform/server/jobs/worker";
import { deliversMail } from "~/platform/server/mail/outbox";
import { OperatorError } from "~/platform/server/operator-error";
import { MINUTE_MS } from "~/platform/time";
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "./demo/accounts";
import { serveSockets } from "./http/sockets";
import { openServices } from "./services";

const GRACE_MS = 10_000;

/** A busy Node accepts new connections slowly, so one has to outlast the pause between two answers, and a proxy's own limit. */
const KEEP_ALIVE_MS = 130_000;

export interface ServeOptions {
  config: Config;
  demo: boolean;
  /** The built site, or Vite's during development. */
  createSite(services: Services, server: Server): Promise<RequestListener>;
}

/** The handlers stay on, because npm forwards a second signal after the terminal's. */
function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

async function listen(server: Server, { host, port }: Config): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new OperatorError(`Could not listen on HOST ${host} and PORT ${port}. (${error})`);
  }
}

/** Lets requests in flight finish, for a while. */
async function drain(server: Server): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(idle);
  clearTimeout(deadline);
}

function greet(services: Services, setupLink: string | undefined): void {
  const lines = [`\nFoothold is running at ${services.config.publicUrl}`];
  if (setupLink) lines.push(`Set up your school with this one-time link:\n  ${setupLink}`);
  if (services.demo) {
    lines.push(`This is a fictitious demo school. Sign in with the password ${DEMO_PASSWORD} as:`);
    lines.push(...Object.values(DEMO_ACCOUNTS).map((email) => `  ${email}`));
  } else if (!deliversMail(services)) {
    lines.push("SMTP_URL is not set, so mail stays in the local mailbox, which admins can read.");
  }
  console.log(`${lines.join("\n")}\n`);
}

/** Resolves once a signal has stopped everything that it started. */
export async function serve({ config, demo, createSite }: ServeOptions): Promise<void> {
  const stop = stopRequested();
  const { services: opened, databaseUrl, close } = await openServices(config);
  try {
    if (demo && !opened.demo) await (await import("./demo/load")).loadDemo(longScope(opened));
    const services = { ...opened, demo: demo || opened.demo };
    const server = createServer({
      requestTimeout: LIMITS.videoUploadMinutes * MINUTE_MS,
      keepAliveTimeout: KEEP_ALIVE_MS,
    });
    server.on("request", await createSite(services, server));
    const rooms = serveSockets(server, services, databaseUrl);
    const setupLink = await issueSetupLink(scopeOf(services));
    const worker = await startWorker(services, databaseUrl);
    try {
      await listen(server, config);
      greet(services, setupLink);
      await stop;
      await Promise.all([drain(server), rooms.stop()]);
    } finally {
      await worker.stop();
    }
  } finally {
    await close();
  }
  console.log("Foothold has stopped.");
}
