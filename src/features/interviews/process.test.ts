import { expect, test } from "vitest";
import { inquiryRefusal, offerRefusal, processOf, settlingRefusal } from "./process";

const DECISIONS = ["Accepted", "Pending", "Rejected"];
const OFFERS = { offer: "open", hire: "accepted", declined: "over" };

const FATES = { elsewhere: { hiredElsewhere: true, gone: true }, left: { gone: true }, relisted: { gone: false } };

/** One word a day: a round by its state or decision, an offer, or what became of them. */
function after(story: string) {
  const dealings = { rounds: [], offers: [], hiredElsewhere: false, gone: false };
  for (const [index, word] of story.split(" ").entries()) {
    const at = new Date(2030, 0, index + 1);
    const verdict = DECISIONS.includes(word) ? { decision: word, decidedAt: at, handedToId: null } : null;
    if (word in FATES) Object.assign(dealings, FATES[word]);
    else if (word in OFFERS)
      dealings.offers.push({ state: OFFERS[word], madeAt: at, overAt: word === "declined" ? at : null });
    else dealings.rounds.push({ id: `round ${index}`, createdAt: at, state: verdict ? "completed" : word, verdict });
  }
  return processOf(dealings);
}

test.each([
  ["invited", "invited"],
  ["booked", "interviewing"],
  ["expired", "closed"],
  ["Pending", "pending"],
  ["Pending invited", "interviewing"],
  ["Pending canceled", "pending"],
  ["Pending Accepted", "accepted"],
  ["Accepted Rejected", "closed"],
  ["Rejected invited", "invited"],
  ["Accepted offer", "offered"],
  ["Accepted hire", "hired"],
  ["Accepted declined", "closed"],
  ["Accepted declined Accepted", "accepted"],
  ["Accepted elsewhere", "closed"],
  ["Accepted left", "closed"],
  ["elsewhere relisted Pending", "pending"],
  ["Accepted Pending declined", "pending"],
])("after [%s] the process is %s", (story, state) => {
  expect(after(story).state).toBe(state);
});

test("an offer needs the company's last word to be a yes, and may follow one that was declined", () => {
  const allowed = (story: string) => offerRefusal(after(story)) === undefined;
  expect(["Accepted", "Accepted declined"].map(allowed)).toEqual([true, true]);
  expect(["Pending", "Accepted Rejected", "Accepted offer", "Accepted elsewhere"].some(allowed)).toBe(false);
});

test("a Pending can be settled until another round is decided, and nobody with an offer is invited", () => {
  const settle = (story: string) => settlingRefusal(after(story), "round 0", new Date(2031, 0));
  expect(["Pending", "Pending invited"].map(settle)).toEqual([undefined, undefined]);
  expect(settle("Pending Accepted")).toContain("closed");
  expect(inquiryRefusal(after("Accepted"))).toBeUndefined();
  expect(inquiryRefusal(after("Accepted offer"))).toContain("open offer");
});
