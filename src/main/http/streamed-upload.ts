import type { Context } from "hono";

/** Its procedure reads the body itself, as `unreadBody`, and keeps to its own limit. Nothing else may touch it. */
export function isStreamedUpload({ req }: Context): boolean {
  return /^(PUT \/api\/v1\/me\/video|POST \/api\/v1\/webhooks\/(stripe|twilio(\/[^/]+)?))$/.test(
    `${req.method} ${req.path}`,
  );
}
