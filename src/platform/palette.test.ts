import fc from "fast-check";
import { expect, test } from "vitest";
import { paletteOf } from "./palette";

function contrast(...colors: string[]) {
  const [light, dark] = colors
    .map((hex) => [...Buffer.from(hex.slice(1), "hex")].map((byte) => byte / 255))
    .map((rgb) => rgb.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
    .sort((a, b) => b - a);
  return light / dark;
}

test("any colour, white and black included, gives buttons, links and tags that meet AA", () => {
  const colors = fc.integer({ min: 0, max: 0xffffff }).map((value) => `#${value.toString(16).padStart(6, "0")}`);
  fc.assert(
    fc.property(colors, (color) => {
      const shades = paletteOf(color);
      const pairs = [
        [shades[6], "#ffffff"],
        [shades[7], shades[0]],
        [shades[2], shades[9]],
        [shades[3], "#142425"],
      ];
      for (const pair of pairs) expect(contrast(...pair)).toBeGreaterThan(4.5);
    }),
    { seed: 27, examples: [["#ffffff"], ["#000000"], ["#ffff00"], ["#0000ff"]] },
  );
});

test("the shades keep the colour's hue", () => {
  for (const shade of paletteOf("#cc0000")) {
    const [red, green, blue] = Buffer.from(shade.slice(1), "hex");
    expect([red > green, green === blue]).toEqual([true, true]);
  }
});
