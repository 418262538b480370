import { randomUUID } from "node:crypto";
import pg from "pg";

export async function query(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

export async function createDatabase(
  clusterUrl: string,
  template = "template0",
  name = `test_${randomUUID().slice(0, 8)}`,
) {
  await query(clusterUrl, `create database ${name} template ${template}`);
  return clusterUrl.replace("/postgres?", `/${name}?`);
}

export const TEST_SECRET = "a secret for tests, of the required length";
