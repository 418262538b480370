/**
 * A download can fail after its status has gone out, and is then cut off so that it cannot pass for whole. Left alone,
 * the server would print the error unredacted, with the parameters of its query.
 */
export function watchDownload(response: Response, logFault: (error: unknown) => void): Response {
  if (!response.headers.has("content-disposition") || !response.body) return response;
  const reader = response.body.getReader();
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await reader.read().catch((error: unknown) => {
        logFault(error);
        throw new Error("A download was cut off.");
      });
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}
