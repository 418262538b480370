import { Hono } from "hono";
import { PREVIEW_FRAME } from "~/features/assessments/labels";

/** An origin of its own, with no cookies and no way out, even if it is opened outside its frame. */
const POLICY = [
  "sandbox allow-scripts allow-forms",
  "default-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "form-action 'none'",
  "base-uri 'none'",
  "frame-ancestors 'self'",
].join("; ");

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title>
<body style="font: 16px/1.5 system-ui; background: white; color: black"><div id="app"></div><script>
addEventListener("error", (event) => {
  event.preventDefault();
  parent.postMessage({ error: event.message }, "*");
});
addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  document.body.append(Object.assign(document.createElement("script"), { textContent: data.code }));
  // Code that waits for these would wait for ever, since it arrives after them.
  document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
  dispatchEvent(new Event("load"));
}, { once: true });
</script></body></html>`;

/** The frame in which the answer to a page-building task runs. Mount it before the site's own security headers. */
export function pagePreview(): Hono {
  return new Hono().get(PREVIEW_FRAME, (c) =>
    c.html(PAGE, 200, { "content-security-policy": POLICY, "referrer-policy": "no-referrer" }),
  );
}
