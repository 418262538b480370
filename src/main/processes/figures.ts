import type { ChildProcess } from "node:child_process";
import type { Registry } from "prom-client";

// A scrape of /metrics reaches any one process, which asks the others for their figures.

type Figures = Awaited<ReturnType<Registry["getMetricsAsJSON"]>>;

type Peer = Pick<ChildProcess, "on" | "off"> & Partial<Pick<ChildProcess, "send">>;

const PATIENCE_MS = 3000;

const peers = new Set<Peer>();

let own: Registry | undefined;

const tell = (peer: Peer, message: object): void => void peer.send?.(message, () => {});

function ask(peer: Peer): Promise<Figures[]> {
  return new Promise((resolve) => {
    function hear({ figures }: { figures?: Figures[] }): void {
      if (!figures) return;
      peer.off("message", hear);
      resolve(figures);
    }
    peer.on("message", hear);
    setTimeout(hear, PATIENCE_MS, { figures: [] }).unref();
    tell(peer, { wantsFigures: true });
  });
}

export async function figuresOfAll(except?: Peer): Promise<Figures[]> {
  const others = await Promise.all([...peers].filter((peer) => peer !== except).map(ask));
  return [(await own?.getMetricsAsJSON()) ?? [], ...others.flat()];
}

export function offerFigures(registry: Registry): void {
  own = registry;
}

export function shareFiguresWith(other: ChildProcess | NodeJS.Process): void {
  const peer = other as Peer;
  peers.add(peer);
  peer.on("disconnect", () => peers.delete(peer));
  peer.on("message", async ({ wantsFigures }: { wantsFigures?: true }) => {
    if (wantsFigures) tell(peer, { figures: await figuresOfAll(peer) });
  });
}
