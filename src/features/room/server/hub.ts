import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { type Services, scopeOf } from "~/platform/server/context";
import { type Announcement, type Subscription, subscribe } from "./bus";
import type { Pass } from "./connection";
import { admit, Connection } from "./connection";
import { MAX_PAD_BYTES } from "./pad";
import { peopleIn } from "./seats";

const SOCKET_PATH = /^\/api\/v1\/(interviews|appointments)\/([\w-]{1,100})\/room\/socket$/;

const CLOSE_WAIT_MS = 1000;

export interface RoomHub {
  /** False when the request is not for a room. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean;
  stop(): Promise<void>;
}

function turnAway(socket: Duplex, status: string): void {
  socket.end(`HTTP/1.1 ${status}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n`);
}

/** This process's share of the rooms. Processes reach each other through the database alone. */
export function createRoomHub(services: Services, databaseUrl: string, origins: string[]): RoomHub {
  const server = new WebSocketServer({ noServer: true, maxPayload: 2 * MAX_PAD_BYTES });
  const connections = new Set<Connection>();
  let subscription: Promise<Subscription> | undefined;
  let heard: Promise<unknown> = Promise.resolve();
  let stopping = false;

  async function pass({ interviewId, message, to, except }: Announcement): Promise<void> {
    const inRoom = [...connections].filter((connection) => connection.interviewId === interviewId);
    if (inRoom.length === 0) return;
    const people = message ? [] : await peopleIn(scopeOf(services), interviewId);
    for (const connection of inRoom) {
      if (!message) connection.showPeople(people);
      else if (connection.peerId === (to ?? connection.peerId) && connection.peerId !== except)
        connection.deliver(message);
    }
  }

  /** Whatever was missed comes with the next welcome. */
  function startOver(): void {
    for (const connection of connections) connection.interrupt();
  }

  function listen(): Promise<Subscription> {
    const lost = (): void => {
      subscription = undefined;
      startOver();
    };
    const hear = (announcement: Announcement): void => {
      heard = heard.then(() => pass(announcement)).catch(startOver);
    };
    subscription ??= subscribe(databaseUrl, hear, lost).catch((error: unknown) => {
      lost();
      throw error;
    });
    return subscription;
  }

  async function accept(request: IncomingMessage, socket: Duplex, head: Buffer, shown: Pass): Promise<void> {
    const { origin } = request.headers;
    // Browsers let any site open a WebSocket with our cookies.
    if (origin !== undefined && !origins.includes(origin)) return turnAway(socket, "403 Forbidden");
    const entrant = await admit(scopeOf(services), shown);
    if (!entrant) return turnAway(socket, "404 Not Found");
    if (!stopping) await listen();
    if (stopping) return turnAway(socket, "503 Service Unavailable");
    server.handleUpgrade(request, socket, head, (webSocket) => {
      const connection = new Connection(services, webSocket, entrant.interviewId);
      connections.add(connection);
      webSocket.on("error", () => webSocket.terminate());
      webSocket.once("close", () =>
        connection.finish({ freeSeat: !stopping }).then(() => connections.delete(connection)),
      );
      connection.start(entrant, shown);
    });
  }

  return {
    upgrade(request, socket, head) {
      const [, door, key] = SOCKET_PATH.exec(request.url ?? "") ?? [];
      if (!key) return false;
      socket.on("error", () => socket.destroy());
      accept(request, socket, head, { cookies: request.headers.cookie ?? "", door: door as Pass["door"], key }).catch(
        (error: unknown) => {
          services.log.warn({ error }, "room connection failed");
          turnAway(socket, "503 Service Unavailable");
        },
      );
      return true;
    },
    async stop() {
      stopping = true;
      startOver();
      const deadline = setTimeout(() => {
        for (const client of server.clients) client.terminate();
      }, CLOSE_WAIT_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(deadline);
      await Promise.all([...connections].map((connection) => connection.finish({ freeSeat: false })));
      await subscription?.then((open) => open.close()).catch(() => {});
    },
  };
}
