import { splitArguments } from "../commands/arguments.ts";
import { confirmTrust } from "../config/trust.ts";
import type { Command, CommandContext } from "../loop/feature.ts";
import { quoteWord } from "../permissions/shell-words.ts";
import { runCommand } from "../shell/run.ts";
import { oneLine } from "../text/format.ts";
import type { Definition } from "./documents.ts";

const SHELL_SECONDS = 60;

/** The arguments reach the shell as its own $1 and $ARGUMENTS, so they are never read as commands. */
async function outputOf(command: string, argument: string, context: CommandContext): Promise<string> {
  const { app, conversation, signal } = context;
  await app.gate.checkCommand(command, app.workspace, { app, conversation, signal });
  const words = splitArguments(argument).map(quoteWord).join(" ");
  const options = { directory: app.workspace, environment: { ARGUMENTS: argument } };
  return (await runCommand(`set -- ${words}\n${command}`, options, SHELL_SECONDS, signal)).text;
}

/** Fills in $ARGUMENTS, $1 to $9 and !`COMMAND`. */
async function expand({ path, body, isUsers }: Definition, argument: string, context: CommandContext): Promise<string> {
  // Every other piece is a command.
  const pieces = body.split(/\B!`([^`\n]+)`/);
  const commands = pieces.filter((_piece, i) => i % 2 === 1).join("\n");
  if (commands !== "" && !isUsers && !(await confirmTrust(context.app, commands, context.signal))) {
    throw new Error(`${path} runs commands, and this project is not trusted. --trust lets it.`);
  }
  const words = splitArguments(argument);
  const fill = (mark: string): string => (mark.length > 2 ? argument : (words.at(Number(mark[1]) - 1) ?? ""));
  const marks = /\$(?:ARGUMENTS|[1-9](?!\d))/g;
  let text = "";
  for (let i = 0; i < pieces.length; i++) {
    text += i % 2 === 1 ? await outputOf(pieces[i], argument, context) : pieces[i].replace(marks, fill);
  }
  return argument === "" || marks.test(body) ? text : `${text}\n\n${argument}`;
}

/** `preface` goes before the text. */
export function commandOf(definition: Definition, preface: string): Command {
  return {
    name: definition.name,
    usage: definition.fields.get("argument-hint"),
    description: oneLine(definition.description, 100),
    async run(argument, context) {
      const text = await expand(definition, argument, context);
      if (text.trim() === "") throw new Error(`/${definition.name} needs an argument.`);
      await context.send(preface + text);
    },
  };
}
