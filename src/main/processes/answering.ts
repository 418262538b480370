import { createServer, type RequestListener, type Server } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { serveSockets } from "~/main/http/sockets";
import { MINUTE_MS } from "~/platform/durations";
import { LIMITS } from "~/platform/limits";
import type { Services } from "~/platform/server/context";

const GRACE_MS = 10_000;

/** A busy Node accepts new connections slowly, so one has to outlast the pause between two answers, and a proxy's own limit. */
const KEEP_ALIVE_MS = 130_000;

/** The built site, or Vite's during development. */
export type CreateSite = (services: Services, server: Server) => Promise<RequestListener>;

export interface Answering {
  take(socket: Socket): void;
  /** Lets requests in flight finish, for a while. */
  stop(): Promise<void>;
}

/** One process's server. It has no port, and is handed its connections. */
export async function startAnswering(
  services: Services,
  databaseUrl: string,
  createSite: CreateSite,
): Promise<Answering> {
  const server = createServer({
    requestTimeout: LIMITS.videoUploadMinutes * MINUTE_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
  });
  server.on("request", await createSite(services, server));
  const rooms = serveSockets(server, services, databaseUrl);
  // Only on this does Node begin to watch for idle connections and for requests that never end.
  server.emit("listening");
  const sockets = new Set<Socket>();

  async function drain(): Promise<void> {
    for (const deadline = Date.now() + GRACE_MS; sockets.size > 0 && Date.now() < deadline; await sleep(50))
      server.closeIdleConnections();
    for (const socket of sockets) socket.destroy();
    server.close();
  }

  return {
    take(socket) {
      sockets.add(socket.once("close", () => sockets.delete(socket)));
      // A client may close its side and still wait for the reply.
      socket.allowHalfOpen = true;
      server.emit("connection", socket);
      socket.resume();
    },
    stop: async () => void (await Promise.all([drain(), rooms.stop()])),
  };
}

/** The handlers stay on, because npm forwards a second signal after the terminal's. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}
