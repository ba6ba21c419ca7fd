enum Op {
  Push,
  Add,
  Dup,
  JumpIfLess,
  Print,
}
const code = [Op.Push, 1, Op.Dup, Op.Add, Op.Dup, Op.Push, 1e10, Op.JumpIfLess, 2, Op.Print];
const stack: number[] = [];
for (let pc = 0; pc < code.length; ) {
  switch (code[pc++]) {
    case Op.Push:
      stack.push(code[pc++]);
      break;
    case Op.Add:
      stack.push(stack.pop()! + stack.pop()!);
      break;
    case Op.Dup:
      stack.push(stack.at(-1)!);
      break;
    case Op.JumpIfLess:
      pc = stack.pop()! > stack.pop()! ? code[pc] : pc + 1;
      break;
    default:
      console.log(stack);
  }
}
