import { randomUUID } from "node:crypto";
import pg from "pg";

export async function query(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** On the cluster that `prepareTemplates` started. */
export async function createDatabase(template = "template0", name = `test_${randomUUID().slice(0, 8)}`) {
  const clusterUrl = process.env.TEST_CLUSTER_URL;
  await query(clusterUrl, `create database ${name} template ${template}`);
  return clusterUrl.replace("/postgres?", `/${name}?`);
}

export async function dropDatabase(url: string) {
  await query(process.env.TEST_CLUSTER_URL, `drop database ${new URL(url).pathname.slice(1)} with (force)`);
}

export async function setClusterSettings(settings: Record<string, string>) {
  for (const [name, value] of Object.entries(settings))
    await query(process.env.TEST_CLUSTER_URL, `alter system set ${name} = '${value}'`);
  await query(process.env.TEST_CLUSTER_URL, "select pg_reload_conf()");
}

export const TEST_SECRET = "a secret for tests, of the required length";
