import { parse, serialize } from "parse5";

console.log(serialize(parse("<!DOCTYPE html><title>a &lt; b</title><table><td>1<p><b>x<i>y</b>z</table>&euro;")));
