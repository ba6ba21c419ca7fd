import { describeFailure } from "./messages.ts";

export type Message = string | Error | undefined;

interface Details {
  message?: string;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
}

export class AssertionError extends Error {
  /** @prototype */
  override name = "AssertionError";
  /** @enumerable */
  generatedMessage: boolean;
  /** @enumerable */
  code: string;
  /** @enumerable */
  actual: unknown;
  /** @enumerable */
  expected: unknown;
  /** @enumerable */
  operator: string | undefined;

  constructor({ message, actual, expected, operator }: Details) {
    super(message ?? describeFailure(`${operator}`, actual, expected));
    this.generatedMessage = !message;
    this.code = "ERR_ASSERTION";
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    this.stack = `${this.name} [${this.code}]${this.stack?.slice(this.name.length)}`;
  }

  override toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

/** The caller's own message or error takes the place of the generated one. */
export function failWith(
  message: Message,
  operator: string,
  actual: unknown,
  expected: unknown,
  generated?: string,
): never {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ message: message ?? generated, actual, expected, operator });
  error.generatedMessage = !message;
  throw error;
}
