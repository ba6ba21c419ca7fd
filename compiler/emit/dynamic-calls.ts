// The switch on every function that dynamic code may call. passes/flow/dynamic-calls.ts finds its cases.
import { call, endCase, ifElse, sequence, switchOn } from "../low/build.ts";
import type { Code } from "../low/nodes.ts";
import { type CallMode, dispatchedBy, dynamicReceiver } from "../passes/flow/dynamic-calls.ts";
import { ofObjects } from "../passes/flow/flow.ts";
import { callObject } from "./calls.ts";
import { cellOf, isAmong } from "./dispatch.ts";
import type { Step } from "./step.ts";
import { convert, type Value } from "./values.ts";

export function emitDispatch(step: Step, how: Value, callee: Value, receiver: Value, ...rest: Value[]): Code {
  const { emitter } = step;
  const { world, layouts } = emitter;
  const mode = how.flow.strings[0] as CallMode;
  const [args, more] = [rest.slice(0, -1), convert(rest[rest.length - 1], "value")];
  const anyReceiver = { code: convert(receiver, "value"), rep: "value" as const, flow: world.dynamic.values() };
  const arms = [...dispatchedBy(world, step.instruction)].map(([callable, target]) => {
    const closure = { code: cellOf(callee), rep: "ref" as const, flow: ofObjects([callable]) };
    const flow = dynamicReceiver(world, callable, mode);
    let code = callObject(step, callable, target, {
      closure,
      receiver: mode === "new" ? closure : { ...anyReceiver, flow },
      args,
      more,
    });
    if (mode === "call")
      code = ifElse(
        isAmong(emitter, anyReceiver, flow),
        code,
        step.fail("TYPE", "The method was called on the wrong kind of object"),
      );
    return { labels: [layouts.of(callable).type], code: sequence(code, endCase()) };
  });
  const refusal = step.fail(
    "TYPE",
    mode === "call"
      ? "A class cannot be called without 'new', nor a built-in function whose name is nowhere in the program"
      : "The function is not a constructor",
  );
  return switchOn(call("TS_TYPE_OF", cellOf(callee)), [...arms, { labels: [], code: sequence(refusal, endCase()) }]);
}
