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
  /** When they accepted a job that they still have at another company. */
  hiredElsewhereAt: Date | undefined;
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
  /** An offer or a job has taken over, so an interviewer's decision changes nothing. */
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
  const { rounds, offers, hiredElsewhereAt } = dealings;
  const verdicts = rounds.filter(isDecided).sort((a, b) => +a.verdict.decidedAt - +b.verdict.decidedAt);
  const decided = verdicts.at(-1);
  const open = rounds.findLast((round) => isOpen(round) && !isOvertaken(round, decided));
  const offer = offers.find(({ state }) => state === "accepted") ?? offers.find(({ state }) => state === "open");
  const spent = offers.some(({ overAt }) => decided && overAt && overAt >= decided.verdict.decidedAt);
  const word = spent ? undefined : decided?.verdict.decision;
  const yes = verdicts.findLast(({ verdict }) => verdict.decision === "Accepted");
  const acceptance = offer || yes === decided ? yes : undefined;
  // An admin may put somebody with a job back on the list, and a company may invite them then.
  const gone = hiredElsewhereAt !== undefined && !(open && open.createdAt > hiredElsewhereAt);
  const beforeAnOffer = gone ? "closed" : stateOfRounds(open, word);
  return {
    ...{ ...dealings, open, decided, acceptance, offer },
    state: offer ? (offer.state === "accepted" ? "hired" : "offered") : beforeAnOffer,
    acceptanceStands: acceptance !== undefined && (offer !== undefined || !spent),
    settled: offer !== undefined || gone,
  };
}

export const ALREADY_OPEN = "Your company already has an open inquiry or interview with this candidate.";

export function inquiryRefusal({ state }: Process): string | undefined {
  if (state === "hired") return "Your company has hired this candidate.";
  return state === "offered" ? "Your company has an open offer to this candidate." : undefined;
}

/** Why this round can no longer be offered again or decided: the process has gone on without it. */
export function roundRefusal({ rounds, decided, open }: Process, id: string): string | undefined {
  const index = rounds.findIndex((round) => round.id === id);
  const round = rounds[index];
  if (!round || round === open) return undefined;
  const passed = rounds.slice(index + 1).some(isDecided) || isOvertaken(round, decided);
  if (passed) return "This round is closed, because another has been decided since.";
  return open && !round.verdict ? ALREADY_OPEN : undefined;
}

export function verdictRefusal(process: Process, id: string, decision?: Decision): string | undefined {
  if (process.state === "offered" && decision === "Rejected")
    return "Your offer is still open. Withdraw it before turning them down.";
  return roundRefusal(process, id);
}

/** Why this round's Pending cannot be turned into another decision. */
export function settlingRefusal(process: Process, id: string, now: Date): string | undefined {
  const { decided, open, settled } = process;
  const closed = roundRefusal(process, id);
  if (closed) return closed;
  if (decided?.id !== id || decided.verdict.decision !== "Pending") return "Only a pending decision can be changed.";
  if (settled) return inquiryRefusal(process) ?? "This candidate has accepted a job elsewhere.";
  return open?.startsAt && open.startsAt <= now ? "The next round has begun. Please decide there." : undefined;
}

export function offerRefusal({ state, acceptance, hiredElsewhereAt }: Process): string | undefined {
  if (state === "hired" || hiredElsewhereAt) return "This candidate has already accepted a job.";
  if (state === "offered") return "Your company has an open offer to this candidate. Withdraw it to make another.";
  return acceptance ? undefined : "Your company has not accepted this candidate.";
}
