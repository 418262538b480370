import type { ReactNode } from "react";
import { msg, t } from "~/platform/macros";
import { worded } from "~/platform/words";

const LEDGES = worded([
  { label: msg`Apply`, x: 0, top: 392, fill: "var(--brand-2)", ink: "var(--brand-9)" },
  { label: msg`Assess`, x: 104, top: 336, fill: "var(--brand-3)", ink: "var(--brand-9)" },
  { label: msg`Train`, x: 208, top: 272, fill: "var(--brand-6)", ink: "#ffffff" },
  { label: msg`Interview`, x: 312, top: 200, fill: "var(--brand-7)", ink: "#ffffff" },
  { label: msg`Hired`, x: 416, top: 120, fill: "var(--brand-8)", ink: "#ffffff" },
]);

export function ClimbIllustration(): ReactNode {
  return (
    <svg
      viewBox="0 0 520 460"
      role="img"
      aria-label={t`A person climbs five steps: apply, assess, train, interview, hired`}
    >
      <circle cx="250" cy="190" r="168" fill="var(--accent-wash)" />
      <circle cx="132" cy="118" r="46" fill="var(--accent)" />
      <path d="M62 150h84a13 13 0 0 0 0-26h-22a19 19 0 0 0-36-4h-26a15 15 0 0 0 0 30z" fill="var(--surface)" />
      <path d="M300 72h70a11 11 0 0 0 0-22h-16a16 16 0 0 0-30-2h-24a12 12 0 0 0 0 24z" fill="var(--surface)" />
      {LEDGES.map(({ label, x, top, fill, ink }) => (
        <g key={label}>
          <rect x={x + 2} y={top} width="100" height={460 - top} rx="14" fill={fill} />
          <text
            x={x + 52}
            y={top + 38}
            textAnchor="middle"
            fontSize={Math.min(18, 165 / label.length)}
            fontWeight="650"
            fill={ink}
          >
            {label}
          </text>
        </g>
      ))}
      <g fill="none" strokeLinecap="round" strokeLinejoin="round">
        <path
          d="M50 380q18-84 94-58M166 324q14-80 62-64M372 188q14-96 76-82"
          stroke="var(--brand)"
          strokeWidth="3"
          strokeDasharray="1 10"
        />
        <path d="M470 119V38" stroke="var(--text)" strokeWidth="4" />
        <path d="m272 132-22 22 4 26" stroke="#a96b42" strokeWidth="9" />
        <rect x="243" y="124" width="26" height="44" rx="11" transform="rotate(14 256 146)" fill="var(--brand-3)" />
        <path d="m274 182-4 44-10 40h12M276 180l42-20 8 34h13" stroke="var(--text)" strokeWidth="13" />
        <path d="m283 134-9 42" stroke="#d9622b" strokeWidth="27" />
        <path d="m287 132 28 8 22-20" stroke="#a96b42" strokeWidth="9" />
      </g>
      <circle cx="292" cy="102" r="15" fill="#a96b42" />
      <path d="M276 106c-6-24 28-28 31-9-10 1-15-1-19-2-1 6-5 10-12 11z" fill="#17292b" />
      <circle cx="277" cy="88" r="8" fill="#17292b" />
      <path d="M472 38h44l-12 15 12 15h-44z" fill="var(--accent)" />
    </svg>
  );
}
