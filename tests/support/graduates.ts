import { openCohort } from "./classroom";
import type { School } from "./school";
import { acceptInvitation } from "./steps";
import type { Visitor } from "./visitor";

/** A cohort that is about to end, whose people have an account, and are on no employer's list. */
export async function graduatingClass(school: School, admin: Visitor, name: string) {
  const cohort = await openCohort(school, admin, name, 41, { capacity: 100 });
  async function student(email: string) {
    const { candidateId: id, enrolmentId } = await cohort.enrol(email);
    const graduate = (changes = {}) =>
      admin.ok("POST", "enrolment-endings", {
        enrolmentIds: [enrolmentId],
        status: "graduated",
        despiteShortfalls: true,
        makeAvailable: false,
        ...changes,
      });
    return { id, email, enrolmentId, graduate, self: await acceptInvitation(school, email) };
  }
  return {
    cohort,
    student,
    async graduate(email: string) {
      const person = await student(email);
      await person.graduate();
      return person;
    },
  };
}
