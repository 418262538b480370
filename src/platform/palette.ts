export type Palette = readonly [string, string, string, string, string, string, string, string, string, string];

/** Lightest first. Every pairing of these in the theme meets WCAG AA. */
export const DEFAULT_PALETTE: Palette = [
  "#e8f5f3",
  "#d0e9e5",
  "#a3d3cc",
  "#7cc7bc",
  "#48a69a",
  "#2a9085",
  "#157a72",
  "#0b5d5b",
  "#094b4a",
  "#073a3a",
];

export const DEFAULT_BRAND_COLOR: string = DEFAULT_PALETTE[7];

function channels(hex: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
}

/** WCAG's relative luminance, on which contrast alone depends. */
function luminance(rgb: number[]): number {
  const [red = 0, green = 0, blue = 0] = rgb.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Mixes the colour with white or black until it is as bright as `model`. */
function asBrightAs(color: string, model: string): string {
  const [rgb, wanted] = [channels(color), luminance(channels(model))];
  const mix = (share: number): number[] => rgb.map((c) => (share > 0 ? c + (1 - c) * share : c * (1 + share)));
  let share = 0;
  for (let step = 0.5; step > 0.0005; step /= 2) share += luminance(mix(share)) < wanted ? step : -step;
  const hex = mix(share).map((c) =>
    Math.round(c * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${hex.join("")}`;
}

/** Each shade is as bright as the default's, so text stays readable whatever colour a school picks. */
export function paletteOf(color: string): Palette {
  if (color === DEFAULT_BRAND_COLOR) return DEFAULT_PALETTE;
  return DEFAULT_PALETTE.map((model) => asBrightAs(color, model)) as unknown as Palette;
}
