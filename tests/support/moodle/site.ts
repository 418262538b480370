/** Thrown where Moodle throws. The server turns it into an error inside a 200 reply. */
export class Refusal extends Error {}

function refuse(errorcode: string): never {
  throw new Refusal(errorcode);
}

const USERNAME = /^[a-z0-9._@-]+$/;

const ADDRESS = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;

const STUDENT_ROLE = "5";

interface Item {
  id: number;
  itemname: string | null;
  itemtype?: string;
  grademin?: number;
  grademax?: number;
  hidden?: boolean;
}

/** What a Moodle holds, and the rules of the web service functions that Foothold calls. */
export class Site {
  readonly users = [];
  readonly courses = new Map([2, 3].map((id) => [id, Site.emptyCourse()]));
  /** Capabilities that the token's user lacks. */
  readonly denied = new Set<string>();
  readonly assignableRoles = [STUDENT_ROLE];
  /** The addresses to which Moodle mailed a password. */
  readonly passwordsMailed: string[] = [];

  /** The addresses to which Moodle mailed a way to reset one. */
  readonly resetsMailed: string[] = [];
  mailWorks = true;

  static emptyCourse() {
    return {
      ...{ manual: true, showsRanges: true, showsTotals: true, visible: true, separateGroups: false },
      ...{ items: [] as Item[], enrolments: new Map(), selfEnrolled: new Set<number>(), grades: new Map() },
    };
  }

  addUser(fields) {
    const user = { id: 100 + this.users.length, idnumber: "", deleted: false, ...fields };
    this.users.push(user);
    return user;
  }

  withAddress(email: string) {
    return this.#living().filter((user) => user.email.toLowerCase() === email.toLowerCase());
  }

  /** "active", "suspended" or undefined. */
  statusOf(email: string, courseId = 2) {
    return this.courses.get(courseId).enrolments.get(this.withAddress(email)[0]?.id)?.status;
  }

  grade(email: string, itemId: number, graderaw: number | null, flags = {}, courseId = 2) {
    this.courses.get(courseId).grades.set(`${this.withAddress(email)[0].id} ${itemId}`, { graderaw, ...flags });
  }

  #living() {
    return this.users.filter(({ deleted }) => !deleted);
  }

  #require(capability: string) {
    if (this.denied.has(capability)) refuse("nopermissions");
  }

  #enter(courseid: string, ifAbsent: string) {
    const course = this.courses.get(Number(courseid)) ?? refuse(ifAbsent);
    if (
      this.denied.has("moodle/course:view") ||
      (!course.visible && this.denied.has("moodle/course:viewhiddencourses"))
    )
      refuse("requireloginerror");
    return course;
  }

  #activeIn({ enrolments, selfEnrolled }) {
    return [
      ...new Set([...[...enrolments].flatMap(([id, { status }]) => (status === "active" ? id : [])), ...selfEnrolled]),
    ];
  }

  /** It says that all went well for an address that ends in .invalid, to which it sends nothing. */
  #mail(address: string, sent: string[] = []) {
    if (address.endsWith(".invalid")) return true;
    return this.mailWorks && sent.push(address) > 0;
  }

  /** A user is dropped without a word when the field that was asked for may not be seen. */
  #shown(users, field: string) {
    if (this.denied.has("moodle/user:viewdetails")) return [];
    return users
      .map(({ id, firstname, lastname, email, username, idnumber, suspended = false }) => ({
        ...{ id, fullname: `${firstname} ${lastname}`, suspended },
        ...(!this.denied.has("moodle/site:viewuseridentity") && { email }),
        ...(!this.denied.has("moodle/user:viewalldetails") && { username, ...(idnumber && { idnumber }) }),
      }))
      .filter((user) => user[field]);
  }

  #checkNames({ firstname, lastname }) {
    if (/<.*>/.test(`${firstname} ${lastname}`)) refuse("invalidparameter");
  }

  core_user_get_users_by_field({ field, values }) {
    if (field === "username" && !values.every((value) => USERNAME.test(value))) refuse("invalidparameter");
    return this.#shown(
      this.#living().filter((user) => values.includes(String(user[field]))),
      field,
    );
  }

  /** As SQL's ILIKE, in which _ is any character. */
  core_user_get_users({ criteria: [{ key, value }] }) {
    const isLike = (text: string) =>
      text.length === value.length && [...value].every((sign, at) => sign === "_" || sign === text[at].toLowerCase());
    return {
      users: this.#shown(
        this.#living().filter((user) => isLike(user[key])),
        key,
      ),
      warnings: [],
    };
  }

  core_auth_request_password_reset({ username }) {
    const { email } = this.#living().find((user) => user.username === username);
    return this.#mail(email, this.resetsMailed)
      ? { status: "emailpasswordconfirmmaybesent" }
      : refuse("cannotmailconfirm");
  }

  core_user_create_users({ users: [{ createpassword, password, ...user }] }) {
    this.#checkNames(user);
    if (!USERNAME.test(user.username)) refuse("invalidparameter");
    this.#require("moodle/user:create");
    const taken = this.#living().some(({ username }) => username === user.username) || this.withAddress(user.email)[0];
    const complete = user.firstname.trim() && user.lastname.trim() && ADDRESS.test(user.email);
    if (taken || !complete || !(password || createpassword === "1")) refuse("invalidparameter");
    if (createpassword) this.#mail(user.email, this.passwordsMailed);
    return [{ id: this.addUser(user).id, username: user.username }];
  }

  core_user_update_users({ users: [{ id, ...changes }] }) {
    this.#checkNames(changes);
    this.#require("moodle/user:update");
    const warn = (warningcode: string) => ({
      warnings: [{ item: "user", itemid: Number(id), warningcode, message: "" }],
    });
    const user = this.users.find((known) => known.id === Number(id));
    if (!user) return warn("invaliduserid");
    if (user.deleted) return warn("usernotupdateddeleted");
    if (changes.email && this.withAddress(changes.email).some((other) => other !== user))
      return warn("useremailduplicate");
    if (changes.password && !/[A-Z].*\d|\d.*[A-Z]/.test(changes.password)) refuse("invalidresponse");
    Object.assign(user, changes);
    return { warnings: [] };
  }

  core_user_delete_users({ userids: [id] }) {
    this.#require("moodle/user:delete");
    const user = this.#living().find((known) => known.id === Number(id)) ?? refuse("invaliduser");
    Object.assign(user, { deleted: true, username: `${user.email}.1798710828`, email: "63c45db0", idnumber: "" });
    for (const { enrolments } of this.courses.values()) enrolments.delete(user.id);
    return null;
  }

  enrol_manual_enrol_users({ enrolments: [{ userid, courseid, roleid, suspend }] }) {
    const course = this.#enter(courseid, "invalidparameter");
    this.#require("enrol/manual:enrol");
    if (!this.assignableRoles.includes(roleid) || this.denied.has("moodle/role:assign")) refuse("wsusercannotassign");
    if (!course.manual) refuse("wsnoinstance");
    const { email } = this.users.find(({ id }) => id === Number(userid));
    if (!course.enrolments.has(Number(userid)) && !this.#mail(email)) refuse("Message was not sent.");
    course.enrolments.set(Number(userid), { roleid, status: suspend === "1" ? "suspended" : "active" });
    return null;
  }

  enrol_manual_unenrol_users({ enrolments: [{ userid, courseid }] }) {
    const course = this.#enter(courseid, "invalidrecord");
    this.#require("enrol/manual:unenrol");
    if (!course.manual) refuse("wsnoinstance");
    if (!this.users.some(({ id }) => id === Number(userid))) refuse("invalidparameter");
    course.enrolments.delete(Number(userid));
    return null;
  }

  core_enrol_get_enrolled_users({ courseid }) {
    const course = this.#enter(courseid, "invalidrecord");
    this.#require("moodle/course:enrolreview");
    return this.#activeIn(course).map((id) => ({ id }));
  }

  gradereport_user_get_grade_items({ courseid }) {
    const course = this.#enter(courseid, "invalidrecord");
    this.#require("gradereport/user:view");
    this.#require("moodle/grade:viewall");
    if (course.separateGroups && this.denied.has("moodle/site:accessallgroups")) refuse("notingroup");
    if (course.items.some(({ itemname }) => /&(?!\w+;)/.test(itemname))) refuse("invalidresponse");
    const withholds = !course.showsTotals && course.items.some(({ hidden }) => hidden);
    const shown = course.items.filter(({ hidden }) => !hidden);
    const usergrades = this.#activeIn(course).map((userid) => ({
      ...{ courseid: Number(courseid), userid },
      gradeitems: shown.map(({ grademin = 0, grademax = 100, ...item }) => ({
        ...{ itemtype: "mod", graderaw: null, gradeformatted: "-", gradeishidden: false, ...item },
        ...(course.showsRanges && { grademin, grademax }),
        ...course.grades.get(`${userid} ${item.id}`),
        ...(withholds && item.itemtype === "course" && { graderaw: null }),
      })),
    }));
    return { usergrades, warnings: [] };
  }
}
