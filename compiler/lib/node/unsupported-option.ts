/** For an option that Node's types allow and this library lacks. Ignoring it would silently do something else. */
export function refuseOption(name: string, value: unknown): void {
  if (value !== undefined && value !== false) throw new TypeError(`The option \`${name}\` is not supported.`);
}
