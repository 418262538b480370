import { type ReactNode, useState } from "react";
import { Disclosure } from "~/ui/disclosure";
import classes from "./charts.module.css";
import { Swatch, seriesColor } from "./series";

interface LineChartProps {
  caption: string;
  /** What the horizontal axis counts, from 1. */
  step: string;
  /** From 0 to 100, one for each step. Null draws no point. */
  lines: { label: string; values: (number | null)[] }[];
}

const MAX = 100;

const MOST_STEP_LABELS = 12;

/** The axis ends at 100, and starts at a round number under the lowest point. */
function levelsFor(lowest: number): number[] {
  const spacing = lowest > 50 ? 10 : 20;
  const bottom = Math.max(0, Math.min(60, Math.ceil(lowest / spacing - 1) * spacing));
  return Array.from({ length: (MAX - bottom) / spacing + 1 }, (_, index) => bottom + index * spacing);
}

function Figures({ caption, step, lines, steps }: LineChartProps & { steps: number[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <section className={classes.scroller} tabIndex={0} aria-label={`${caption}, as a table`}>
      <table className={classes.figures} aria-label={caption}>
        <thead>
          <tr>
            <th scope="col">{step}</th>
            {lines.map(({ label }) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {steps.map((number) => (
            <tr key={number}>
              <th scope="row">{number}</th>
              {lines.map(({ label, values }) => (
                <td key={label}>{values[number - 1] ?? "–"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** Lines differ in the shape of their points as well as in color. The legend picks one out. */
export function LineChart({ caption, step, lines }: LineChartProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const steps = (lines[0]?.values ?? []).map((_, index) => index + 1);
  const levels = levelsFor(Math.min(MAX, ...lines.flatMap(({ values }) => values.flatMap((value) => value ?? []))));
  const x = (number: number): number => ((number - 0.5) / steps.length) * 100;
  const y = (value: number): number => ((MAX - value) / (MAX - (levels[0] ?? 0))) * 100;
  const drawn = lines.map(({ label, values }, index) => ({
    label,
    index,
    look: { style: seriesColor(index), "data-faded": (picked && picked !== label) || undefined },
    points: values.flatMap((value, at) => (value === null ? [] : [{ number: at + 1, value }])),
  }));
  const every = Math.ceil(steps.length / MOST_STEP_LABELS);
  return (
    <div className={classes.chart}>
      <div className={classes.legend}>
        {drawn.map(({ label, index }) => (
          <button
            key={label}
            type="button"
            style={seriesColor(index)}
            aria-pressed={picked === label}
            onClick={() => setPicked(picked === label ? undefined : label)}
          >
            <Swatch index={index} shaped />
            {label}
          </button>
        ))}
      </div>
      <div className={classes.plot} role="img" aria-label={`${caption}. The figures follow as a table.`}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          {levels.map((level) => (
            <line key={level} x2="100" y1={y(level)} y2={y(level)} />
          ))}
          {drawn.map(({ label, look, points }) => (
            <polyline
              key={label}
              {...look}
              points={points.map(({ number, value }) => `${x(number)},${y(value)}`).join(" ")}
            />
          ))}
        </svg>
        {drawn.flatMap(({ label, index, look, points }) =>
          points.map(({ number, value }) => (
            <span
              key={`${label} ${number}`}
              {...look}
              className={classes.mark}
              data-shape={index}
              title={`${label}, ${step.toLowerCase()} ${number}: ${value}`}
              style={{ ...look.style, left: `${x(number)}%`, top: `${y(value)}%` }}
            />
          )),
        )}
        {levels.map((level) => (
          <span key={level} className={classes.level} style={{ top: `${y(level)}%` }}>
            {level}
          </span>
        ))}
        {steps
          .filter((number) => (number - 1) % every === 0)
          .map((number) => (
            <span key={number} className={classes.step} style={{ left: `${x(number)}%` }}>
              {number}
            </span>
          ))}
        <span className={classes.axis}>{step}</span>
      </div>
      <Disclosure label="Show as a table">
        <Figures {...{ caption, step, lines, steps }} />
      </Disclosure>
    </div>
  );
}
