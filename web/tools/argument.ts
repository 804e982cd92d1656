/** The command-line argument at `index`, which the tool cannot do without. */
export function argument(name: string, index = 0): string {
  const value = process.argv[2 + index];
  if (value === undefined) throw new Error(`missing argument ${name}`);
  return value;
}
