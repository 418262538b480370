import pg from "pg";
import { countOf, type Finding, STATUSES, summaryOf } from "~/features/doctor/schemas";
import { examine } from "~/features/doctor/server/examination";
import { type Config, readConfig } from "~/platform/server/config";
import { CLIENT_NAME, openDatabase } from "~/platform/server/database/connection";
import { appliedMigrations, checkOwnership, checkServer, releasedMigrations } from "~/platform/server/database/migrate";
import { hasPrivateCluster } from "~/platform/server/database/private-cluster";
import { openStorage } from "~/platform/server/files/open-storage";
import { broken, type CheckScope, codeOf, off, type Verdict, warning } from "~/platform/server/health-check";
import { fingerprintOf, knownSecret, WRONG_SECRET } from "~/platform/server/installation";
import { OperatorError } from "~/platform/server/operator-error";
import { createSandbox } from "~/platform/server/sandbox/sandbox";
import { FEATURES } from "./features";
import { reachDatabase } from "./services";

const DATABASE_TIMEOUT_MS = 10_000;

const FIRST_START = "Start Foothold, which sets it up, or restore a backup.";

const CONNECTION_REMEDIES: Record<string, string> = {
  "28P01": "Correct the user and password in DATABASE_URL.",
  "28000": "Correct the user in DATABASE_URL, or let it in with pg_hba.conf.",
  "3D000": "Create the database, or correct its name in DATABASE_URL.",
  "53300": "Raise max_connections. Each Foothold process takes up to 32.",
};

type DatabaseState = Pick<CheckScope, "database" | "demo">;

const unusable = (verdict: Verdict): DatabaseState => ({ database: { verdict }, demo: false });

/** What a start would find, without migrating or creating anything. */
async function judgeDatabase(pool: pg.Pool, secret: string): Promise<DatabaseState> {
  await checkServer(pool);
  await checkOwnership(pool);
  const [applied, released] = [(await appliedMigrations(pool)).length, releasedMigrations().length];
  if (applied === 0) return unusable(off("It answers, and is empty.", FIRST_START));
  if (applied > released) return unusable(broken("It belongs to a newer Foothold.", "Upgrade Foothold."));
  const [row] = (await pool.query("select secret_fingerprint, demo from installation")).rows;
  if (row && row.secret_fingerprint !== fingerprintOf(secret)) {
    return unusable(broken("Foothold would refuse to start.", WRONG_SECRET));
  }
  const database =
    applied < released
      ? { verdict: warning("It is from an older Foothold.", "Make a backup, then start Foothold, which migrates it.") }
      : { db: openDatabase(pool) };
  return { database, demo: row?.demo ?? false };
}

function verdictOf(error: unknown, { databaseUrl }: Config): Verdict {
  if (error instanceof OperatorError) return broken("It cannot be used.", error.message);
  const code = codeOf(error);
  const usual = databaseUrl
    ? "Check that PostgreSQL is running and within reach, and the host, port and sslmode in DATABASE_URL."
    : "Run this as the user who owns DATA_DIR, and check that its disk has free space.";
  return broken(`Could not connect (${code}).`, CONNECTION_REMEDIES[code] ?? usual);
}

async function findingsFor(config: Config): Promise<Finding[]> {
  let close = async (): Promise<void> => {};
  let secret = "";
  async function openState(): Promise<DatabaseState> {
    if (!config.databaseUrl && !hasPrivateCluster(config.dataDir)) {
      return unusable(off(`There is none in ${config.dataDir} yet.`, FIRST_START));
    }
    secret = knownSecret(config) ?? "";
    const { url, release } = await reachDatabase(config);
    const limits = { connectionTimeoutMillis: DATABASE_TIMEOUT_MS, query_timeout: DATABASE_TIMEOUT_MS };
    const pool = new pg.Pool({ connectionString: url, application_name: CLIENT_NAME, max: 4, ...limits });
    pool.on("error", () => {});
    close = () => pool.end().finally(release);
    return judgeDatabase(pool, secret);
  }
  const state = await openState().catch((error) => unusable(verdictOf(error, config)));
  const [storage, sandbox] = [await openStorage(config), createSandbox(config.bubblewrap)];
  const findings = await examine({ ...state, config, secret, storage, sandbox, features: FEATURES, now: new Date() });
  await close();
  return findings;
}

export async function doctorCommand(): Promise<void> {
  const findings = await findingsFor(readConfig(process.env));
  for (const { title, status, detail, remedy } of findings) {
    console.log(`${STATUSES[status].padEnd(13)}${title}: ${detail}`);
    if (remedy) console.log(`${"".padEnd(13)}→ ${remedy}`);
  }
  const summary = `\n${summaryOf(findings)}`;
  if (countOf(findings, "broken") > 0) throw new OperatorError(summary);
  console.log(summary);
}
