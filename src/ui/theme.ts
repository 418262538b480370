import { type CSSVariablesResolver, createTheme, type MantineThemeOverride } from "@mantine/core";
import { t } from "~/platform/macros";
import type { Palette } from "~/platform/palette";

const TEXT = '"Figtree Variable", system-ui, sans-serif';

/** Inputs are 16 px, below which phones zoom in on focus. */
const roomy = { defaultProps: { size: "md" } };

/** @english */
const base = createTheme({
  primaryColor: "brand",
  primaryShade: { light: 7, dark: 6 },
  black: "#17292b",
  colors: {
    gray: [
      "#f7f5f0",
      "#f0ede5",
      "#e6e2d8",
      "#dad5c8",
      "#8a9492",
      "#6c7876",
      "#566563",
      "#41504f",
      "#2b3b3c",
      "#17292b",
    ],
    dark: [
      "#e9efed",
      "#c5d0cd",
      "#a3b3b0",
      "#8b9d9a",
      "#5f7473",
      "#24393a",
      "#1b2e2f",
      "#142425",
      "#0e1b1c",
      "#091314",
    ],
    red: ["#fdeeec", "#fad9d5", "#f5b3ab", "#ff9c90", "#e9685a", "#d9483a", "#c4362a", "#b02a20", "#9a231a", "#7d1c15"],
  },
  fontFamily: TEXT,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  headings: {
    fontFamily: TEXT,
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.75rem", lineHeight: "1.2" }, h2: { fontSize: "1.125rem" }, h3: { fontSize: "1rem" } },
  },
  components: {
    TextInput: roomy,
    PasswordInput: roomy,
    Textarea: roomy,
    NativeSelect: roomy,
    InputWrapper: roomy,
    Modal: {
      defaultProps: {
        centered: true,
        radius: "lg",
        padding: "lg",
        // A dialog that slides in can move its buttons from under a click.
        transitionProps: { transition: "fade", duration: 200 },
      },
    },
  },
});

export function themeOf(palette: Palette): MantineThemeOverride {
  const components = { ...base.components, ModalCloseButton: { defaultProps: { "aria-label": t`Close` } } };
  return { ...base, components, colors: { ...base.colors, brand: palette } };
}

/** Mantine's own dimmed and error colours fall short of AA contrast. */
export const themeVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#566563",
    "--mantine-color-error": "#b02a20",
    "--mantine-color-placeholder": "#6c7876",
  },
  dark: {
    "--mantine-color-dimmed": "#a3b3b0",
    "--mantine-color-error": "#ff9c90",
    "--mantine-color-anchor": "var(--mantine-color-brand-3)",
  },
});
