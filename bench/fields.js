// What a filter by one of the school's own fields costs, beside one by program.
import pg from "pg";
import { Browser } from "./client.js";
import { median, millisecondsOf, report } from "./figures.js";

const [MOST_TIMES, TURNS] = [2, 25];

/** Each field's type, and everybody's answer in terms of a number `n` that is theirs. */
const FIELDS = {
  bench_car: ["yesNo", "case when n % 2 = 0 then 'yes' else 'no' end"],
  bench_office: ["text", "'Office ' || n % 200"],
  bench_file: ["text", "'File ' || n"],
  bench_age: ["number", "(18 + n % 50)::text"],
};

const FILTERS = {
  "Yes or no, half of them": "field[bench_car]=yes",
  "A text, one in 200": "field[bench_office]=Office+7",
  "A text, one person": "field[bench_file]=File+77777",
  "A range of numbers, one in seven": "field[bench_age]=18..24",
};

async function answerForEverybody(admin, databaseUrl) {
  const known = (await admin.json("GET", "/api/v1/fields")).items.map(({ key }) => key);
  const database = new pg.Client(databaseUrl);
  await database.connect();
  for (const [key, [type, answer]] of Object.entries(FIELDS)) {
    if (known.includes(key)) continue;
    const { id } = await admin.json("POST", "/api/v1/fields", { key, label: key, type });
    await database.query(
      `insert into field_answers (candidate_id, field_id, position, value)
      select id, $1, 0, ${answer} from (select id, row_number() over (order by id) as n from candidates) numbered`,
      [id],
    );
  }
  await database.query("vacuum analyze field_answers").finally(() => database.end());
}

export async function measureFields({ url, databaseUrl, people }) {
  const admin = await new Browser(url).signIn("admin");
  await answerForEverybody(admin, databaseUrl);
  console.log(
    `\nThe admin's list of ${people}, by program and by a field (median of ${TURNS}; target: at most ${MOST_TIMES} times)`,
  );
  const time = (query) => millisecondsOf(() => admin.send("GET", `/admin_view_candidates?${query}`));
  for (const [name, query] of Object.entries(FILTERS)) {
    const turns = [];
    for (let turn = 0; turn <= TURNS; turn++) turns.push([await time("course=Cyber"), await time(query)]);
    const [programme, field] = [0, 1].map((side) => median(turns.slice(1).map((turn) => turn[side])));
    report(
      name,
      ` ${programme.toFixed(0)} ms, ${field.toFixed(0)} ms: ${(field / programme).toFixed(1)}`,
      field / programme <= MOST_TIMES,
    );
  }
  await admin.close();
}
