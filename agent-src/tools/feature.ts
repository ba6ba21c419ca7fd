import type { Feature } from "../loop/feature.ts";
import { askUserTool } from "./ask-user.ts";
import { bashTool } from "./bash.ts";
import { bashJobTool } from "./bash-job.ts";
import { editFileTool } from "./edit-file.ts";
import { findFilesTool } from "./find-files.ts";
import { grepTool } from "./grep.ts";
import { listDirectoryTool } from "./list-directory.ts";
import { readFileTool } from "./read-file.ts";
import { taskTool } from "./task.ts";
import { writeFileTool } from "./write-file.ts";

export const toolsFeature: Feature = {
  tools: (app) => [
    readFileTool,
    writeFileTool,
    editFileTool,
    listDirectoryTool,
    grepTool,
    findFilesTool,
    bashTool,
    bashJobTool,
    askUserTool,
    taskTool(app),
  ],
};
