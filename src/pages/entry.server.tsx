import { Writable } from "node:stream";
import { renderToPipeableStream } from "react-dom/server";
import {
  type AppLoadContext,
  type EntryContext,
  type HandleErrorFunction,
  isRouteErrorResponse,
  ServerRouter,
} from "react-router";
import { NonceContext } from "./nonce";
import { FirstWording } from "./wording";

export const handleError: HandleErrorFunction = (error, { context, request }) => {
  if (!request.signal.aborted && !isRouteErrorResponse(error)) context.logFault(error);
};

export default async function render(
  request: Request,
  status: number,
  headers: Headers,
  router: EntryContext,
  { nonce, wording, logFault }: AppLoadContext,
): Promise<Response> {
  const page = (
    <NonceContext value={nonce}>
      <FirstWording value={wording}>
        <ServerRouter context={router} url={request.url} nonce={nonce} />
      </FirstWording>
    </NonceContext>
  );
  // The page goes out whole, so it needs no web stream, which is costly.
  const parts: Buffer[] = [];
  await new Promise((resolve, onShellError) => {
    const sink = new Writable({ write: (part, _, next) => next(void parts.push(part)) }).on("finish", resolve);
    const { pipe } = renderToPipeableStream(page, {
      nonce,
      onError: logFault,
      onShellError,
      onAllReady: () => pipe(sink),
    });
  });
  headers.set("content-type", "text/html; charset=utf-8");
  return new Response(Buffer.concat(parts), { status, headers });
}
