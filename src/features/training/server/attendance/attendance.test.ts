import { describe, expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "~/platform/durations";
import { dayAt } from "~tests/support/classroom";
import { cohortRequest, eventRequest, PASSWORD } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { hire } from "~tests/support/staff";
import { acceptInvitation, apply, confirm } from "~tests/support/steps";
import { at, openClass, runChore } from "~tests/support/term";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const USUAL = { behindAttendance: 80, behindAbsences: 2, behindGrade: 70, excused: "left_out" };
const subjectsTo = async (email: string) => (await school.mailTo(email)).map(({ subject }) => subject);

// New York's clocks go back at 02:00 on Sunday, November 2, 2031.
test("hours agree with a case worked by hand, across a move, a holiday and a clock change", async () => {
  const dates = { startsOn: "2031-10-20", endsOn: "2031-11-28" };
  const [days, nights] = [
    await admin.ok("POST", "cohorts", cohortRequest("Days", dates)),
    await admin.ok("POST", "cohorts", cohortRequest("Nights", dates)),
  ];
  await admin.ok("POST", "holidays", { name: "Founders' day", from: "2031-10-29" });
  const weekly = { weekly: true, date: "2031-10-20", until: "2031-11-07" };
  await admin.ok(
    "POST",
    `cohorts/${days.id}/events`,
    eventRequest({ ...weekly, weekdays: [1, 3], startTime: "09:00", endTime: "12:00" }),
  );
  await admin.ok(
    "POST",
    `cohorts/${nights.id}/events`,
    eventRequest({ ...weekly, weekdays: [2, 4], startTime: "18:00", endTime: "20:00" }),
  );
  await admin.ok(
    "POST",
    `cohorts/${nights.id}/events`,
    eventRequest({ title: "Night lab", date: "2031-11-02", startTime: "00:30", endTime: "03:00" }),
  );
  const eventsOf = async ({ id }) => (await admin.ok("GET", `cohort-events?cohortId=${id}&pageSize=100`)).items;
  const [inDays, inNights] = [await eventsOf(days), await eventsOf(nights)];
  expect(inDays.map(({ start }) => start.slice(5, 16))).toEqual([
    "10-20T13:00",
    "10-22T13:00",
    "10-27T13:00",
    "11-03T14:00",
    "11-05T14:00",
  ]);

  const { id: candidateId } = await apply(school, "worked@example.com");
  await confirm(school, "worked@example.com");
  const seat = await admin.ok("POST", `candidates/${candidateId}/enrolments`, { cohortId: days.id });
  const mark = async (events, day: string, status: string, minutesMissed?: number) => {
    const { id } = events.find(({ start }) => start.startsWith(`2031-${day}`));
    return (await school.as("admin")).send("PUT", `cohort-events/${id}/attendance`, {
      marks: [{ candidateId, status, minutesMissed }],
    });
  };
  await at("2031-10-28T12:00:00Z", async () => {
    await mark(inDays, "10-20", "present"); // 180 of 180
    await mark(inDays, "10-22", "late", 30); // 150 of 180
    await mark(inDays, "10-27", "absent"); // 0 of 180
    await (await school.as("admin")).ok("POST", `enrolments/${seat.id}/move`, { cohortId: nights.id });
  });
  await at("2031-11-08T12:00:00Z", async () => {
    await mark(inNights, "10-28", "present"); // 120 of 120
    await mark(inNights, "10-30", "excused"); // left out
    await mark(inNights, "11-02", "present"); // 210 of 210, since that night had an hour more
    await mark(inNights, "11-04", "absent"); // 0 of 120. November 6 has no register.
    expect((await mark(inDays, "11-03", "absent")).status).toBe(400);
    const boss = await school.as("admin");
    const row = async () => (await boss.ok("GET", `cohorts/${nights.id}/roster`)).items[0];
    expect(await row()).toMatchObject({ hoursAttended: 11, attendancePercent: 66.7 }); // 660 of 990
    await boss.ok("PUT", "programmes/FullStack/standards", { ...USUAL, excused: "missed" });
    expect((await row()).attendancePercent).toBe(59.5); // 660 of 1,110
    await boss.ok("PUT", "programmes/FullStack/standards", { ...USUAL, excused: "attended" });
    expect((await row()).attendancePercent).toBe(70.3); // 780 of 1,110
    await boss.ok("PUT", "programmes/FullStack/standards", USUAL);
  });
});

describe("the register", async () => {
  const group = await openClass(school, admin, "Reg", ["ann@example.com", "bo@example.com", "cy@example.com"]);
  const [ann, bo, cy] = group.ids;
  const statusesOf = (register) =>
    Object.fromEntries(register.students.map(({ candidateId, status }) => [candidateId, status]));
  const rowOf = async (id: string) => (await group.roster()).find(({ candidateId }) => candidateId === id);

  test("counts for nobody until it is taken, and keeps every correction", async () => {
    const session = await group.hold(dayAt(-5));
    expect((await rowOf(ann)).attendancePercent).toBeNull();
    for (const status of ["absent", "absent", "present"]) await session.mark([{ candidateId: ann, status }]);
    const { corrections } = await admin.ok("GET", session.path);
    expect(corrections).toMatchObject([{ from: "absent", to: "present", by: "Dana Whitcombe" }]);
    expect([(await rowOf(ann)).attendancePercent, (await rowOf(bo)).attendancePercent]).toEqual([100, null]);
  });

  test("one instructor's late “all present” does not undo another's absence", async () => {
    const session = await group.hold(dayAt(-4));
    const allPresent = group.ids.map((candidateId) => ({ candidateId, status: "present", was: null }));
    await Promise.all([session.mark([{ candidateId: bo, status: "absent", was: null }]), session.mark(allPresent)]);
    const again = await session.mark(allPresent);
    expect([statusesOf(again), again.overruled]).toEqual([{ [ann]: "present", [bo]: "absent", [cy]: "present" }, [bo]]);
  });

  test("takes only excuses before its day, and nobody from outside", async () => {
    const session = await group.hold(dayAt(3));
    expect((await admin.send("PUT", session.path, { marks: [{ candidateId: ann, status: "present" }] })).status).toBe(
      400,
    );
    expect(statusesOf(await session.mark([{ candidateId: ann, status: "excused" }]))[ann]).toBe("excused");
    const stranger = (await school.recordOf("student@example.com")).id;
    expect(
      (await admin.send("PUT", session.path, { marks: [{ candidateId: stranger, status: "excused" }] })).status,
    ).toBe(400);
  });

  test("a program's thresholds say who is behind, and who may graduate", async () => {
    await (await group.hold(dayAt(-3))).mark([{ candidateId: bo, status: "absent" }]);
    expect((await rowOf(bo)).concerns).toEqual(["2 absences in a row", "Attendance under 80%"]);
    await admin.ok("PUT", "programmes/FullStack/standards", {
      ...USUAL,
      behindAttendance: 0,
      behindAbsences: 3,
      graduateAttendance: 75,
    });
    expect(await rowOf(bo)).toMatchObject({ concerns: [], shortfalls: ["Graduating takes 75% attendance"] });
    const ending = { enrolmentIds: [group.seats[1].enrolmentId], status: "graduated" };
    expect((await admin.send("POST", "enrolment-endings", ending)).text).toContain("Graduating takes 75% attendance");
    expect((await rowOf(bo)).status).toBe("enrolled");
    await admin.ok("PUT", "programmes/FullStack/standards", USUAL);
  });

  test("its export can be imported, and a sheet with a fault changes nothing", async () => {
    const send = (text: string) => {
      const form = new FormData();
      form.set("file", new File([text], "marks.csv"));
      return admin.ok("POST", `${group.path}/attendance/import`, form);
    };
    expect(await send((await admin.send("GET", `${group.path}/attendance/export`)).text)).toMatchObject({
      created: 0,
      updated: 0,
      unchanged: 5,
      errors: [],
    });
    const session = await group.hold(dayAt(-2));
    const rows = `E-mail,Date,Attendance,Minutes late\nCY@example.com,${dayAt(-2)},Tardy,15\nann@example.com,${dayAt(-2)},A,`;
    expect((await send(`${rows}\nnobody@example.com,${dayAt(-2)},P,`)).errors).toMatchObject([{ row: 4 }]);
    expect(statusesOf(await admin.ok("GET", session.path))[cy]).toBeNull();
    expect(await send(`${rows}\nunmarked@example.com,${dayAt(-2)},,`)).toMatchObject({ created: 2, errors: [] });
    expect((await admin.ok("GET", session.path)).students.find(({ candidateId }) => candidateId === cy)).toMatchObject({
      status: "late",
      minutesMissed: 15,
    });
    await later(HOUR_MS, () => school.runJobs());
    expect(await subjectsTo("ann@example.com")).not.toContain("We missed you in class");
  });

  test("a sheet's outside id finds a student, and tells nothing of somebody outside the cohort", async () => {
    const others = await openClass(school, admin, "Others", ["elsewhere@example.com"]);
    for (const [id, outsideId] of [
      [cy, "S-1"],
      [others.ids[0], "S-2"],
    ])
      await school.sql("update candidates set external_id = $2 where id = $1", id, outsideId);
    const send = (outsideId: string) => {
      const form = new FormData();
      form.set(
        "file",
        new File([`Outside id,Date,Status,Minutes late\n${outsideId},${dayAt(-2)},late,15`], "marks.csv"),
      );
      return admin.ok("POST", `${group.path}/attendance/import`, form);
    };
    expect(await send("S-1")).toMatchObject({ unchanged: 1, errors: [] });
    expect((await send("S-2")).errors.map(({ message }) => message)).toEqual([
      "Nobody in this cohort has the outside id S-2, and the row has no email address.",
    ]);
  });

  test("a merge keeps the better mark, and an erasure none", async () => {
    const twins = await openClass(school, admin, "Twins", ["one@example.com", "two@example.com"]);
    const [one, two] = twins.ids;
    await (await twins.hold(dayAt(-1))).mark([
      { candidateId: one, status: "absent" },
      { candidateId: two, status: "present" },
    ]);
    const path = `candidates/${one}/merges/${two}`;
    await admin.ok("POST", path, { version: (await admin.ok("GET", path)).version });
    expect((await twins.roster()).filter(({ status }) => status === "enrolled")).toMatchObject([
      { attendancePercent: 100 },
    ]);
    await admin.ok("DELETE", `candidates/${one}`);
    expect(await school.sql("select from attendance_marks where candidate_id in ($1, $2)", one, two)).toEqual([]);
  });
});

test("a code checks a student in for three minutes, late after ten, and its instructor is reminded of the rest once", async () => {
  const group = await openClass(school, admin, "Code", ["dee@example.com", "eli@example.com"]);
  const teacher = await hire(school, admin, { role: "instructor" });
  await admin.ok("PUT", `${group.path}/instructors/${teacher.id}`, { assigned: true });
  const session = await group.hold(dayAt(1), { takesRegister: true });
  await school.sql(
    `update cohort_events set start = now() - interval '20 minutes', "end" = now() + interval '1 hour' where id = $1`,
    session.id,
  );
  const dee = await acceptInvitation(school, "dee@example.com");
  const { code } = await teacher.ok("GET", `cohort-events/${session.id}/check-in-code`);
  expect((await later(3 * MINUTE_MS, () => dee.send("POST", "me/check-in", { code }))).status).toBe(400);
  for (const typed of [`${code.slice(0, 3)} ${code.slice(3)}`, code])
    await dee.ok("POST", "me/check-in", { code: typed });
  expect((await dee.ok("GET", "me/term")).term.attendance).toMatchObject({ minutesHeld: 80, minutesAttended: 60 });
  for (const wait of [4 * HOUR_MS, DAY_MS]) await later(wait, () => runChore(school, "chaseRegisters"));
  expect((await subjectsTo(teacher.email)).filter((one) => one.includes("register"))).toEqual([
    "The register of Code is not finished",
  ]);

  const onHome = (wait: number, who = teacher) =>
    later(wait, async () => {
      const { registers } = await (await school.visitor().signIn(who.email, PASSWORD)).ok("GET", "reports/training");
      return registers.map(({ title, cohort, unmarked }) => `${title}, ${cohort}: ${unmarked}`);
    });
  expect([await onHome(0), await onHome(2 * HOUR_MS), await onHome(8 * DAY_MS)]).toEqual([
    [],
    [`${session.title}, Code: 1`],
    [],
  ]);
  expect(await onHome(2 * HOUR_MS, await hire(school, admin, { role: "instructor" }))).toEqual([]);
  await session.mark([{ candidateId: group.ids[1], status: "absent" }]);
  expect(await onHome(2 * HOUR_MS)).toEqual([]);
});

test("a graduate still reads their attendance", async () => {
  const group = await openClass(school, admin, "Done", ["gil@example.com"]);
  const gil = await acceptInvitation(school, "gil@example.com");
  for (const [day, status] of [
    [-2, "present"],
    [-1, "absent"],
  ])
    await (await group.hold(dayAt(day))).mark([{ candidateId: group.ids[0], status }]);
  const { term, graduatedWith } = await gil.ok("GET", "me/term");
  expect([term.attendance.percent, graduatedWith]).toEqual([50, null]);
  await admin.ok("POST", "enrolment-endings", {
    enrolmentIds: [group.seats[0].enrolmentId],
    status: "graduated",
    makeAvailable: false,
  });
  expect(await gil.ok("GET", "me/term")).toEqual({ term: null, graduatedWith: term.attendance });
});

describe("the timetable", async () => {
  const group = await openClass(school, admin, "Plan", ["fay@example.com"]);
  const weekly = eventRequest({
    title: "Studio",
    weekly: true,
    weekdays: [0, 1, 2, 3, 4, 5, 6],
    date: dayAt(2),
    until: dayAt(8),
  });

  test("a change, a cancellation and a new holiday each tell the class once", async () => {
    for (const _ of [1, 2]) await admin.ok("POST", `${group.path}/events`, weekly);
    const [first, second, , ...rest] = await group.events();
    expect(rest).toHaveLength(4);
    for (const _ of [1, 2])
      await admin.ok(
        "PUT",
        `cohort-events/${first.id}`,
        eventRequest({ title: "Studio", date: dayAt(2), place: "Annex" }),
      );
    await admin.ok("DELETE", `cohort-events/${second.id}`);
    await admin.ok("POST", "holidays", { name: "Storm", from: dayAt(4) });
    expect((await subjectsTo("fay@example.com")).slice(0, 3)).toEqual([
      "Canceled: Studio",
      "Canceled: Studio",
      "Changed: Studio",
    ]);
    expect((await subjectsTo("fay@example.com")).filter((one) => one.includes("Studio"))).toHaveLength(3);
    expect(await group.events()).toHaveLength(5);
  });

  test("a copy keeps the weekdays, and a second adds nothing", async () => {
    const next = await admin.ok(
      "POST",
      "cohorts",
      cohortRequest("Next", { startsOn: dayAt(-10 + 700), endsOn: dayAt(31 + 700) }),
    );
    const copy = () => admin.ok("POST", `cohorts/${next.id}/timetable`, { fromCohortId: group.id });
    expect([await copy(), await copy()]).toEqual([
      { added: 5, leftOut: 0 },
      { added: 0, leftOut: 0 },
    ]);
    const [{ start }] = (await admin.ok("GET", `cohort-events?cohortId=${next.id}`)).items;
    expect(start.slice(0, 10)).toBe(dayAt(702));
  });
});

describe("between features", async () => {
  const group = await openClass(school, admin, "Edges", ["gus@example.com", "hal@example.com"]);
  const [gus, hal] = group.ids;
  const hoursOf = async (id: string) =>
    (await group.roster()).find(({ candidateId }) => candidateId === id).hoursAttended;

  test("a stale page keeps another's minutes, and one's own unanswered mark is no obstacle", async () => {
    const session = await group.hold(dayAt(-6));
    await session.mark([
      { candidateId: gus, status: "late", minutesMissed: 30, was: null },
      { candidateId: hal, status: "absent", was: null },
    ]);
    await session.mark([
      { candidateId: gus, status: "late", minutesMissed: null, was: null },
      { candidateId: hal, status: "present", was: null, tried: ["absent"] },
    ]);
    expect([await hoursOf(gus), await hoursOf(hal)]).toEqual([1, 1.5]);
  });

  test("later weeks take only what was changed, and a marked session keeps its hours or says what they were", async () => {
    await admin.ok(
      "POST",
      `${group.path}/events`,
      eventRequest({
        title: "Daily",
        weekly: true,
        weekdays: [0, 1, 2, 3, 4, 5, 6],
        date: dayAt(-5),
        until: dayAt(-2),
      }),
    );
    const daily = async () => (await group.events()).filter(({ seriesId }) => seriesId);
    const [first, second, third] = await daily();
    for (const { id } of [first, second])
      await admin.ok("PUT", `cohort-events/${id}/attendance`, { marks: [{ candidateId: gus, status: "present" }] });
    await admin.ok("PUT", `cohort-events/${third.id}`, eventRequest({ title: "Exam", date: dayAt(-3) }));
    await admin.ok(
      "PUT",
      `cohort-events/${first.id}`,
      eventRequest({ title: "Daily", date: dayAt(-5), endTime: "11:00", following: true }),
    );
    const lengths = (await daily()).map(({ title, start, end }) => [
      title,
      (Date.parse(end) - Date.parse(start)) / HOUR_MS,
    ]);
    expect(lengths).toEqual([
      ["Daily", 2],
      ["Daily", 1.5],
      ["Exam", 2],
      ["Daily", 2],
    ]);
    expect((await admin.ok("GET", `cohort-events/${first.id}/attendance`)).earlierTimes).toMatchObject([
      { end: first.end, by: "Dana Whitcombe" },
    ]);
    expect(
      (await admin.send("PUT", `cohort-events/${second.id}`, eventRequest({ title: "Daily", date: dayAt(9) }))).status,
    ).toBe(400);
  });

  test("an ending that is dated on an evening class's day keeps that evening", async () => {
    await (await group.hold(dayAt(-1), { startTime: "18:00", endTime: "21:00" })).mark([
      { candidateId: hal, status: "present" },
    ]);
    await admin.ok("POST", "enrolment-endings", {
      enrolmentIds: [group.seats[1].enrolmentId],
      status: "withdrawn",
      on: dayAt(-1),
    });
    expect(await hoursOf(hal)).toBe(4.5);
  });
});
