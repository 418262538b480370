import { type ReactNode, useId } from "react";

interface SegmentsProps<View extends string> {
  label: string;
  /** The label of each. */
  views: Record<View, string>;
  value: View;
  onChange(value: NoInfer<View>): void;
}

/** Chooses one of a few views of the same thing. */
export function Segments<View extends string>({ label, views, value, onChange }: SegmentsProps<View>): ReactNode {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {(Object.keys(views) as View[]).map((view) => (
        <label key={view}>
          <input type="radio" name={name} checked={view === value} onChange={() => onChange(view)} />
          {views[view]}
        </label>
      ))}
    </div>
  );
}
