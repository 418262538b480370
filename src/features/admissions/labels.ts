export type Wizard = "general" | "bootcamp";

export const BOOTCAMPS = {
  rithm: "Rithm School",
  flatiron: "Flatiron School",
  general: "General Assembly",
  dojo: "Coding Dojo",
} as const;
