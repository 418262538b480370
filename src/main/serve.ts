import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { demoAccounts } from "~/features/accounts/server/demo-accounts";
import { issueSetupLink } from "~/features/accounts/server/setup";
import type { CreateSite } from "~/main/processes/answering";
import { startAnswering, stopRequested } from "~/main/processes/answering";
import { startHelpers } from "~/main/processes/helpers";
import type { Config } from "~/platform/server/config";
import { longScope, type Services, scopeOf } from "~/platform/server/context";
import { startWorker } from "~/platform/server/jobs/worker";
import { deliversMail } from "~/platform/server/mail/outbox";
import { OperatorError } from "~/platform/server/operator-error";
import { openServices } from "./services";

export interface ServeOptions {
  config: Config;
  demo: boolean;
  createSite: CreateSite;
}

async function listen(server: Server, { host, port }: Config): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new OperatorError(`Could not listen on HOST ${host} and PORT ${port}. (${error})`);
  }
}

async function greet(services: Services, setupLink: string | undefined): Promise<void> {
  const lines = [`\nFoothold is running at ${services.config.publicUrl}`];
  if (setupLink) lines.push(`Set up your school with this one-time link:\n  ${setupLink}`);
  if (services.demo) {
    lines.push(`This is a fictitious demo school. Look around as any role at ${services.config.publicUrl}/demo`);
    lines.push(`or sign in with the password ${DEMO_PASSWORD} as:`);
    lines.push(...(await demoAccounts(scopeOf(services))).map(([, email]) => `  ${email}`));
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
    const answering = await startAnswering(services, databaseUrl, createSite);
    const setupLink = await issueSetupLink(scopeOf(services));
    const worker = await startWorker(services, databaseUrl);
    const helpers = startHelpers(services, databaseUrl);
    try {
      const door = createServer({ pauseOnConnect: true, noDelay: true }, (socket) =>
        helpers.shareOut(socket, answering.take),
      );
      await listen(door, config);
      await Promise.race([helpers.started, stop]);
      await greet(services, setupLink);
      await stop;
      door.close();
    } finally {
      await Promise.all([answering.stop(), helpers.stop()]).finally(() => worker.stop());
    }
  } finally {
    await close();
  }
  console.log("Foothold has stopped.");
}
