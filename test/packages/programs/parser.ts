import { Parser } from "htmlparser2";

const page = `<!DOCTYPE html><title>a &lt; b</title><!-- note --><ul CLASS=list data-x='1 &amp; 2' hidden>
  <li>café &euro;5 &notit; &#x1f600;<li><b>bold<br/></ul></p><script>if (1<2) go("</b>")</script><![CDATA[raw]]><svg><g/></svg>`;

for (const [size, xmlMode] of [
  [1, false],
  [7, true],
  [page.length, false],
] as const) {
  const events: unknown[] = [];
  const parser = new Parser(
    {
      onopentag: (name, attributes) => events.push({ name, attributes, at: parser.startIndex }),
      onclosetag: (name, isImplied) => events.push({ name, isImplied }),
      ontext: (text) => events.push(text),
      oncomment: (comment) => events.push({ comment }),
      onprocessinginstruction: (name, data) => events.push([name, data]),
    },
    { xmlMode },
  );
  for (let at = 0; at < page.length; at += size) parser.write(page.slice(at, at + size));
  parser.end();
  console.log(JSON.stringify(events));
}
