import { renderToReadableStream } from "react-dom/server";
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
  const body = await renderToReadableStream(
    <NonceContext value={nonce}>
      <FirstWording value={wording}>
        <ServerRouter context={router} url={request.url} nonce={nonce} />
      </FirstWording>
    </NonceContext>,
    { nonce, onError: logFault },
  );
  await body.allReady;
  headers.set("content-type", "text/html; charset=utf-8");
  return new Response(body, { status, headers });
}
