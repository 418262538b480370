// The least that this stack can do for a list: no framework, no session, no count.
import { createServer } from "node:http";
import pg from "pg";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 });
const server = createServer(async (_, response) => {
  const { rows } = await pool.query("select id, first, last, email, created_at from candidates order by id limit 20");
  response.setHeader("content-type", "application/json").end(JSON.stringify(rows));
});
server.listen(0, "127.0.0.1", () => process.send(server.address().port));
process.on("disconnect", () => process.exit());
