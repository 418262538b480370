// What `npm test` and `npm run check` share.
import { ensureInstalled } from "./checkout.js";

// A developer's own settings must never point a test at a real database or mail server.
const SETTINGS =
  /^(PORT|HOST|PUBLIC_URL|DATA_DIR|LOCALES_DIR|DATABASE_URL|SECRET|BWRAP|MAIL_FROM|TRUST_PROXY|RATE_LIMITS|LOG_LEVEL|METRICS_TOKEN|NODE_ENV|PG[A-Z]+|(SMTP|S3|STRIPE|MOODLE|NYLAS|CALDAV|CALENDAR|TURN|TWILIO)_.*)$/;

export function prepareChecks() {
  for (const name of Object.keys(process.env).filter((name) => SETTINGS.test(name))) delete process.env[name];
  ensureInstalled();
}

/** One after the other, since both write the routes' types. */
export const LINT_AND_TYPES = "npm run lint && npm run types";
