/** A fault that the operator can mend. The command line prints its message without a stack. */
export class OperatorError extends Error {}
