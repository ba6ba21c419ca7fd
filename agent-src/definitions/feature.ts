import { dirname, resolve } from "node:path";
import { messageOf } from "../errors.ts";
import { isInside } from "../files/paths.ts";
import { hasTool } from "../loop/agents.ts";
import type { App } from "../loop/app.ts";
import type { Feature } from "../loop/feature.ts";
import { object, optional, string } from "../schema/schema.ts";
import { defineTool } from "../tools/tool.ts";
import { agentOf } from "./agents.ts";
import { commandOf, skillText } from "./commands.ts";
import { type Definition, definitionsOf, readOwnText } from "./documents.ts";

function modelSkills(app: App): Definition[] {
  return definitionsOf(app, "skills").filter(({ fields }) => fields.get("disable-model-invocation") !== true);
}

function prefaceOf({ name, path }: Definition): string {
  return `The skill ${name}, whose files are in ${dirname(path)}:\n\n`;
}

const skillTool = defineTool({
  name: "skill",
  description: "Load a skill's instructions, or one of the files that they mention.",
  input: object({ name: string(), file: optional(string("relative to the skill's folder")) }),
  concurrent: true,
  summarize: ({ name, file }) => `${name} ${file ?? ""}`,
  run({ name, file }, { app }) {
    const skill = modelSkills(app).find((each) => each.name === name);
    if (skill === undefined) throw new Error(`There is no skill "${name}".`);
    if (!file) return prefaceOf(skill) + skillText(skill);
    const folder = app.fs.realPath(dirname(skill.path));
    const path = app.fs.realPath(resolve(folder, file));
    try {
      if (!isInside(path, folder)) throw new Error("it is outside the skill's folder");
      if (app.gate.isDenied("read", path)) throw new Error("the user's deny rules forbid it");
      return readOwnText(app, path, skill.isUsers);
    } catch (error) {
      throw new Error(`${file} was not read: ${messageOf(error)}.`);
    }
  },
});

export const definitionsFeature: Feature = {
  tools: (app) => (modelSkills(app).length > 0 ? [skillTool] : []),
  prompt({ app, agent }) {
    const rows = modelSkills(app).map(({ name, description }) => `\n- ${name}: ${description}`);
    if (rows.length === 0 || !hasTool(agent, "skill")) return undefined;
    return `Skills. When one fits the job, load it with the skill tool before you start.${rows.join("")}`;
  },
  commands: (app) => [
    ...definitionsOf(app, "commands").map((definition) => commandOf(definition, "")),
    ...definitionsOf(app, "skills").map((definition) => commandOf(definition, prefaceOf(definition))),
  ],
  agents: (app) => definitionsOf(app, "agents").map((definition) => agentOf(definition, app)),
};
