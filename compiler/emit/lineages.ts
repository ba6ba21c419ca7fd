// The tables with which C follows prototype chains and finds declared members. runtime-c/core/inherit.h describes them.

import type { IrFunction } from "../ir/ir.ts";
import { type Member, methodOf } from "../ir/ir.ts";
import { PROTOTYPE } from "../ir/names.ts";
import { POSES_AS_DATA } from "../lib/constants.ts";
import { byWord, call, literal, named, number, record, sequence, table } from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { groupBySameCode } from "../low/trees.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { membersOf } from "../passes/flow/members.ts";
import { flowOfName } from "../passes/flow/properties.ts";
import { flowOfPrototype, impliedPrototype } from "../passes/flow/prototypes.ts";
import { flowOfMember, hasStandIn } from "../passes/flow/search.ts";
import type { Layout } from "../passes/layout.ts";
import type { Emitter } from "./emitter.ts";
import { pooled } from "./tables.ts";
import { convert, singleton } from "./values.ts";

function entryOf({ world, layouts }: Emitter, holder: HeapObject, name: string, member: Member): Expression {
  const isWithheld = holder.family !== undefined && holder.kind !== "standIn" && !holder.releasedMembers?.has(name);
  const entry = (sort: string, value: Expression = number(0), count = 0, standIn?: { name: string }): Expression =>
    record(
      call("TS_STATIC_HEADER", standIn ? layouts.of(world.statics.standIn()).type : 0, 0),
      named(`TS_MEMBER_${sort}`, "i32"),
      // A descriptor does not run a true accessor, so a module can be copied without using what is withheld.
      isWithheld && !holder.listedMembers.has(name) ? member.attributes & ~POSES_AS_DATA : member.attributes,
      Number(member.isFixed === true),
      Number(isWithheld),
      count,
      singleton(flowOfName(world, name)).code,
      value,
      standIn ? literal(standIn.name) : 0,
    );
  if (holder.kind === "standIn") return entry(`OWN_${name.toUpperCase()}`);
  const valueCode = (): Expression => convert(singleton(flowOfMember(world, member)), "ref");
  if (member.needsName && !hasStandIn(holder, member))
    return entry("NEEDS_NAME", holder.namedMembers?.has(name) ? valueCode() : number(0));
  const { value } = member;
  const isFunction = value?.op === "functionValue" || value?.op === "classValue";
  if ((hasStandIn(holder, member) || (isWithheld && isFunction)) && world.statics.hasStandIn) {
    const code =
      value?.op === "classValue"
        ? { ...value.class.initializer, name: value.class.name }
        : (methodOf(member) as IrFunction);
    const sort = member.needsName ? "NEEDS_NAME" : "VALUE";
    return entry(sort, world.statics.has(value) ? valueCode() : number(0), code.arity, code);
  }
  if (isWithheld && !holder.listedMembers.has(name)) return entry("VALUE");
  const known = member.value?.op === "const" ? member.value.value : undefined;
  return typeof known === "number" ? entry("NUMBER", number(0), known) : entry("VALUE", valueCode());
}

function memberList(emitter: Emitter, { example, objects }: Layout): Expression[] {
  const isListed = ([name]: [string, Member]): boolean =>
    example.family !== undefined || objects.some(({ listedMembers }) => listedMembers.has(name));
  return example.isRepresentative
    ? []
    : [...membersOf(example)].filter(isListed).map(([name, member]) => entryOf(emitter, example, name, member));
}

function prototypeOf({ world }: Emitter, { example, objects, places }: Layout): [Expression, Expression] {
  const place = places.get(PROTOTYPE);
  const isImplied = objects.some(({ isSearched }) => isSearched) && !example.fields.get(PROTOTYPE)?.isInitial;
  const flow =
    place?.kind === "constant" ? place.flow : flowOfPrototype(isImplied ? impliedPrototype(world, example) : null);
  return [convert(singleton(flow), "ref"), place?.kind === "slot" ? byWord(place.offset) : number(0)];
}

/** Most types have the same lineage as many others. */
function distinctLineages(lineages: Expression[]): Code {
  const groups = groupBySameCode([...lineages.keys()], (type) => [lineages[type]]);
  const numbers = [...lineages];
  for (const [position, types] of groups.entries()) for (const type of types) numbers[type] = number(position);
  return sequence(
    table(
      named("ts_lineages", "lineage"),
      groups.map(([type]) => lineages[type]),
    ),
    table(named("ts_lineage_numbers", "uint16"), numbers, "mutable"),
  );
}

export function lineageTables(emitter: Emitter, isSearched: boolean): Code {
  const layouts = isSearched ? emitter.layouts.all : [];
  const members = pooled(
    layouts.map((layout) => memberList(emitter, layout)),
    record(call("TS_STATIC_HEADER", 0, 0), 0, 0, 0, 0, 0, 0, 0, 0),
  );
  const lineages = layouts.map((layout, position) => record(...prototypeOf(emitter, layout), members.starts[position]));
  const accessor = emitter.world.families.all.find(({ representative }) => representative.isAccessor)?.representative;
  const accessorTypes = accessor ? emitter.layouts.typesOf(accessor) : [1, 0];
  const { withheld } = emitter.world.dynamic;
  return sequence(
    distinctLineages(isSearched ? lineages : [record(0, 0, 0)]),
    table(
      named("ts_accessor_types", "uint16"),
      accessorTypes.map((type) => number(type)),
    ),
    table(named("ts_withheld_accessor", "ref"), [withheld ? convert(singleton(withheld), "ref") : number(0)]),
    table(named("ts_member_lists", "member"), members.items, "mutable"),
  );
}
