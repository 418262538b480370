import { existsSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { resolve } from "node:path";
import * as z from "zod";
import { MEGABYTE } from "~/platform/limits";
import { isLoopback } from "./loopback";
import type { OidcConfig } from "./oidc-config";
import { oidcEnvironment, oidcOf } from "./oidc-config";
import { OperatorError } from "./operator-error";
import { requireTogether } from "./paired-settings";
import { type RelayConfig, relayEnvironment, relayOf } from "./relay-config";
import { type S3Config, s3Environment, s3Of } from "./s3-config";
import { type StripeConfig, stripeEnvironment, stripeOf } from "./stripe-config";

function urlWith(protocols: string[], message: string, accepts: (url: URL) => boolean = () => true): z.ZodString {
  return z
    .string()
    .refine((value) => URL.canParse(value) && protocols.includes(new URL(value).protocol) && accepts(new URL(value)), {
      message,
    });
}

const PORT_RULE = "must be a whole number from 1 to 65535";

const TIMEOUT_RULE = "must be a number of seconds from 1 to 300";

const PROCESSES_RULE = "must be a whole number from 1 to 32";

/** With one more, their connections could pass the 100 that PostgreSQL allows unless it is told otherwise. */
const MOST_PROCESSES = 4;

const MEGABYTES_PER_PROCESS = 900;

const hostList = z
  .string()
  .transform((list) => list.split(",").map((host) => host.trim().toLowerCase()))
  .refine(
    (hosts) => hosts.every((host) => /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(host)),
    "must be hosts with commas between them, such as calendar.internal,10.0.0.5:5232",
  )
  .default([]);

const environment = z.object({
  PORT: z.coerce.number(PORT_RULE).int(PORT_RULE).min(1, PORT_RULE).max(65_535, PORT_RULE).default(3000),
  HOST: z.union([z.ipv4(), z.ipv6(), z.hostname()], "must be an IP address or a host name").default("127.0.0.1"),
  PUBLIC_URL: urlWith(
    ["http:", "https:"],
    "must be an http or https address with no path, such as https://school.example.com",
    (url) => url.href === `${url.origin}/`,
  ).optional(),
  DATA_DIR: z.string().optional(),
  LOCALES_DIR: z.string().refine(existsSync, "must be a folder of PO files").optional(),
  DATABASE_URL: urlWith(
    ["postgres:", "postgresql:"],
    "must look like postgres://user:password@host/database",
  ).optional(),
  PG_BIN: z.string().optional(),
  BWRAP: z.string().startsWith("/", "must be the full path of the bwrap program").optional(),
  SECRET: z.string().min(32, "must be at least 32 characters long").optional(),
  SMTP_URL: urlWith(
    ["smtp:", "smtps:"],
    "must look like smtp://user:password@host:587 or smtps://user:password@host:465",
    (url) => url.hostname !== "",
  ).optional(),
  MAIL_FROM: z
    .string()
    .regex(/^(?:[^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/, "must be an address, or Name <address>")
    .optional(),
  MOODLE_URL: urlWith(
    ["http:", "https:"],
    "must be the address of Moodle's front page, such as https://learn.example.com",
    (url) => url.href === url.origin + url.pathname && !url.pathname.endsWith(".php"),
  ).optional(),
  MOODLE_TOKEN: z.string().regex(/^\S+$/, "must be a web service token, with no spaces").optional(),
  MOODLE_TIMEOUT: z.coerce.number(TIMEOUT_RULE).min(1, TIMEOUT_RULE).max(300, TIMEOUT_RULE).default(30),
  ...relayEnvironment.shape,
  NYLAS_CLIENT_ID: z.string().regex(/^\S+$/, "must be a client ID, with no spaces").optional(),
  NYLAS_API_KEY: z.string().regex(/^\S+$/, "must be an API key, with no spaces").optional(),
  NYLAS_API_URL: urlWith(
    ["http:", "https:"],
    "must be an address with no path, such as https://api.eu.nylas.com",
    (url) => url.href === `${url.origin}/`,
  ).default("https://api.us.nylas.com"),
  CALDAV_PRIVATE_HOSTS: hostList,
  WEBHOOK_PRIVATE_HOSTS: hostList,
  CALENDAR_TIMEOUT: z.coerce.number(TIMEOUT_RULE).min(1, TIMEOUT_RULE).max(300, TIMEOUT_RULE).default(15),
  ...oidcEnvironment.shape,
  ...stripeEnvironment.shape,
  ...s3Environment.shape,
  TRUST_PROXY: z
    .string()
    .regex(/^(true|false|\d)$/, "must be true, false or the number of proxies in front of Foothold")
    .default("false"),
  PROCESSES: z.coerce
    .number(PROCESSES_RULE)
    .int(PROCESSES_RULE)
    .min(1, PROCESSES_RULE)
    .max(32, PROCESSES_RULE)
    .optional(),
  RATE_LIMITS: z.enum(["on", "off"], "must be on or off").default("on"),
  METRICS_TOKEN: z
    .string()
    .regex(/^\S{16,}$/, "must be at least 16 characters long, with no spaces")
    .optional(),
  LOG_LEVEL: z.enum(["info", "warn", "error", "silent"], "must be info, warn, error or silent").default("info"),
});

export interface MoodleConfig {
  /** With no final slash. */
  url: string;
  token: string;
  timeoutMs: number;
}

export interface CalendarConfig {
  nylas: { clientId: string; apiKey: string; apiUrl: string } | undefined;
  /** CalDAV servers that may be on a private network, each as a host or a host and port. */
  privateHosts: string[];
  timeoutMs: number;
}

export interface Config {
  port: number;
  host: string;
  /** An origin, with no final slash. */
  publicUrl: string;
  dataDir: string;
  localesDir: string | undefined;
  databaseUrl: string | undefined;
  pgBin: string | undefined;
  bubblewrap: string | undefined;
  secret: string | undefined;
  smtpUrl: string | undefined;
  mailFrom: string | undefined;
  moodle: MoodleConfig | undefined;
  relay: RelayConfig;
  /** The sender of texts, through the Twilio account of `relay`. */
  textsFrom: string | undefined;
  calendars: CalendarConfig;
  /** Written as those of `calendars` are. */
  webhookPrivateHosts: string[];
  oidc: OidcConfig | undefined;
  stripe: StripeConfig | undefined;
  s3: S3Config | undefined;
  processes: number;
  trustedProxies: number;
  rateLimits: boolean;
  metricsToken: string | undefined;
  logLevel: string;
}

function defaultPublicUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

function processesOf({ PROCESSES, DATABASE_URL }: z.output<typeof environment>): number {
  if (PROCESSES && PROCESSES > MOST_PROCESSES && !DATABASE_URL)
    throw new OperatorError(`PROCESSES must be ${MOST_PROCESSES} at most, unless DATABASE_URL is set.`);
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const fitting = Math.floor(memory / (MEGABYTES_PER_PROCESS * MEGABYTE));
  return PROCESSES ?? Math.max(1, Math.min(availableParallelism(), fitting, MOST_PROCESSES));
}

function moodleOf({ MOODLE_URL, MOODLE_TOKEN, MOODLE_TIMEOUT }: z.output<typeof environment>): Config["moodle"] {
  requireTogether({ MOODLE_URL, MOODLE_TOKEN }, "MOODLE_URL", "MOODLE_TOKEN");
  if (!MOODLE_URL || !MOODLE_TOKEN) return undefined;
  const url = new URL(MOODLE_URL).href.replace(/\/+$/, "");
  return { url, token: MOODLE_TOKEN, timeoutMs: Math.round(MOODLE_TIMEOUT * 1000) };
}

function calendarsOf(settings: z.output<typeof environment>): CalendarConfig {
  const { NYLAS_CLIENT_ID: clientId, NYLAS_API_KEY: apiKey } = settings;
  requireTogether(settings, "NYLAS_CLIENT_ID", "NYLAS_API_KEY");
  return {
    nylas: clientId && apiKey ? { clientId, apiKey, apiUrl: new URL(settings.NYLAS_API_URL).origin } : undefined,
    privateHosts: settings.CALDAV_PRIVATE_HOSTS,
    timeoutMs: Math.round(settings.CALENDAR_TIMEOUT * 1000),
  };
}

/** Messages name the setting and never repeat its value, which may hold a password. */
export function readConfig(variables: Record<string, string | undefined>, defaultDataDir = "data"): Config {
  const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => value !== ""));
  const parsed = environment.safeParse(given);
  if (!parsed.success) {
    throw new OperatorError(
      parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}.`).join("\n"),
    );
  }
  const settings = parsed.data;
  return {
    port: settings.PORT,
    host: settings.HOST,
    publicUrl: new URL(settings.PUBLIC_URL ?? defaultPublicUrl(settings.HOST, settings.PORT)).origin,
    dataDir: resolve(settings.DATA_DIR ?? defaultDataDir),
    localesDir: settings.LOCALES_DIR,
    databaseUrl: settings.DATABASE_URL,
    pgBin: settings.PG_BIN,
    bubblewrap: settings.BWRAP,
    secret: settings.SECRET,
    smtpUrl: settings.SMTP_URL,
    mailFrom: settings.MAIL_FROM,
    moodle: moodleOf(settings),
    relay: relayOf(settings),
    textsFrom: settings.TWILIO_FROM,
    calendars: calendarsOf(settings),
    webhookPrivateHosts: settings.WEBHOOK_PRIVATE_HOSTS,
    oidc: oidcOf(settings),
    stripe: stripeOf(settings),
    s3: s3Of(settings),
    processes: processesOf(settings),
    trustedProxies: settings.TRUST_PROXY === "true" ? 1 : Number(settings.TRUST_PROXY) || 0,
    rateLimits: settings.RATE_LIMITS === "on",
    metricsToken: settings.METRICS_TOKEN,
    logLevel: settings.LOG_LEVEL,
  };
}

export function isHttps(config: Config): boolean {
  return config.publicUrl.startsWith("https:");
}

/** People at other networks come in, and without a relay many of their calls cannot connect. */
export function callsLackRelay({ publicUrl, relay }: Config): boolean {
  return !relay.turn && !relay.twilio && !isLoopback(new URL(publicUrl).hostname);
}
