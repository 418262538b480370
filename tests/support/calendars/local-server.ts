import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";

export async function localServer(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    port,
    host: `127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
