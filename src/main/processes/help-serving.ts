import { once } from "node:events";
import type { Socket } from "node:net";
import { openServices } from "~/main/services";
import { type CreateSite, startAnswering, stopRequested } from "./answering";
import { shareFiguresWith } from "./figures";
import type { Briefing } from "./helpers";

/** A helper's whole life. It runs no jobs, and ends with the process that started it. */
export async function helpServing(createSite: CreateSite): Promise<void> {
  const tell = (news: string): void => void process.send?.(news, () => {});
  const stop = Promise.race([stopRequested(), once(process, "disconnect")]);
  tell("started");
  const [{ config, databaseUrl }] = (await once(process, "message")) as [Briefing];
  const { services, close } = await openServices(config, undefined, databaseUrl);
  try {
    const answering = await startAnswering(services, databaseUrl, createSite);
    process.on("message", (message, socket) => message === "connection" && socket && answering.take(socket as Socket));
    shareFiguresWith(process);
    tell("ready");
    await stop;
    tell("stopping");
    await answering.stop();
  } finally {
    await close();
  }
}
