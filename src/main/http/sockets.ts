import type { Server } from "node:http";
import { createRoomHub, type RoomHub } from "~/features/room/server/hub";
import type { Services } from "~/platform/server/context";
import { ownOrigins } from "./guards";

export function serveSockets(server: Server, services: Services, databaseUrl: string): RoomHub {
  const hub = createRoomHub(services, databaseUrl, ownOrigins(services.config));
  server.on("upgrade", (request, socket, head) => {
    // During development another listener is Vite's.
    if (!hub.upgrade(request, socket, head) && server.listenerCount("upgrade") === 1) socket.destroy();
  });
  return hub;
}
