import type { ReactNode } from "react";
import { formatCounts, formatRate, type Ratio } from "~/platform/ratio";
import classes from "./figures.module.css";
import { PageLink } from "./rights";

interface RateProps {
  of: Ratio;
  /** Opens the people behind it. */
  to?: string | undefined;
  /** Stands in place of the percentage. */
  value?: string;
  stacked?: boolean;
}

/** A rate with its numerator and denominator. */
export function Rate({ of, to, value = formatRate(of.rate), stacked }: RateProps): ReactNode {
  return (
    <span className={classes.rate} data-stacked={stacked}>
      <strong>{value}</strong> {to ? <PageLink to={to}>{formatCounts(of)}</PageLink> : <span>{formatCounts(of)}</span>}
    </span>
  );
}

interface TrackProps {
  /** From 0 to 1. */
  share: number | null;
  /** In the accent color. */
  warm?: boolean;
  /** Where to draw a line across it. */
  threshold?: number | undefined;
}

function Track({ share, warm, threshold }: TrackProps): ReactNode {
  return (
    <span className={classes.track} data-warm={warm || undefined}>
      <span style={{ width: `${(share ?? 0) * 100}%` }} />
      {threshold !== undefined && <i style={{ left: `${threshold * 100}%` }} />}
    </span>
  );
}

/** A bar for a table's cell, with its figure. */
export function Meter({ children, ...track }: TrackProps & { children: ReactNode }): ReactNode {
  return (
    <span className={classes.meter}>
      <Track {...track} />
      {children}
    </span>
  );
}

export function RateMeter({ of, ...look }: Omit<TrackProps, "share"> & { of: Ratio }): ReactNode {
  return (
    <Meter share={of.rate} {...look}>
      <Rate of={of} />
    </Meter>
  );
}

interface RateBar {
  key: string;
  label: ReactNode;
  of: Ratio;
  to?: string;
}

/** A bar chart of rates that is its own table of figures. */
export function RateBars({ caption, bars }: { caption: string; bars: RateBar[] }): ReactNode {
  return (
    <table className={classes.bars} aria-label={caption}>
      <tbody>
        {bars.map(({ key, label, of, to }) => (
          <tr key={key}>
            <th scope="row">{label}</th>
            <td>
              <Track share={of.rate} />
              <Rate of={of} to={to} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Headline {
  label: string;
  value: string;
  /** What the value was worked out from. */
  basis: string;
  note?: ReactNode;
  to?: string | undefined;
}

export function headlineOf(label: string, of: Ratio, whom: string, to?: string): Headline {
  return { label, value: formatRate(of.rate), basis: `${formatCounts(of)} ${whom}`, to };
}

export function Headlines({ items }: { items: Headline[] }): ReactNode {
  return (
    <dl className={classes.headlines}>
      {items.map(({ label, value, basis, to, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <strong>{value}</strong> {to ? <PageLink to={to}>{basis}</PageLink> : basis}
            {note}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Small print under a figure. */
export function Footnote({ children }: { children: ReactNode }): ReactNode {
  return <p className={classes.footnote}>{children}</p>;
}
