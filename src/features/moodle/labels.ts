/** Why a grade item gives no grades, and what mends that. */
export const ITEM_TROUBLES = {
  withheld:
    "Moodle withholds a total while an item in it is hidden. In the course's gradebook settings, set “Hide totals if they contain hidden items” to “Show totals excluding hidden items”.",
  unscaled:
    "Grades come without their range. In the course's gradebook settings, switch on “Show ranges” for the user report.",
  missing: "It has been hidden or deleted in Moodle. It counts again once it is shown.",
} as const;
