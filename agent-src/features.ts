// Everything that plugs into the loop. Features start in this order, and their tools and commands are listed in it.

import { commandsFeature } from "./commands/feature.ts";
import type { ProviderEntry } from "./loop/app.ts";
import type { Feature } from "./loop/feature.ts";
import { AnthropicProvider } from "./providers/anthropic/provider.ts";
import { toolsFeature } from "./tools/feature.ts";
import { todosFeature } from "./tools/todos.ts";

export const FEATURES: readonly Feature[] = [toolsFeature, todosFeature, commandsFeature];

export const PROVIDERS: readonly ProviderEntry[] = [
  { name: "anthropic", create: (proxy) => new AnthropicProvider(proxy) },
];
