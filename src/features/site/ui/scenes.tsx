import type { ReactNode } from "react";

// The pictures beside the pages' headlines. They take the school's colour.

const shade = (step: number): string => `var(--brand-${step})`;

const INK = "#17292b";

const PAPER = "#ffffff";

const RULE = "#e3ded2";

const PEOPLE = [
  { skin: "#a96b42", hair: INK, top: "#d9622b", ground: shade(1) },
  { skin: "#f0c6a4", hair: "#7a3217", top: shade(7), ground: "#f9d9bf" },
  { skin: "#7d4c2c", hair: INK, top: shade(5), ground: "#f9d9bf" },
  { skin: "#dca77e", hair: "#3b2a20", top: shade(8), ground: shade(2) },
] as const;

function Face({ who, x, y, size }: { who: 0 | 1 | 2 | 3; x: number; y: number; size: number }): ReactNode {
  const { skin, hair, top, ground } = PEOPLE[who];
  return (
    <g transform={`translate(${x} ${y}) scale(${size / 100})`}>
      <circle cx="50" cy="50" r="50" fill={ground} />
      {who === 0 && <circle cx="50" cy="17" r="9" fill={hair} />}
      {who === 1 && <path d="M29 44a21 21 0 0 1 42 0v28H29z" fill={hair} />}
      {who === 2 && <circle cx="50" cy="38" r="25" fill={hair} />}
      <path d="M19 89q7-17 31-17t31 17a50 50 0 0 1-62 0z" fill={top} />
      <path d="M43 58h14v14a7 7 0 0 1-14 0z" fill={skin} />
      <ellipse cx="50" cy="45" rx="16" ry="19" fill={skin} />
      <path d="M33 44c-2-27 36-27 34 0-3-6-6-10-9-11-6 4-17 3-25 11z" fill={hair} />
      <path d="M44 46v.1M56 46v.1M45 54q5 4 10 0" fill="none" stroke={INK} strokeWidth="2.4" strokeLinecap="round" />
    </g>
  );
}

function Card({ fill = PAPER, ...box }: Record<"x" | "y" | "width" | "height", number> & { fill?: string }): ReactNode {
  return <rect {...box} rx="20" fill={fill} stroke={fill === PAPER ? RULE : "none"} strokeWidth="1.5" />;
}

function Lines({ d, color, width = 10 }: { d: string; color: string; width?: number }): ReactNode {
  return <path d={d} fill="none" stroke={color} strokeWidth={width} strokeLinecap="round" strokeLinejoin="round" />;
}

function Scene({ children }: { children: ReactNode }): ReactNode {
  return (
    <svg viewBox="0 0 520 420" aria-hidden>
      <circle cx="270" cy="210" r="200" fill="var(--accent-wash)" />
      {children}
    </svg>
  );
}

export function CohortScene(): ReactNode {
  return (
    <Scene>
      <Card x={50} y={60} width={400} height={290} fill={shade(9)} />
      {([0, 1, 3, 2] as const).map((who, at) => (
        <g key={who} transform={`translate(${66 + (at % 2) * 190} ${76 + Math.floor(at / 2) * 135})`}>
          <rect width="178" height="123" rx="12" fill={shade(at % 3 === 0 ? 7 : 6)} />
          <Face who={who} x={42} y={14} size={94} />
        </g>
      ))}
      <Card x={350} y={14} width={150} height={72} />
      <Lines d="M376 40h98M376 60h60" color={shade(2)} />
      <Card x={14} y={318} width={120} height={80} fill="var(--accent)" />
      <Lines d="m56 342-16 16 16 16m36-32 16 16-16 16m-13-36-10 40" color={INK} width={6} />
    </Scene>
  );
}

export function CompassScene(): ReactNode {
  return (
    <Scene>
      <circle cx="410" cy="96" r="44" fill="var(--accent)" />
      <path d="M250 400 392 178l122 206q8 16-10 16z" fill={shade(3)} />
      <path d="M96 400 300 84l186 316z" fill={shade(7)} />
      <path d="m300 84-50 78 34-12 20 22 18-24 24 14z" fill={PAPER} />
      <Lines d="M300 84V26" color="var(--text)" width={4} />
      <path d="M302 26h44l-12 14 12 14h-44z" fill="var(--accent)" />
      <path
        d="M230 386q170-20 130-70t-70-56q-34-22 14-70"
        fill="none"
        stroke={PAPER}
        strokeWidth="5"
        strokeLinecap="round"
        strokeDasharray="1 13"
      />
      <circle cx="116" cy="300" r="100" fill={shade(9)} />
      <circle cx="116" cy="300" r="84" fill={PAPER} />
      <Lines d="M116 226v10M116 364v10M42 300h10M180 300h10" color={shade(5)} width={5} />
      <path d="m162 254-32 60-28-28z" fill="#d9622b" />
      <path d="m70 346 60-32-28-28z" fill={shade(7)} />
      <circle cx="116" cy="300" r="7" fill={PAPER} />
    </Scene>
  );
}

export function ProfileScene(): ReactNode {
  return (
    <Scene>
      <g transform="rotate(-7 220 210)">
        <Card x={50} y={50} width={290} height={310} fill={shade(3)} />
      </g>
      <Card x={90} y={40} width={310} height={330} />
      <Face who={0} x={116} y={66} size={92} />
      <Lines d="M230 98h100" color={INK} width={12} />
      <Lines d="M230 126h64" color={RULE} />
      {[240, 200, 224, 170].map((length, row) => (
        <g key={length}>
          <Lines d={`M122 ${200 + row * 42}h246`} color={shade(0)} width={14} />
          <Lines d={`M122 ${200 + row * 42}h${length - 10}`} color={shade(row === 0 ? 7 : 4)} width={14} />
        </g>
      ))}
      <circle cx="398" cy="52" r="34" fill="var(--accent)" />
      <path d="m398 32 6 13 14 2-10 10 2 14-12-7-12 7 2-14-10-10 14-2z" fill={PAPER} />
      <Card x={356} y={268} width={150} height={132} fill={shade(9)} />
      <Lines d="M382 296h98" color={shade(5)} width={8} />
      <Lines d="m402 346 20 20 40-42" color={PAPER} />
    </Scene>
  );
}

export function ProgressScene(): ReactNode {
  return (
    <Scene>
      <Card x={40} y={90} width={420} height={280} />
      <Lines d="M76 160h348M76 216h348M76 272h348M76 328h348" color={RULE} width={1.5} />
      <path d="m76 300 70-22 70-14 70-54 70-20 68-50v188H76z" fill={shade(0)} />
      <Lines d="m76 300 70-22 70-14 70-54 70-20 68-50" color={shade(6)} width={6} />
      <Lines d="m76 318 70-8 70-20 70-10 70-36 68-18" color="var(--accent)" width={6} />
      <Face who={1} x={116} y={248} size={60} />
      <Face who={3} x={251} y={175} size={70} />
      <Face who={2} x={380} y={96} size={88} />
      <path d="M76 78v40q54 36 108 0V78z" fill={shade(7)} />
      <path d="m130 24 110 46-110 46L20 70z" fill={shade(9)} />
      <Lines d="m130 70-84 14v46" color="var(--accent)" width={5} />
      <circle cx="46" cy="136" r="9" fill="var(--accent)" />
    </Scene>
  );
}

export function WorkScene(): ReactNode {
  return (
    <Scene>
      <Card x={30} y={50} width={370} height={260} fill={shade(9)} />
      <Lines d="M60 80h.1M82 80h.1M104 80h.1" color={shade(5)} width={12} />
      <Lines d="M62 128h56M90 188h40M62 278h24" color="var(--accent)" />
      <Lines d="M138 128h110M90 158h150M150 188h170M118 218h100" color={shade(3)} />
      <Lines d="M260 158h70M90 248h60" color={shade(6)} />
      <Card x={270} y={226} width={226} height={170} />
      {[36, 58, 50, 84, 114].map((height, at) => (
        <rect
          key={height}
          x={296 + at * 36}
          y={370 - height}
          width="26"
          height={height}
          rx="6"
          fill={at === 4 ? "var(--accent)" : shade(4)}
        />
      ))}
      <Face who={3} x={356} y={16} size={104} />
      <Face who={0} x={130} y={290} size={92} />
    </Scene>
  );
}
