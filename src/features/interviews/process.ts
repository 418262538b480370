import { DAY_MS } from "~/platform/durations";
import type { Decision, InterviewState, ProcessState } from "./labels";

// One company's dealings with one candidate. It is worked out whenever it is read, because time alone can change it.

/** An inquiry, and the interview that it becomes. */
export interface Round {
  id: string;
  createdAt: Date;
  state: InterviewState;
  startsAt: Date | null;
  requirementId: string | null;
  interviewerId: string;
  /** The lead interviewer's. */
  verdict: { decision: Decision; decidedAt: Date; handedToId: string | null } | null;
}

export interface ProcessOffer {
  state: "open" | "accepted" | "over";
  madeAt: Date;
  /** When it ran out or was called off, or its job ended. */
  overAt: Date | null;
  requirementId: string | null;
}

export interface Dealings {
  /** Oldest first. */
  rounds: Round[];
  offers: ProcessOffer[];
  /** They have accepted another company's offer, and still have that job. */
  hiredElsewhere: boolean;
  /** They have left the school, or have a job and were not put back on the list. */
  gone: boolean;
}

export type DecidedRound = Round & { verdict: NonNullable<Round["verdict"]> };

export interface Process extends Dealings {
  state: ProcessState;
  /** The round that is being arranged or waits for its feedback. */
  open: Round | undefined;
  /** The round whose decision the company made last. */
  decided: DecidedRound | undefined;
  /** The yes on which the company may make offers and send documents. */
  acceptance: DecidedRound | undefined;
  /** That yes has not yet led to an offer that came to nothing. */
  acceptanceStands: boolean;
  /** Open or accepted. */
  offer: ProcessOffer | undefined;
  /** An offer, a job or their leaving has taken over, so an interviewer's decision changes nothing. */
  settled: boolean;
}

export function isOpen({ state }: Round): boolean {
  return state === "held" || state === "invited" || state === "booked";
}

const isDecided = (round: Round): round is DecidedRound => round.verdict !== null;

/** A final decision on an earlier round leaves this one nothing to find out. */
export function isOvertaken(round: Round, decided: DecidedRound | undefined): boolean {
  if (!decided || decided.id === round.id || decided.verdict.decision === "Pending") return false;
  return round.createdAt < decided.verdict.decidedAt;
}

function stateOfRounds(open: Round | undefined, word: Decision | undefined): ProcessState {
  const undecided = word === "Pending" || word === "Accepted";
  if (open) return open.state === "booked" || undecided ? "interviewing" : "invited";
  return word === "Pending" ? "pending" : word === "Accepted" ? "accepted" : "closed";
}

export function processOf(dealings: Dealings): Process {
  const { rounds, offers, gone } = dealings;
  const verdicts = rounds.filter(isDecided).sort((a, b) => +a.verdict.decidedAt - +b.verdict.decidedAt);
  const decided = verdicts.at(-1);
  const open = rounds.findLast((round) => isOpen(round) && !isOvertaken(round, decided));
  const offer = offers.find(({ state }) => state === "accepted") ?? offers.find(({ state }) => state === "open");
  const spent = offers.some(({ overAt }) => decided && overAt && overAt >= decided.verdict.decidedAt);
  const word = spent && decided?.verdict.decision === "Accepted" ? undefined : decided?.verdict.decision;
  const yes = verdicts.findLast(({ verdict }) => verdict.decision === "Accepted");
  const acceptance = offer || yes === decided ? yes : undefined;

  const beforeAnOffer = gone ? "closed" : stateOfRounds(open, word);
  return {
    ...{ ...dealings, open, decided, acceptance, offer },
    state: offer ? (offer.state === "accepted" ? "hired" : "offered") : beforeAnOffer,
    acceptanceStands: acceptance !== undefined && (offer !== undefined || !spent),
    settled: offer !== undefined || gone,
  };
}

/** @english */
export const ALREADY_OPEN = "Your company already has an open inquiry or interview with this candidate.";

/** @english */
export function inquiryRefusal({ state }: Process): string | undefined {
  if (state === "hired") return "Your company has hired this candidate.";
  return state === "offered" ? "Your company has an open offer to this candidate." : undefined;
}

/** Why this round can no longer be offered again or decided: the process has gone on without it. @english */
export function roundRefusal({ rounds, decided, open }: Process, id: string): string | undefined {
  const index = rounds.findIndex((round) => round.id === id);
  const round = rounds[index];
  // A merge may have left two open.
  if (!round || (isOpen(round) && !isOvertaken(round, decided))) return undefined;
  const passed = rounds.slice(index + 1).some(isDecided) || isOvertaken(round, decided);
  if (passed) return "This round is closed, because another has been decided since.";
  return open && !round.verdict ? ALREADY_OPEN : undefined;
}

/** @english */
const GONE = "This candidate is no longer available.";

/** An interview that is booked can always be judged. @english */
export function verdictRefusal(
  process: Process,
  id: string,
  { decision, newMeeting }: { decision?: Decision; newMeeting?: string | null } = {},
): string | undefined {
  if (process.state === "offered" && decision === "Rejected")
    return "Your offer is still open. Withdraw it before turning them down.";
  if (process.settled && newMeeting) return inquiryRefusal(process) ?? GONE;
  return process.rounds.some((round) => round.id === id && round.state === "booked")
    ? undefined
    : roundRefusal(process, id);
}

/** Why this round's Pending cannot be turned into another decision. @english */
export function settlingRefusal(process: Process, id: string, now: Date): string | undefined {
  const { decided, open, settled } = process;
  const closed = roundRefusal(process, id);
  if (closed) return closed;
  if (decided?.id !== id || decided.verdict.decision !== "Pending") return "Only a pending decision can be changed.";
  if (settled) return inquiryRefusal(process) ?? GONE;
  return open?.startsAt && open.startsAt <= now ? "The next round has begun. Please decide there." : undefined;
}

/** @english */
export function offerRefusal({ state, acceptance, hiredElsewhere, gone }: Process): string | undefined {
  if (hiredElsewhere && !gone)
    return "This candidate still has a job on record. Please ask the school to end it first.";
  if (state === "hired" || hiredElsewhere) return "This candidate has already accepted a job.";
  if (gone) return GONE;
  if (state === "offered") return "Your company has an open offer to this candidate. Withdraw it to make another.";
  return acceptance ? undefined : "Your company has not accepted this candidate.";
}

/** A company that decided longer ago than this, and did nothing since, is no longer waiting. */
export const INTEREST_LASTS_MS: number = 60 * DAY_MS;
